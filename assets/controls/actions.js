// Buttons that set, step, play or download. Any element with the right data attribute is one.

import { all, el, listen, onClick } from "../player/dom.js";
import { notify } from "../player/notices.js";
import { controlOf, current, set, state } from "../player/player.js";
import { withChanges } from "../player/query.js";
import { fetchFile } from "../player/requests.js";
import { messageOf } from "../player/trouble.js";
import { nextRung, numberText } from "./ladder.js";

const SWEEP_MILLISECONDS = 7000;
const SLOWEST_STEP = 900;
const FASTEST_STEP = 120;
/** @type {{key: string, timer: number} | null} */
let playing = null;

/**
 * Moves a slider along its ladder, or a seed to the next number. False at the ladder's end.
 * @param {string} key
 */
export function step(key, by = 1) {
  const { ladder } = controlOf(key);
  const text = current(key);
  const next = ladder ? nextRung(ladder, text, by) : String((Number(text) + by) % 1e9);
  if (next) set({ [key]: next });
  return Boolean(next);
}

/** @param {string} key */
const rewind = (key) => set({ [key]: numberText(controlOf(key).ladder[0]) });

export function stopPlaying() {
  clearInterval(playing?.timer);
  playing = null;
  for (const button of all("[data-play]")) button.ariaPressed = "false";
}

/**
 * A sweep shows every frame that has arrived, even while a study fills in the others.
 * @param {string} key
 */
const isAwaited = (key) =>
  key === state.scene?.frameKey ? !(current(key) in state.scene.frames) : state.busy;

/**
 * Sweeps a slider to its end: from the start if it is there already, or if `fromStart`.
 * @param {string} key
 */
export function togglePlaying(key, fromStart = false) {
  const wasPlaying = playing?.key === key;
  stopPlaying();
  if (wasPlaying) return;
  if (fromStart || !step(key)) rewind(key);
  const rungs = controlOf(key).ladder.length;
  const pause = Math.min(Math.max(SWEEP_MILLISECONDS / rungs, FASTEST_STEP), SLOWEST_STEP);
  const tick = () => isAwaited(key) || step(key) || stopPlaying();
  playing = { key, timer: setInterval(tick, pause) };
  for (const button of all(`[data-play="${key}"]`)) button.ariaPressed = "true";
}

/** @type {(blob: Blob, name: string) => void} */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name */
export function fileOf(name) {
  const { before, asked = {}, frameKey = "" } = state.scene ?? {};
  // A study's batches are ordered by the level at which it began, so its tally suits no other.
  const moved = before && frameKey && asked[frameKey] !== state.values[frameKey];
  const changes = moved ? { [frameKey]: asked[frameKey], frame: current(frameKey) } : {};
  return fetchFile(state.page, withChanges(state.values, changes), name, before);
}

/** @param {string} name */
export async function download(name) {
  try {
    save(await fileOf(name), name);
  } catch (error) {
    notify("refusal", [messageOf(error)]);
  }
}

onClick("[data-set]", ({ dataset }) => set(JSON.parse(dataset.set)));
onClick("[data-step]", ({ dataset }) => {
  stopPlaying();
  if (state.scene && !step(dataset.step) && dataset.again) rewind(dataset.step);
});
onClick("[data-play]", ({ dataset }) => togglePlaying(dataset.play));
onClick("[data-download]", ({ dataset }) => download(dataset.download));
listen("page", stopPlaying);
listen("refused", stopPlaying);
listen("settings", () => {
  if (playing && (state.held || controlOf(playing.key)?.hidden)) stopPlaying();
});
