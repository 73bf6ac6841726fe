// Buttons that set, step, play or download. Any element with the right data attribute is one.

import { el, listen, onClick } from "../player/dom.js";
import { notify } from "../player/notices.js";
import { current, set, state } from "../player/player.js";
import { askScene } from "../player/requests.js";
import { nearestRung, numberText } from "./controls.js";

const SWEEP_MILLISECONDS = 7000;
const SLOWEST_STEP = 900;
const FASTEST_STEP = 120;
let playing = null;

/** Moves a slider along its ladder, or a seed to the next number. False at the ladder's end. */
export function step(key, by = 1) {
  const { ladder } = state.scene.controls[key];
  const value = Number(current(key));
  const next = ladder ? ladder[nearestRung(ladder, value) + by] : (value + by) % 1e9;
  if (next !== undefined) set({ [key]: numberText(next) });
  return next !== undefined;
}

const rewind = (key) => set({ [key]: numberText(state.scene.controls[key].ladder[0]) });

export function stopPlaying() {
  clearInterval(playing?.timer);
  playing = null;
  for (const button of document.querySelectorAll("[data-play]")) button.ariaPressed = false;
}

/** Sweeps a slider to its end: from the start if it is there already, or if `fromStart`. */
export function togglePlaying(key, fromStart = false) {
  const wasPlaying = playing?.key === key;
  stopPlaying();
  if (wasPlaying) return;
  if (fromStart || !step(key)) rewind(key);
  const rungs = state.scene.controls[key].ladder.length;
  const pause = Math.min(Math.max(SWEEP_MILLISECONDS / rungs, FASTEST_STEP), SLOWEST_STEP);
  const tick = () => state.busy || step(key) || stopPlaying();
  playing = { key, timer: setInterval(tick, pause) };
  for (const button of document.querySelectorAll(`[data-play="${key}"]`)) button.ariaPressed = true;
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function download(name) {
  const { page, values, scene } = state;
  try {
    const sent = { ...values, download: name };
    save(await askScene(page, sent, (response) => response.blob(), { study: scene.before }), name);
  } catch (error) {
    notify("refusal", [error.message]);
  }
}

onClick("[data-set]", ({ dataset }) => set(JSON.parse(dataset.set)));
onClick("[data-step]", ({ dataset }) => {
  stopPlaying();
  if (state.scene && !step(dataset.step)) rewind(dataset.step);
});
onClick("[data-play]", ({ dataset }) => togglePlaying(dataset.play));
onClick("[data-download]", ({ dataset }) => download(dataset.download));
listen("page", stopPlaying);
listen("settings", () => {
  if (playing && (state.held || state.scene?.controls[playing.key].hidden)) stopPlaying();
});
