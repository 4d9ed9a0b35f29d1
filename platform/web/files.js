// The files that a user drops or picks. Only their handles are collected; the engine reads what it needs, in place.
/** @import { NamedFile } from "./protocol.js" */

const MOST_FILES = 200_000;

/** @param {FileSystemEntry} entry @param {NamedFile[]} files */
async function collect(entry, files) {
  if (files.length >= MOST_FILES) {
    throw new Error(`psxworld: the folder has more than the limit of ${MOST_FILES} files`);
  }
  if (entry.isFile) {
    /** @type {File} */
    const data = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    files.push({ name: entry.fullPath.slice(1), data });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await readSome(); some.length > 0; some = await readSome()) {
    await Promise.all(some.map((child) => collect(child, files)));
  }
}

/** Call this during the drop event, after which the browser forgets the items.
 * @param {DataTransfer} transfer @returns {Promise<NamedFile[]>} */
export async function droppedFiles(transfer) {
  /** @type {NamedFile[]} */
  const files = [];
  await Promise.all([...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const data = item.getAsFile();
    return entry ? collect(entry, files) : data && files.push({ name: data.name, data });
  }));
  return files;
}

/** Opens the browser's dialog. The promise stays open if the user cancels.
 * @param {"files" | "folder"} kind @returns {Promise<NamedFile[]>} */
export function pickFiles(kind) {
  document.querySelector("#picker")?.remove();
  const input = document.createElement("input");
  Object.assign(input, { id: "picker", type: "file", hidden: true, multiple: true, webkitdirectory: kind === "folder" });
  document.body.append(input);
  input.click();
  return new Promise((resolve) => input.addEventListener("change", () => {
    resolve([...input.files ?? []].map((data) => ({ name: data.webkitRelativePath || data.name, data })));
  }));
}
