// The Run panel: a PlayStation program and its TTY.
/** @import { Program } from "./protocol.js" */
import { ask } from "./bridge.js";
import { appendToLog, find, onClick, part } from "./dom.js";
import { Live } from "./live.js";
import { attempt } from "./notices.js";

const panel = part("#run");
const region = find("#region", HTMLSelectElement);
const controller = find("#controller", HTMLSelectElement);
const tty = part("#tty");
const stop = part("#stop");

export const live = new Live(panel, async (controls) => {
  const frame = await ask("playProgram", controls);
  if (frame.tty) {
    appendToLog(tty, frame.tty, 100_000);
  }
  part(".detail", panel).textContent = `${frame.width} × ${frame.height}`;
  if (frame.stop !== null) {
    stop.textContent = frame.stop;
    stop.hidden = false;
    live.end();
  }
  return frame;
});

/** Shows a program that the engine has just opened. @param {Program} program */
export function show(program) {
  panel.classList.add("filled");
  part("#program-name").textContent = program.name;
  region.value = program.region;
  controller.value = program.controller;
  tty.textContent = "";
  stop.hidden = true;
  live.start();
}

function restart() {
  attempt("Restarting", async () => {
    show((await ask("restartProgram", { region: region.value, controller: controller.value })).program);
  });
}

[region, controller].forEach((choice) => choice.addEventListener("change", restart));
onClick("#restart-program", restart);
