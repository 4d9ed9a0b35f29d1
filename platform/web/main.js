// Starts the page, and sends whatever the user opens to the panel that shows it.
/** @import { NamedFile } from "./protocol.js" */
import { ask } from "./bridge.js";
import { find, onClick, part } from "./dom.js";
import { droppedFiles, pickFiles } from "./files.js";
import { listen } from "./input.js";
import * as look from "./look.js";
import { attempt, clearNotices } from "./notices.js";
import * as play from "./play.js";
import * as run from "./run.js";

const PANELS = ["play", "run", "look"];
let shownPanel = "play";

const shownLive = () => ({ play: play.live, run: run.live })[shownPanel];

/** @param {string} name */
function showPanel(name) {
  shownPanel = name;
  for (const each of PANELS) {
    part(`#${each}`).hidden = each !== name;
    Object.assign(part(`#${each}-tab`), { ariaSelected: String(each === name), tabIndex: each === name ? 0 : -1 });
  }
  shownLive()?.shown();
}

function focusPicture() {
  (shownLive()?.screen ?? part("#viewer")).focus({ preventScroll: true });
}

/** @param {string} name */
function goToPanel(name) {
  showPanel(name);
  focusPicture();
  scrollTo(0, 0);
}

/** @param {Promise<NamedFile[]> | NamedFile[]} collecting @param {boolean} compare with the recording that is open */
function open(collecting, compare = false) {
  clearNotices();
  return attempt("Opening", async () => {
    const files = await collecting;
    if (files.length === 0) {
      throw new Error("psxworld: there is no file in that");
    }
    await ready;
    const reply = await ask("open", { compare }, files);
    if (reply.opened === "world") {
      play.show(reply.world);
      goToPanel("play");
      if (!files.some((file) => /^[^/]*\.toml$/i.test(file.name))) {
        await play.resume(reply.world);
      }
    } else if (reply.opened === "program") {
      run.show(reply.program);
      goToPanel("run");
    } else {
      const reading = look.show(reply.inspection, true);
      goToPanel("look");
      await reading;
    }
  });
}

/** @param {"inspectWorld" | "inspectProgram"} request */
function lookInside(request) {
  const { live } = request === "inspectWorld" ? play : run;
  live.pause(live.runnable);
  attempt("Running the last frames again", async () => {
    await ready;
    const reading = look.show((await ask(request, {})).inspection, false);
    goToPanel("look");
    await reading;
  });
}

async function fetchTour() {
  return [{ name: "tour.toml", data: await (await fetch("tour.toml")).blob() }];
}

function listenToTabs() {
  PANELS.forEach((name) => onClick(`#${name}-tab`, () => showPanel(name)));
  part("[role=tablist]").addEventListener("keydown", (event) => {
    const step = { ArrowLeft: PANELS.length - 1, ArrowRight: 1 }[event.key];
    if (step) {
      showPanel(PANELS[(PANELS.indexOf(shownPanel) + step) % PANELS.length]);
      part(`#${shownPanel}-tab`).focus();
    }
  });
}

function listenToDrops() {
  const hint = part("#drop-hint");
  const accept = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    hint.hidden = !event.dataTransfer?.types.includes("Files");
  };
  addEventListener("dragenter", accept);
  addEventListener("dragover", accept);
  hint.addEventListener("dragleave", () => (hint.hidden = true));
  addEventListener("drop", (event) => {
    event.preventDefault();
    hint.hidden = true;
    if (event.dataTransfer?.types.includes("Files")) {
      open(droppedFiles(event.dataTransfer));
    }
  });
}

/** Someone who has clicked a control wants to play on. Someone who reached it by keyboard keeps the focus there. */
function returnFocusAfterPointer() {
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true));
  addEventListener("keydown", () => (byPointer = false));
  for (const [type, selector] of [["click", "button"], ["change", "select, input"]]) {
    addEventListener(type, ({ target }) => {
      if (byPointer && shownLive() && target instanceof Element && target.closest(selector)) {
        focusPicture();
      }
    });
  }
}

const ready = attempt("Loading", async () => {
  const choices = await ask("begin", {});
  part("#version").textContent = `psxworld ${choices.version}`;
  part("#version").dataset.instructionSet = choices.instructionSet;
  play.setUp(choices.views);
  listen(choices.keys, () => shownLive() !== undefined, (command) => {
    const live = shownLive();
    if (command === "pause") {
      live?.pause(live.runnable && !live.paused);
    } else if (command === "step") {
      live?.step();
    } else if (live === play.live) {
      play.save();
    }
  });
  document.body.classList.add("ready");
  find("#world-choices", HTMLFieldSetElement).disabled = false;
  await play.openDemo();
});

showPanel("play");
listenToTabs();
listenToDrops();
returnFocusAfterPointer();
onClick(".open-files", async () => open(await pickFiles("files")));
onClick(".open-folder", async () => open(await pickFiles("folder")));
onClick("#compare", async () => open(await pickFiles("files"), true));
onClick("#tour", () => open(fetchTour()));
onClick("#play .inspect, #inspect-world", () => lookInside("inspectWorld"));
onClick("#run .inspect", () => lookInside("inspectProgram"));
