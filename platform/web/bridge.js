// The page's way to the engine, which runs in worker.js.
/** @import { FromWorker, NamedFile, Requests } from "./protocol.js" */
import { notify, showProgress } from "./notices.js";

const worker = new Worker("worker.js", { type: "module" });
/** @type {{ resolve(reply: any): void, reject(error: Error): void }[]} */
const waiting = [];

worker.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
  if ("bytes" in data) {
    showProgress(data.bytes, data.total);
    return;
  }
  if (data.printed) {
    notify(data.printed.trimEnd(), "warning");
  }
  const caller = waiting.shift();
  if (data.reply.error === undefined) {
    caller?.resolve(data.reply);
  } else {
    caller?.reject(new Error(`psxworld: ${data.reply.error}`));
  }
});

worker.addEventListener("error", () => {
  waiting.shift()?.reject(new Error("psxworld: the engine cannot start. Open this page from a web server, in a current browser."));
});

/**
 * Fails with the message that the psxworld program would print.
 * @template {keyof Requests} Name
 * @param {Name} name @param {Requests[Name][0]} fields @param {NamedFile[]} files
 * @returns {Promise<Requests[Name][1]>}
 */
export function ask(name, fields, files = []) {
  return new Promise((resolve, reject) => {
    waiting.push({ resolve, reject });
    worker.postMessage({ request: { ...fields, do: name }, files });
  });
}
