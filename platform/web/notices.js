// Messages, and the bar that shows while the engine is busy.
import { find, make, part } from "./dom.js";

const MOST_NOTICES = 3;
const notices = part("#notices");
const busy = part("#busy");
const bar = find("progress", HTMLProgressElement, busy);
const amount = part(".amount", busy);
let jobs = 0;

/** An error or a warning stays until it is closed, or until the next file is opened.
 * @param {string} text @param {"error" | "warning" | "done"} kind */
export function notify(text, kind) {
  const close = make("button", { className: "close", ariaLabel: "Close this message" }, "×");
  const notice = make("div", { className: `notice ${kind}`, role: kind === "error" ? "alert" : "status" },
    make("pre", { tabIndex: kind === "done" ? -1 : 0 }, text), close);
  close.addEventListener("click", () => notice.remove());
  notices.replaceChildren(...[...notices.children].slice(1 - MOST_NOTICES), notice);
  if (kind === "done") {
    setTimeout(() => notice.remove(), 2500);
  }
}

export function clearNotices() {
  notices.replaceChildren();
}

/** @param {unknown} error */
export function report(error) {
  notify(error instanceof Error ? error.message : String(error), "error");
}

/** @param {number} bytes @param {number} total 0 if it is not known */
export function showProgress(bytes, total) {
  amount.textContent = `${(bytes / 1e6).toFixed(1)} MB${total > 0 ? "" : " read"}`;
  if (total > 0) {
    bar.value = bytes / total;
  }
}

/** Shows the bar while `work` runs, and a message if it fails.
 * @param {string} label @param {() => Promise<unknown>} work */
export async function attempt(label, work) {
  part(".label", busy).textContent = label;
  amount.textContent = "";
  bar.removeAttribute("value");
  busy.hidden = false;
  ++jobs;
  try {
    await work();
  } catch (error) {
    report(error);
  }
  busy.hidden = --jobs === 0;
}
