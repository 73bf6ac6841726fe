// Tells a screen reader what a change of settings has led to, once the page is at rest.
import { all, el, listen } from "./dom.js";
import { current, settingOf, state } from "./player.js";

// Longer than the gap between the presses of someone who steps along a slider.
const PAUSE_MILLISECONDS = 600;
const MOST_READOUTS = 4;
const region = document.body.appendChild(el("p", { id: "said", class: "spoken", role: "status" }));
/** @type {string[] | null} The settings that the last change moved, until that is announced. */
let moved = null;
let timer = 0;

/** @param {string} text */
export const say = (text) => region.replaceChildren(text);

function sayResult() {
  if (!moved || state.held || document.body.dataset.state !== "ready") return;
  if (all("[data-play][aria-pressed=true]").length) return sayLater();
  const sliders = moved.filter((key) => settingOf(key)?.kind === "slider");
  const kept = "#readouts .value:not(.concealed, [data-needs-id] *)";
  const open = all(kept).map(({ id }) => id);
  const readouts = (state.picture?.readouts ?? []).filter(({ id }) => open.includes(id));
  moved = null;
  say(
    [
      ...sliders.map((key) => `${settingOf(key).label}: ${current(key)}.`),
      ...readouts.slice(0, MOST_READOUTS).map(({ label, value }) => `${label}: ${value}.`),
    ].join(" "),
  );
}

function sayLater() {
  clearTimeout(timer);
  timer = setTimeout(sayResult, PAUSE_MILLISECONDS);
}

listen("changing", ({ before, values }) => {
  moved = Object.keys({ ...before, ...values }).filter((key) => before[key] !== values[key]);
  sayLater();
});
listen("rest", sayLater);
listen("page", () => {
  moved = null;
  say("");
});
