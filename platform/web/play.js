// The Play panel: the world.
/** @import { NamedFile, Saved, World } from "./protocol.js" */
import { ask } from "./bridge.js";
import { appendToLog, find, make, offerDownload, onClick, part } from "./dom.js";
import { Live } from "./live.js";
import { attempt, clearNotices, notify, report } from "./notices.js";
import { fileOf, storeSave, storedSave } from "./saves.js";

const panel = part("#play");
const vehicle = find("#vehicle", HTMLSelectElement);
const place = find("#place", HTMLSelectElement);
const view = find("#debug-view", HTMLSelectElement);
const encounters = find("#encounters", HTMLInputElement);
const download = find("#download-save", HTMLButtonElement);
const events = part("#events");
/** @type {NamedFile | null} */
let lastSave = null;

export const live = new Live(panel, async (controls) => {
  const frame = await ask("playWorld", { ...controls, view: view.value });
  part(".detail", panel).textContent = `at ${frame.position.join(", ")}`;
  part(".hash", panel).dataset.state = frame.stateHash;
  if (frame.events.length > 0) {
    appendToLog(events, `${frame.events.join("\n")}\n`, 20_000);
  }
  if (frame.saved) {
    keep(frame.saved);
  }
  return frame;
});

/** "beside-car" as "Beside car". @param {string} name */
function caption(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
}

/** @param {World} world @param {string} chosenPlace */
function describe(world, chosenPlace) {
  place.replaceChildren(
    new Option(world.game === null ? "Where the vehicle waits" : "The first landing point", ""),
    ...world.slots.map((slot) => new Option(world.slots.length > 1 ? `The save in slot ${slot}` : "The save", String(slot))),
    ...world.places.map((name) => new Option(caption(name), name)));
  place.value = world.slot > 0 ? String(world.slot) : chosenPlace;
  const rows = [["Game", world.game ?? "The demo world"], ...world.mods.map((mod) => ["Mod", mod]), ["Save", world.save ?? "None yet"]];
  part("#world-files").replaceChildren(...rows.flatMap(([term, name]) => [make("dt", {}, term), make("dd", {}, name)]));
  part("#tour").hidden = world.game !== null;
  part("#back-to-demo").hidden = world.game === null && world.mods.length === 0;
  download.disabled = lastSave === null;
}

/** @param {Saved} saved */
function keep(saved) {
  lastSave = fileOf(saved);
  vehicle.value = "";
  describe(saved.world, "");
  try {
    storeSave(saved);
    notify("Saved in this browser", "done");
  } catch (error) {
    notify(`The browser will not keep the save, so download it: ${error}`, "error");
  }
}

export async function save() {
  try {
    const { saved } = await ask("save", {});
    saved ? keep(saved) : notify("You can save only while you can move freely", "done");
  } catch (error) {
    report(error);
  }
}

async function restart() {
  const slot = Number(place.value) || 0;
  const chosenPlace = slot > 0 ? "" : place.value;
  const { world } = await ask("startWorld", { place: chosenPlace, slot, vehicle: vehicle.value, encounters: encounters.checked });
  describe(world, chosenPlace);
  events.textContent = "";
  live.start();
}

/** Shows a world that the engine has just opened. @param {World} world */
export function show(world) {
  lastSave = world.save === null ? null : lastSave;
  vehicle.value = "";
  encounters.checked = true;
  events.textContent = "";
  describe(world, "");
  live.start();
}

/** Goes on from the save that the browser keeps for this game, unless another save is open. @param {World} world */
export async function resume(world) {
  const stored = world.save === null ? storedSave(world) : null;
  if (stored) {
    await ask("open", { compare: false }, [stored]);
    lastSave = stored;
    show((await ask("startWorld", { place: "", slot: stored.slot, vehicle: "", encounters: true })).world);
  }
}

export async function openDemo() {
  const { world } = await ask("openDemo", {});
  try {
    await resume(world);
  } finally {
    if (!live.runnable || lastSave === null) {
      show(world);
    }
  }
}

/** @param {string[]} views */
export function setUp(views) {
  view.replaceChildren(...views.map((name) => new Option(caption(name), name)));
  view.addEventListener("change", () => live.paused && live.step());
  const startAgain = () => {
    clearNotices();
    attempt("Starting", restart);
  };
  [vehicle, place, encounters].forEach((choice) => choice.addEventListener("change", startAgain));
  onClick("#restart-world", startAgain);
  onClick("#save", save);
  onClick("#download-save", () => lastSave && offerDownload(lastSave.name, lastSave.data));
  onClick("#back-to-demo", () => {
    lastSave = null;
    attempt("Opening the demo", openDemo);
  });
}
