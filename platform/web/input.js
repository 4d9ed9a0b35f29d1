// The keyboard, game pads and the touch pad, as one PlayStation pad. Actions have the names that a key file gives them.
/** @import { Controls } from "./protocol.js" */
import { part } from "./dom.js";

/** In the order of the standard layout of a game pad's buttons. The sticks cannot be pressed. */
const GAME_PAD_BUTTONS = ["cross", "circle", "square", "triangle", "l1", "r1", "l2", "r2", "select", "start", "", "",
  "up", "down", "left", "right"];
const STICKS = ["left_x", "left_y", "right_x", "right_y"];
const COMMANDS = ["pause", "step", "save"];

/** @type {Map<string, string>} */
const actionOfKey = new Map();
/** What each key or finger holds. @type {Map<string | number, string[]>} */
const held = new Map();
/** A press counts for one frame even if it has ended by then. @type {Set<string>} */
const pressed = new Set();
const touchPad = part("#touch-pad");
let keyboard = !matchMedia("(pointer: coarse)").matches;

/** @param {string | number} holder @param {string[]} actions */
function hold(holder, actions) {
  actions.forEach((action) => pressed.add(action));
  held.set(holder, actions);
  const all = [...held.values()].flat();
  for (const button of touchPad.querySelectorAll("[data-action]")) {
    button.classList.toggle("held", all.includes(button.getAttribute("data-action") ?? ""));
  }
}

/** A key goes by its position, as in the psxworld program. @param {KeyboardEvent} event */
function keyName(event) {
  return event.code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "Keypad");
}

/** @param {PointerEvent} event @returns {string[]} */
function actionsUnder(event) {
  const element = document.elementFromPoint(event.clientX, event.clientY);
  const directions = element?.closest(".directions")?.getBoundingClientRect();
  if (!directions) {
    const action = element?.getAttribute("data-action");
    return action ? [action] : [];
  }
  const x = (event.clientX - directions.left) / directions.width - 0.5;
  const y = (event.clientY - directions.top) / directions.height - 0.5;
  const least = Math.max(0.08, 0.41 * Math.max(Math.abs(x), Math.abs(y))); // Eight equal sectors.
  return [x < -least && "left", x > least && "right", y < -least && "up", y > least && "down"].filter((name) => name !== false);
}

function listenToTouchPad() {
  touchPad.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    touchPad.setPointerCapture(event.pointerId);
    keyboard = false;
    hold(event.pointerId, actionsUnder(event));
  });
  touchPad.addEventListener("pointermove", (event) => held.has(event.pointerId) && hold(event.pointerId, actionsUnder(event)));
  touchPad.addEventListener("lostpointercapture", (event) => {
    hold(event.pointerId, []);
    held.delete(event.pointerId);
  });
  touchPad.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Keys reach the game only while a screen, or nothing, has the focus. Tab always moves the focus.
 * @param {Record<string, string[]>} keys each action's keys
 * @param {() => boolean} isPlaying @param {(command: string) => void} onCommand
 */
export function listen(keys, isPlaying, onCommand) {
  for (const action of [...GAME_PAD_BUTTONS, ...COMMANDS, "rewind"]) {
    keys[action]?.filter((key) => key !== "Tab").forEach((key) => actionOfKey.set(key, action));
  }
  for (const label of document.querySelectorAll("kbd[data-action]")) {
    label.textContent = keys[label.getAttribute("data-action") ?? ""][0];
  }
  addEventListener("keydown", (event) => {
    const action = actionOfKey.get(keyName(event));
    const forGame = event.target instanceof Element && event.target.matches("body, .screen");
    if (!action || !forGame || !isPlaying() || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    event.preventDefault();
    keyboard = true;
    if (!COMMANDS.includes(action)) {
      hold(event.code, [action]);
    } else if (!event.repeat || action === "step") {
      onCommand(action);
    }
  });
  addEventListener("keyup", (event) => hold(event.code, []));
  addEventListener("blur", () => [...held.keys()].forEach((holder) => hold(holder, [])));
  listenToTouchPad();
}

/** @returns {Controls} what has been held since the last call */
export function takeControls() {
  const actions = new Set([...pressed, ...[...held.values()].flat()]);
  pressed.clear();
  const axes = STICKS.map(() => 0);
  // Browsers offer game pads only to a page that came by HTTPS or from this computer.
  for (const pad of navigator.getGamepads?.() ?? []) {
    pad?.buttons.forEach((button, index) => button.pressed && actions.add(GAME_PAD_BUTTONS[index] ?? ""));
    pad?.axes.slice(0, axes.length).forEach((tilt, index) => Math.abs(tilt) > Math.abs(axes[index]) && (axes[index] = tilt));
    keyboard &&= !pad?.buttons.some((button) => button.pressed);
  }
  const rewind = actions.delete("rewind");
  const sticks = STICKS.map((name, index) => `${name}=${Math.round(127 * axes[index])}`);
  return { pad: [...actions, ...sticks].join(" "), rewind, keyboard };
}
