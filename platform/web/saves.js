// The last save of each game, in the browser's local storage. A stored save is JSON: a version, a name and the bytes.
/** @import { NamedFile, Saved, World } from "./protocol.js" */

const VERSION = 1;

/** @param {World} world */
function keyOf(world) {
  return world.game === null ? "psxworld save of the demo" : `psxworld save of the game ${world.game}`;
}

/** @param {Saved} saved @returns {NamedFile} */
export function fileOf({ bytes, world }) {
  return { name: world.save ?? "psxworld.sav", data: new Blob([Uint8Array.from(bytes)]) };
}

/** Throws if the browser refuses. @param {Saved} saved */
export function storeSave({ bytes, world }) {
  localStorage.setItem(keyOf(world), JSON.stringify({ version: VERSION, name: world.save, slot: world.slot, bytes }));
}

/** @param {World} world @returns {(NamedFile & { slot: number }) | null} */
export function storedSave(world) {
  const text = localStorage.getItem(keyOf(world));
  if (text === null) {
    return null;
  }
  const { version, name, slot, bytes } = JSON.parse(text);
  if (version !== VERSION) {
    throw new Error(`psxworld: the browser's save has version ${version}, and this page reads version ${VERSION}`);
  }
  return { ...fileOf({ bytes, world: { ...world, save: name } }), slot };
}
