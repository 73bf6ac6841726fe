// Keeps the controls and the player's values in step.

import { showWidget, sliderAt } from "../player/dash.js";
import { all, byId, el, listen, setHidden, setText, targetOf } from "../player/dom.js";
import { tr } from "../player/language.js";
import { notify } from "../player/notices.js";
import {
  controlOf,
  current,
  hold,
  isStale,
  isWithheld,
  prefetchFrames,
  set,
  settingOf,
  state,
} from "../player/player.js";
import { nearestRung, nextRung, numberText, readTyped } from "./ladder.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/**
 * For each kind of control: how it shows its link text, and the link text of its widget's value.
 * @type {Record<string, {show(key: string, wrapper: HTMLElement): void,
 *   text?(value: any, key: string): string}>}
 */
const KINDS = {
  slider: {
    show(key, wrapper) {
      const [{ ladder }, { label }, text] = [controlOf(key), settingOf(key), current(key)];
      const value = nearestRung(ladder, Number(text));
      const max = Math.max(ladder.length - 1, 1);
      showWidget(key, { kind: "slider", value, max, disabled: ladder.length < 2, label, text });
      byId(key)?.style.setProperty("--share", String(value / max));
      showTyped(key, wrapper);
      for (const button of all("[data-step]", wrapper)) showStepButton(key, button);
    },
    text(place, key) {
      const { ladder } = controlOf(key);
      return numberText(ladder[Math.min(place, ladder.length - 1)]);
    },
  },
  choice: {
    show(key, wrapper) {
      const { options, inMenu } = controlOf(key);
      const buttons = options?.filter(([value]) => !inMenu.includes(value));
      showWidget(key, { kind: "choice", value: current(key), options: buttons });
      for (const more of all(".more", wrapper)) showMore(key, more);
    },
    text: (value) => value,
  },
  menu: { show: (key) => fillMenu(byId(key), controlOf(key).options, current(key)) },
  several: {
    show(key) {
      const value = current(key).split(",").filter(Boolean);
      showWidget(key, { kind: "several", value, options: controlOf(key).options });
    },
    text: (ticked, key) =>
      controlOf(key)
        .options.flatMap(([value]) => (ticked.includes(value) ? [value] : []))
        .join(","),
  },
  switch: {
    show: (key) => showWidget(key, { kind: "several", value: current(key) === "1" ? ["1"] : [] }),
    text: (ticked) => (ticked.length ? "1" : "0"),
  },
};

/** @type {(key: string, wrapper: HTMLElement) => void} */
function showTyped(key, wrapper) {
  const [place] = all(".typed", wrapper);
  const box = place.querySelector("input") ?? place.appendChild(typedBox(key));
  const text = current(key);
  if (box.dataset.text === text) return;
  box.value = box.dataset.text = text;
  box.style.setProperty("--digits", String(text.length));
}

/** @param {string} key */
function typedBox(key) {
  const box = el("input", {
    id: `${key}-typed`,
    inputmode: "decimal",
    autocomplete: "off",
    "aria-label": tr("{control}, typed", { control: settingOf(key).label }),
  });
  box.addEventListener("change", () => {
    const text = readTyped(box.value, controlOf(key));
    const blanks = { text: box.value.slice(0, 30), key, rule: controlOf(key).rule };
    if (text) set({ [key]: text });
    else notify("refusal", [tr("“{text}” cannot be used: {key} must be {rule}.", blanks)]);
    box.value = box.dataset.text = current(key);
  });
  return box;
}

/**
 * At the end of the ladder the button stops or, if it goes round, says so.
 * @type {(key: string, button: HTMLElement) => void}
 */
function showStepButton(key, button) {
  const ended = !nextRung(controlOf(key).ladder, current(key), 1);
  const { label = "", again } = button.dataset;
  setText(button, ended && again ? again : label);
  button.ariaDisabled = String(ended && !again);
}

/** @type {(element: HTMLElement, options: [string, string][], value: string) => void} */
function fillMenu(element, options, value) {
  const menu = /** @type {HTMLSelectElement} */ (element);
  const signature = JSON.stringify(options);
  if (menu.dataset.options !== signature) {
    menu.dataset.options = signature;
    menu.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  }
  // A choice that comes back from another view is not on offer until its scene is here.
  if (menu.value !== value && options.some(([option]) => option === value)) menu.value = value;
}

