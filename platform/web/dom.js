// Helpers for the document. Text from files only ever enters it as text.
/** @import { Picture } from "./protocol.js" */

/**
 * @template {Element} Kind
 * @param {string} selector @param {new () => Kind} kind @param {ParentNode} within
 * @returns {Kind}
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) {
    throw new Error(`the page has no ${selector}`);
  }
  return element;
}

/** @param {string} selector @param {ParentNode} within */
export function part(selector, within = document) {
  return find(selector, HTMLElement, within);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} selector @param {() => unknown} action @param {ParentNode} within */
export function onClick(selector, action, within = document) {
  for (const element of within.querySelectorAll(selector)) {
    element.addEventListener("click", () => action());
  }
}

/** @param {HTMLCanvasElement} canvas @param {Picture} picture */
export function paint(canvas, { width, height, pixels }) {
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
}

/** Keeps the last `most` characters, and follows the end unless the user has scrolled away from it.
 * @param {HTMLElement} log @param {string} text @param {number} most */
export function appendToLog(log, text, most) {
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  const all = (log.textContent ?? "") + text;
  log.textContent = all.length > most ? `[earlier text is left out]\n${all.slice(-most)}` : all;
  if (following) {
    log.scrollTop = log.scrollHeight;
  }
}

/** @param {string} name @param {Blob} data */
export function offerDownload(name, data) {
  const href = URL.createObjectURL(data);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
