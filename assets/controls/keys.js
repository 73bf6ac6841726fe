// The keyboard, and the clicker that stands in for it.

import { reveal, toggleHidden } from "../classroom/predict.js";
import { sharedLink, showQr } from "../classroom/share.js";
import { moveStep, onTour, restoreStep, stepControls } from "../classroom/tour.js";
import { showDialog, tickBox } from "../player/dialog.js";
import { present, switchTheme, toggleControls } from "../player/display.js";
import { all, el, onTool, targetOf } from "../player/dom.js";
import { tr } from "../player/language.js";
import { remember, remembered } from "../player/memory.js";
import { settingOf, state } from "../player/player.js";
import { step, stopPlaying, togglePlaying } from "./actions.js";
import { isOffered, mainSlider } from "./controls.js";

const BOX = "input[inputmode]";
const READING = "textarea, dialog";
export const TYPING = `${READING}, select, ${BOX}`;
const USES_ARROWS = "[role=slider], [role=application], input[type=radio], .panel > .body";
const USES_SPACE = "button, summary, input, [role=application]";
const BLANK_SCREEN = ["b", "."];

const charactersAreOn = () => remembered("character-keys") !== "off";

/**
 * Dictation and stray presses type characters, so these can be switched off (WCAG 2.1.4).
 * @param {string | undefined} key
 */
export function isSwitchedOff(key = "") {
  const presenting = document.documentElement.classList.contains("presenting");
  return /^\S$/.test(key) && !charactersAreOn() && !(presenting && BLANK_SCREEN.includes(key));
}

const inLab = () => Boolean(state.scene);
/** The first slider that a tour's step asks for, or else the main one. */
const keyedSlider = () =>
  stepControls().find((key) => settingOf(key)?.kind === "slider" && isOffered(key)) ?? mainSlider();
/** @type {(target: Element, user: string) => unknown} */
const slides = (target, user) => inLab() && mainSlider() && !target.closest(user);
const resamples = () => isOffered("seed");

/**
 * @type {{keys: string[], help: [string, string], when?: (target: Element) => unknown,
 *   act: (key: string) => unknown}[]}
 */
const KEYS = [
  {
    keys: ["pagedown", "pageup"],
    help: [tr("Page Down, Page Up"), tr("The next or the previous step of a tour")],
    when: onTour,
    act: (key) => moveStep(key === "pagedown" ? 1 : -1),
  },
  { keys: ["r"], help: ["R", tr("Restore the step")], when: onTour, act: restoreStep },
  {
    keys: ["arrowleft", "arrowright"],
    help: ["← →", tr("Move the main slider: more rigid, more flexible")],
    when: (target) => slides(target, USES_ARROWS),
    act: (key) => {
      stopPlaying();
      step(keyedSlider(), key === "arrowright" ? 1 : -1);
    },
  },
  {
    keys: [" "],
    help: [tr("Space"), tr("Play or stop a sweep from rigid to flexible")],
    when: (target) => slides(target, USES_SPACE),
    act: () => togglePlaying(keyedSlider(), true),
  },
  { keys: ["n"], help: ["N", tr("Draw a new sample")], when: resamples, act: () => step("seed") },
  {
    keys: ["h"],
    help: ["H", tr("Hide or show the test error")],
    when: inLab,
    act: () => toggleHidden("test"),
  },
  {
    keys: ["a", ...BLANK_SCREEN],
    help: ["A", tr("Reveal the answer. A clicker’s blank-screen button does the same")],
    when: inLab,
    act: reveal,
  },
  {
    keys: ["p"],
    help: ["P", tr("Present, or stop presenting")],
    when: inLab,
    act: () => present(),
  },
  { keys: ["c"], help: ["C", tr("All the controls, while presenting")], act: toggleControls },
  {
    keys: ["q"],
    help: ["Q", tr("Show a QR code")],
    when: () => inLab() && all("[data-tool=qr]").length,
    act: () => showQr(sharedLink()),
  },
  { keys: ["t"], help: ["T", tr("Switch light and dark")], act: switchTheme },
  { keys: ["?"], help: ["?", tr("List these keys")], act: showKeys },
];

function showKeys() {
  const rows = KEYS.flatMap(({ help: [keys, what] }) => [el("dt", {}, keys), el("dd", {}, what)]);
  const box = tickBox("character-keys", "on", charactersAreOn(), tr("Use the one-letter keys"));
  box.addEventListener("change", (event) =>
    remember("character-keys", targetOf(event).matches(":checked") ? "on" : "off"),
  );
  showDialog(tr("Keys"), box, el("dl", {}, ...rows));
}

// Heard first, because a slider with the focus would take Page Down for itself.
document.addEventListener(
  "keydown",
  (event) => {
    const target = targetOf(event);
    const key = event.key?.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || isSwitchedOff(key)) return;
    if (key === "enter" && state.options.present)
      setTimeout(() => target.matches(BOX) && target.blur());
    if (target.closest(key?.startsWith("page") ? READING : TYPING)) return;
    if (key === "escape" && state.options.present) return present(false);
    const found = KEYS.find(({ keys, when }) => keys.includes(key) && (!when || when(target)));
    if (!found) return;
    event.preventDefault();
    event.stopPropagation();
    found.act(key);
  },
  true,
);

/**
 * After a click, the keys should still reach the main slider and the tour, not the thing clicked.
 * @param {string} controls
 */
function releaseFocus(controls) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (byPointer && focused.matches(controls) && !focused.closest("dialog")) focused.blur();
}

let byPointer = false;
for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, () => (byPointer = name === "pointerdown"), true);
}
document.addEventListener("click", () =>
  setTimeout(releaseFocus, 0, "button, summary, [type=radio], [type=checkbox]"),
);
document.addEventListener("change", () => releaseFocus("select"));
onTool("keys", showKeys);
