// A picture with sharp zoom, in which one pixel can be chosen by pointer or by keyboard.
/** @import { Box, Picture, Point } from "./protocol.js" */
import { find, onClick, paint, part } from "./dom.js";

const ZOOMS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

export class Viewer {
  /** @param {(pixel: Point) => void} onChoose */
  constructor(onChoose) {
    this.window = part("#viewer");
    this.sheet = part(".sheet", this.window);
    this.canvas = find("canvas", HTMLCanvasElement, this.window);
    /** Null fits the picture to the window. @type {number | null} */
    this.zoom = null;
    this.scale = 1;
    /** @type {Point | null} */
    this.pixel = null;
    this.onChoose = onChoose;
    this.canvas.addEventListener("click", (event) => {
      const box = this.canvas.getBoundingClientRect();
      this.choose((event.clientX - box.left) / this.scale, (event.clientY - box.top) / this.scale);
    });
    this.window.addEventListener("keydown", (event) => this.onKey(event));
    onClick("#zoom-in", () => this.zoomBy(1));
    onClick("#zoom-out", () => this.zoomBy(-1));
    onClick("#zoom-fit", () => this.setZoom(null));
    new ResizeObserver(() => this.layOut()).observe(this.window);
  }

  /** @param {Picture} picture @param {Box | undefined} reach the part that the chosen command can write */
  show(picture, reach) {
    paint(this.canvas, picture);
    this.outline(".reach", reach?.width ? reach : null);
    this.layOut();
  }

  forgetPixel() {
    this.pixel = null;
    this.outline(".cursor", null);
  }

  /** @param {number} x @param {number} y */
  choose(x, y) {
    const within = (/** @type {number} */ value, /** @type {number} */ size) => Math.max(0, Math.min(Math.floor(value), size - 1));
    this.pixel = { x: within(x, this.canvas.width), y: within(y, this.canvas.height) };
    this.outline(".cursor", { ...this.pixel, width: 1, height: 1 });
    this.onChoose(this.pixel);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (arrow) {
      const from = this.pixel ?? { x: this.canvas.width / 2, y: this.canvas.height / 2 };
      const distance = event.shiftKey ? 16 : 1;
      this.choose(from.x + distance * arrow.x, from.y + distance * arrow.y);
      part(".cursor", this.window).scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (["+", "=", "-"].includes(event.key)) {
      this.zoomBy(event.key === "-" ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {number} direction */
  zoomBy(direction) {
    this.setZoom(direction > 0 ? ZOOMS.find((zoom) => zoom > this.scale) ?? this.scale : ZOOMS.findLast((zoom) => zoom < this.scale) ?? null);
  }

  /** Keeps the chosen pixel, or else the middle of the view, in the middle. @param {number | null} zoom */
  setZoom(zoom) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const middle = this.pixel ?? {
      x: (scrollLeft + clientWidth / 2 - this.sheet.offsetLeft) / this.scale,
      y: (scrollTop + clientHeight / 2 - this.sheet.offsetTop) / this.scale,
    };
    this.zoom = zoom;
    this.layOut();
    this.window.scrollTo((middle.x + 0.5) * this.scale - clientWidth / 2, (middle.y + 0.5) * this.scale - clientHeight / 2);
  }

  layOut() {
    const fit = Math.min(this.window.offsetWidth / this.canvas.width, this.window.offsetHeight / this.canvas.height);
    // A whole number of the screen's own pixels for each of the picture's, so that all are the same size.
    const whole = Math.floor(fit * devicePixelRatio) / devicePixelRatio;
    this.scale = this.zoom ?? (whole || fit);
    this.window.classList.toggle("fitted", this.zoom === null);
    this.sheet.classList.toggle("shrunk", this.scale * devicePixelRatio < 1);
    this.sheet.style.setProperty("--scale", `${this.scale}px`);
    this.sheet.style.width = `${this.canvas.width * this.scale}px`;
    part("#zoom-level").textContent = `${this.canvas.width} × ${this.canvas.height} at ${Math.round(100 * this.scale)}%`;
  }

  /** @param {string} selector @param {Box | null} box */
  outline(selector, box) {
    const outline = part(selector, this.window);
    outline.hidden = box === null;
    for (const [name, value] of Object.entries(box ?? {})) {
      outline.style.setProperty(`--${name}`, String(value));
    }
  }
}