/**
 * The menu that ends a row of pills.
 * @type {(key: string, more: HTMLElement) => void}
 */
function showMore(key, more) {
  const { options, inMenu } = controlOf(key);
  const others = options.filter(([value]) => inMenu.includes(value));
  const [value, label] = others.find(([value]) => value === current(key)) ?? ["", tr("More…")];
  const [name, menu] = all("span, select", more);
  fillMenu(menu, [["", tr("More…")], ...others], value);
  menu.firstElementChild?.toggleAttribute("disabled", true);
  setText(name, label);
  setHidden(more, !others.length);
  more.classList.toggle("chosen", Boolean(value));
}

/** The settings of the link just opened, until its controls have been shown. */
let arrivedWith = /** @type {string[]} */ ([]);
let frame = 0;

function unfoldForLink() {
  const folded = all("#more-controls [data-control]:not([hidden])");
  if (folded.some(({ dataset }) => arrivedWith.includes(dataset.control ?? ""))) {
    byId("more-controls").toggleAttribute("open", true);
  }
  if (!isStale()) arrivedWith = [];
}

export function showControls() {
  if (!state.scene || document.body.dataset.rail !== state.page.name) return;
  const main = mainSlider();
  for (const wrapper of all("[data-control]")) {
    const { control: key = "" } = wrapper.dataset;
    setHidden(wrapper, !isOffered(key));
    wrapper.classList.toggle("main-control", key === main);
    // A drag moves only sliders, and has no time for the rest.
    const { kind } = settingOf(key);
    if (!wrapper.hidden && (!state.held || kind === "slider")) KINDS[kind]?.show(key, wrapper);
  }
  unfoldForLink();
  document.body.dataset.controls = "set";
  // Not while the player is still announcing its last change.
  if (all(".main-control:is(:hover, :focus-within)").length)
    queueMicrotask(() => prefetchFrames(main));
}

/**
 * Whether the user has a control for this setting in the view in hand.
 * @param {string} key
 */
export const isOffered = (key) => controlOf(key)?.hidden === false && !isWithheld(key);

/** What the arrow keys move: the slider with frames, or else the first that shows. Or "". */
export function mainSlider() {
  const keys = [state.scene?.frameKey ?? "", ...Object.keys(state.page.settings ?? {})];
  return keys.find((key) => settingOf(key)?.kind === "slider" && isOffered(key)) ?? "";
}

/** @param {KeyboardEvent} event */
function pressOnThumb(event) {
  const key = sliderAt(targetOf(event));
  if (!key || !/^(Arrow|Home|End)/.test(event.key)) return;
  if (event.repeat) hold(key);
  const { ladder } = controlOf(key);
  if (ladder.map(numberText).includes(current(key))) return;
  // The thumb rests on the rung nearest to a typed value, and would step past that rung.
  event.preventDefault();
  event.stopPropagation();
  const end = numberText(ladder[event.key === "Home" ? 0 : ladder.length - 1]);
  const next = event.key in ARROWS ? nextRung(ladder, current(key), ARROWS[event.key]) : end;
  if (next) set({ [key]: next });
}

/** @param {PointerEvent} event */
function pressOnTrack(event) {
  const key = sliderAt(targetOf(event));
  if (key) hold(key);
}

document.addEventListener("keydown", pressOnThumb, true);
document.addEventListener("pointerdown", pressOnTrack, true);
for (const approach of ["pointerover", "focusin"]) {
  document.addEventListener(approach, (event) => {
    prefetchFrames(targetOf(event).closest("[data-control]")?.getAttribute("data-control") ?? "");
  });
}
for (const ending of ["pointerup", "pointercancel", "keyup", "blur"]) {
  addEventListener(ending, () => hold(null));
}
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement && target.matches(":is(.control, .more) > *"))) return;
  set({ [target.closest("[data-control]")?.getAttribute("data-control") ?? ""]: target.value });
});
listen("widget", ({ key, value }) => {
  if (controlOf(key)) set({ [key]: KINDS[settingOf(key).kind].text?.(value, key) });
});
listen("page", ({ values }) => {
  arrivedWith = Object.keys(values);
});
listen("settings", () => {
  // In a drag they change with the picture, so that the page is laid out once for both.
  cancelAnimationFrame(frame);
  if (state.held) frame = requestAnimationFrame(showControls);
  else showControls();
});
