// The Look inside panel: frames, commands, pixels and time, of a recording or a paused run.
/** @import { FrameSummary, Inspection, Moment, PixelEvent, Sight } from "./protocol.js" */
import { ask } from "./bridge.js";
import { find, make, onClick, part } from "./dom.js";
import { report } from "./notices.js";
import { drawChart, showCosts } from "./timing.js";
import { Viewer } from "./viewer.js";

const panel = part("#look");
const frameSlider = find("#frame-slider", HTMLInputElement);
const frameNumber = find("#frame-number", HTMLInputElement);
const commandSlider = find("#command-slider", HTMLInputElement);
const commandList = part("#commands");
const viewer = new Viewer(() => refresh());

/** @typedef {{ inspection: Inspection, sides: FrameSummary[][], frame: number, command: number | null, moved: boolean }} Open */

/** A reply counts only if this is still the object that it was asked for. @type {Open | null} */
let open = null;
let playing = false;
let refreshing = false;
let stale = false;

/** @param {string} name */
const chosen = (name) => find(`input[name=${name}]:checked`, HTMLInputElement).value;
/** @param {string} name @param {string} value */
const choose = (name, value) => (find(`input[name=${name}][value=${value}]`, HTMLInputElement).checked = true);
const side = () => (chosen("side") === "b" ? 1 : 0);

/** @param {number} frame @param {number | null} command */
function goTo(frame, command = null) {
  if (open) {
    const first = open.inspection.firstFrame;
    open.frame = Math.max(first, Math.min(Math.round(frame) || 0, first + open.sides[side()].length - 1));
    open.command = command;
    open.moved = true;
    refresh();
  }
}

/** A program draws off the screen, so stepping shows the drawing area. @param {number} index @param {number} frame */
function goToCommand(index, frame = open?.frame ?? 0) {
  if (open?.command === null && chosen("view") === "screen") {
    choose("view", "drawing");
  }
  setPlaying(false);
  goTo(frame, index >= Number(commandSlider.max) && frame === open?.frame ? null : Math.max(index, 0));
}

/** @param {boolean} on */
function setPlaying(on) {
  playing = on;
  part("#play-frames").textContent = on ? "Stop" : "Play";
}

function showTimeline() {
  if (open) {
    const { inspection: { firstFrame }, sides, frame } = open;
    const last = firstFrame + sides[side()].length - 1;
    for (const input of [frameSlider, frameNumber]) {
      Object.assign(input, { min: firstFrame, max: last, value: frame });
    }
    part("#last-frame").textContent = `of ${last}`;
    part("#look-hash").textContent = sides[side()][frame - firstFrame]?.hash ?? "";
    drawChart(sides[side()], sides[1 - side()], frame - firstFrame);
  }
}

/** @param {Sight} sight @param {number | null} command */
function showCommands(sight, command) {
  Object.assign(commandSlider, { max: sight.commandCount, value: command ?? sight.commandCount });
  part("#command-count").textContent = `${command === null ? "all" : `${command + 1} of`} ${sight.commandCount} have run`;
  part("#chosen-command").textContent = sight.chosen?.text ?? "";
  commandList.replaceChildren(...sight.commands.map(({ index, number, text }) =>
    make("li", { ariaCurrent: String(index === command), title: text, onclick: () => goToCommand(index) },
      make("span", {}, String(number)), text)));
  const current = commandList.querySelector("[aria-current=true]");
  commandList.scrollTop = current instanceof HTMLElement ? current.offsetTop - commandList.clientHeight / 2 : commandList.scrollHeight;
}

/** @param {PixelEvent} event @param {Moment} moment */
function pixelEventRow(event, moment) {
  const show = async () => goToCommand((await ask("findCommand", { ...moment, frame: event.frame, number: event.number })).index, event.frame);
  return make("li", { className: event.drawn ? "drawn" : "" }, make("pre", {}, event.text.replaceAll("\n    ", "\n")),
    make("button", { onclick: () => show().catch(report) }, "Go to this command"));
}

