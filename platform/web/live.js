// The screen and the transport buttons that Play and Run share, and the loop that keeps the console's pace.
/** @import { Controls, LiveFrame } from "./protocol.js" */
import { find, onClick, paint, part } from "./dom.js";
import { takeControls } from "./input.js";
import { report } from "./notices.js";

/** After a stall, the loop catches up on no more than this many milliseconds. */
const MOST_LAG = 34;
/** When running fast, this many frames are asked for ahead, so that the engine never waits for the page. */
const FRAMES_AHEAD = 8;
/** When running fast, the screen is painted only once in this many milliseconds, which leaves the CPU to the engine. */
const FAST_PAINT_INTERVAL = 100;

export class Live {
  /** @param {HTMLElement} panel @param {(controls: Controls) => Promise<LiveFrame>} runFrame */
  constructor(panel, runFrame) {
    part(".stage", panel).append(find("#stage", HTMLTemplateElement).content.cloneNode(true));
    this.panel = panel;
    this.runFrame = runFrame;
    this.screen = part(".screen", panel);
    this.canvas = find("canvas", HTMLCanvasElement, this.screen);
    /** Whether there is something to run, and it can go on. */
    this.runnable = false;
    this.paused = false;
    this.fast = false;
    this.looping = false;
    /** The newest frame, until the browser next draws. @type {LiveFrame | null} */
    this.unpainted = null;
    onClick(".pause", () => this.pause(!this.paused), panel);
    onClick(".step", () => this.step(), panel);
    onClick(".fast", () => this.setFast(!this.fast), panel);
    onClick(".fullscreen", () => part(".stage", panel).requestFullscreen().catch(report), panel);
    part(".fullscreen", panel).hidden = !document.fullscreenEnabled;
  }

  start() {
    this.runnable = true;
    this.pause(false);
  }

  end() {
    this.runnable = false;
    this.pause(false);
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    part(".pause", this.panel).textContent = paused ? "Resume" : "Pause";
    part(".badge", this.panel).hidden = !paused;
    for (const selector of [".pause", ".step", ".fast"]) {
      find(selector, HTMLButtonElement, this.panel).disabled = !this.runnable;
    }
    this.loop();
  }

  /** @param {boolean} fast */
  setFast(fast) {
    this.fast = fast;
    part(".fast", this.panel).ariaPressed = String(fast);
  }

  step() {
    if (this.runnable) {
      this.pause(true);
      this.showNextFrame();
    }
  }

  /** Call this when the panel has come into view. */
  shown() {
    part(".screen", this.panel).after(part("#touch-pad"));
    this.loop();
  }

  async loop() {
    if (this.looping) {
      return;
    }
    this.looping = true;
    let due = performance.now();
    /** @type {Promise<number>[]} */
    const asked = [];
    while (this.runnable && !this.paused && !this.panel.hidden) {
      if (document.hidden || (!this.fast && performance.now() < due - 2)) {
        await new Promise(requestAnimationFrame);
      } else {
        asked.push(this.showNextFrame());
        const milliseconds = await (asked.splice(0, asked.length - (this.fast ? FRAMES_AHEAD : 0)).pop() ?? 0);
        due = this.fast ? performance.now() : Math.max(due + milliseconds, performance.now() - MOST_LAG);
      }
    }
    this.looping = false;
  }

  paintNewest() {
    const frame = this.unpainted;
    this.unpainted = null;
    if (frame) {
      paint(this.canvas, frame);
      // Whatever the mode, a television shows 320 pixels' width, and two fields in the height of one.
      const rows = Math.max(frame.height > 320 ? frame.height / 2 : frame.height, 160);
      this.screen.style.setProperty("--shape", String(320 / rows));
    }
  }

  /** @returns {Promise<number>} how many milliseconds the frame lasts */
  async showNextFrame() {
    try {
      const frame = await this.runFrame(takeControls());
      if (this.unpainted === null) {
        const paintNewest = () => this.paintNewest();
        this.fast ? setTimeout(paintNewest, FAST_PAINT_INTERVAL) : requestAnimationFrame(paintNewest);
      }
      this.unpainted = frame;
      const length = frame.scriptedFrames > 0 ? ` of ${frame.scriptedFrames}` : "";
      part(".frame", this.panel).textContent = `frame ${frame.frame}${length}`;
      part(".hash", this.panel).textContent = frame.hash;
      if (frame.frame === frame.scriptedFrames) {
        this.setFast(false);
      }
      return frame.microseconds / 1000;
    } catch (error) {
      if (this.runnable) {
        report(error);
      }
      this.end();
      return 0;
    }
  }
}
