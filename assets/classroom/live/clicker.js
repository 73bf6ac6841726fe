// A whole class can be run with a clicker's three buttons: forward, back and blank screen.
import { isSwitchedOff, TYPING } from "../../controls/keys.js";
import { targetOf } from "../../player/dom.js";

/**
 * @typedef {object} Class
 * @property {() => boolean} isOn
 * @property {() => boolean} boardIsUp
 * @property {() => boolean} inLobby
 * @property {() => unknown} onwards
 * @property {() => unknown} back
 * @property {() => unknown} askOrReveal
 * @property {() => unknown} showCode
 * @property {() => unknown} openMenu
 */

// These would change the lab behind the board, unseen.
const LAB_KEYS = ["arrowleft", "arrowright", "n", "h", "r", "c"];
const nothing = () => {};

/** @type {(room: Class, key: string, target: Element) => (() => unknown) | undefined} */
function actionFor(room, key, target) {
  if (key === "q") return room.showCode;
  if (key === "v") return room.openMenu;
  if (!room.boardIsUp()) return ["b", "."].includes(key) ? room.askOrReveal : undefined;
  if (["pagedown", "a", "b", "."].includes(key)) return room.onwards;
  if (key === "pageup" || (key === "escape" && room.inLobby())) return room.back;
  return LAB_KEYS.includes(key) || (key === " " && !target.closest("button")) ? nothing : undefined;
}

/** @param {Class} room */
export function hearClicker(room) {
  let busy = false;
  /** @param {KeyboardEvent} event */
  async function hear(event) {
    const [target, key] = [targetOf(event), event.key?.toLowerCase()];
    if (!room.isOn() || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = !target.closest(TYPING) && !isSwitchedOff(key) && actionFor(room, key, target);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    // A second press, while the first is on its way, must not reveal a vote that has just begun.
    if (busy || event.repeat) return;
    busy = true;
    try {
      await action();
    } finally {
      busy = false;
    }
  }
  // On the window, so that it is heard before the lab's own keys.
  addEventListener("keydown", hear, true);
}