/** Shows the picture first. The rest waits until the user stops moving. @param {Open} asked */
async function showMoment(asked) {
  /** @type {Moment} */
  const moment = { side: side(), frame: asked.frame, command: asked.command, view: chosen("view") };
  const wanted = () => open === asked && !stale && !playing;
  const sight = await ask("look", { ...moment, difference: chosen("side") === "difference" });
  if (open === asked) {
    viewer.show(sight, sight.chosen?.reach);
    showCommands(sight, stale ? asked.command : moment.command);
  }
  if (wanted() && viewer.pixel) {
    const { heading, events } = await ask("pixel", { ...moment, ...viewer.pixel });
    part("#pixel-heading").textContent = events.length > 0 ? heading : `${heading}. No command of these frames came near it.`;
    part("#pixel-events").replaceChildren(...events.reverse().map((event) => pixelEventRow(event, moment)));
  }
  if (wanted()) {
    const costs = await ask("costs", moment);
    showCosts(asked.sides[moment.side][moment.frame - asked.inspection.firstFrame], costs);
    part("#changes").textContent = costs.changes || `No primitive of frame ${moment.frame} differs.`;
  }
}

/** However often it is called, the engine has only one such job at a time. */
async function refresh() {
  stale = true;
  showTimeline();
  if (refreshing) {
    return;
  }
  refreshing = true;
  panel.ariaBusy = "true";
  while (stale && open) {
    stale = false;
    const asked = open;
    await showMoment(asked).catch((error) => open === asked && report(error));
  }
  refreshing = false;
  panel.ariaBusy = "false";
}

async function playFrames() {
  setPlaying(!playing);
  if (playing && frameSlider.value === frameSlider.max) {
    goTo(0);
  }
  while (playing && open && !panel.hidden && open.frame < Number(frameSlider.max)) {
    await new Promise(requestAnimationFrame);
    if (playing && !refreshing) {
      goTo(open.frame + 1);
    }
  }
  setPlaying(false);
  refresh();
}

/** Shows what the engine has just opened, and reads its frames while the user can already look.
 * @param {Inspection} inspection @param {boolean} comparable whether it is a recording */
export async function show(inspection, comparable) {
  const { names, firstFrame, diff } = inspection;
  /** @type {Open} */
  const mine = { inspection, sides: names.map(() => []), frame: firstFrame, command: null, moved: false };
  open = mine;
  setPlaying(false);
  choose("side", "a");
  choose("view", "screen");
  viewer.forgetPixel();
  viewer.setZoom(null);
  part("#pixel-heading").textContent = "Click a pixel, or move to one with the arrow keys.";
  part("#pixel-events").replaceChildren();
  part("#look-name").textContent = diff ? `A: ${names[0]}    B: ${names[1]}` : names[0];
  part("#compare").hidden = !comparable;
  part("#diff-report").textContent = diff?.report ?? "";
  part("#first-difference").hidden = diff?.same ?? true;
  panel.classList.add("filled");
  panel.classList.toggle("comparing", diff !== null);

  const reading = part("#reading");
  for (let more = true; more; ) {
    reading.hidden = false;
    const reply = await ask("readOn", { known: [0, 1].map((index) => mine.sides[index]?.length ?? 0) });
    if (open !== mine) {
      return;
    }
    const isFirstReply = mine.sides[0].length === 0;
    reply.frames.forEach((frames, index) => mine.sides[index].push(...frames));
    more = reply.more;
    isFirstReply ? refresh() : showTimeline();
  }
  reading.hidden = true;
  if (!mine.moved) {
    goTo(diff && !diff.same ? diff.frame : Infinity);
  }
}

for (const input of [frameSlider, frameNumber]) {
  input.addEventListener(input === frameSlider ? "input" : "change", () => goTo(Number(input.value)));
}
commandSlider.addEventListener("input", () => goToCommand(Number(commandSlider.value)));
onClick("#previous-frame", () => open && goTo(open.frame - 1));
onClick("#next-frame", () => open && goTo(open.frame + 1));
onClick("#previous-command", () => goToCommand(Number(commandSlider.value) - 1));
onClick("#next-command", () => goToCommand(Number(commandSlider.value) + 1));
onClick("#play-frames", playFrames);
onClick("#first-difference", () => goTo(open?.inspection.diff?.frame ?? 0));
for (const radio of panel.querySelectorAll("input[type=radio]")) {
  radio.addEventListener("change", () => open && goTo(open.frame, open.command));
}
new ResizeObserver(showTimeline).observe(part("#chart"));
