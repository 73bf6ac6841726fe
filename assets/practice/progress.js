// What a student has done, and what she is asked next. docs/practice.md describes the format.
import { tr } from "../player/language.js";

/** @typedef {{asked: number, right: number, missed: boolean, last: number}} Tally */
/**
 * The question in hand.
 * @typedef {object} Attempt
 * @property {string} exercise
 * @property {number} variant
 * @property {number[]} answers the latest few
 * @property {number} hints
 * @property {boolean} over
 */
/**
 * @typedef {object} Progress
 * @property {string} format
 * @property {number} version
 * @property {number} turn how many questions have been opened
 * @property {Record<string, Tally>} exercises
 * @property {Attempt | null} open
 */

const [FORMAT, VERSION] = ["ucurve-practice", 1];
// A mistake comes back once so many other questions have been opened.
const GAP = 3;
/** @type {Tally} */
const UNSEEN = { asked: 0, right: 0, missed: false, last: 0 };

/** @returns {Progress} */
export const blank = () => ({
  format: FORMAT,
  version: VERSION,
  turn: 0,
  exercises: {},
  open: null,
});

/** @param {unknown} value */
const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

/** @param {[string, any]} entry */
const isTally = ([id, tally]) =>
  id.includes("/") &&
  [tally?.asked, tally?.right, tally?.last].every(isCount) &&
  typeof tally.missed === "boolean";

/** @param {any} open */
const isAttempt = (open) =>
  typeof open?.exercise === "string" &&
  [open.variant, open.hints].every(isCount) &&
  Array.isArray(open.answers) &&
  open.answers.every(Number.isFinite);

/**
 * Throws an error that says why the text will not do.
 * @param {string} text
 * @returns {Progress}
 */
export function readProgress(text) {
  let read;
  try {
    read = JSON.parse(text.trim());
  } catch {}
  if (read?.format !== FORMAT) throw new Error(tr("This is not U-Curve’s record of progress."));
  const { version, turn, exercises, open } = read;
  if (version > VERSION) throw new Error(tr("This progress is from a later version of U-Curve."));
  const whole = exercises?.constructor === Object && Object.entries(exercises).every(isTally);
  if (version !== VERSION || !isCount(turn) || !whole) {
    throw new Error(tr("This record of progress is damaged."));
  }
  return { ...blank(), turn, exercises, open: isAttempt(open) ? open : null };
}

/** @type {(progress: Progress, id: string) => Tally} */
export const tallyOf = ({ exercises }, id) => exercises[id] ?? UNSEEN;

/** @type {(progress: Progress, id: string) => "new" | "missed" | "right"} */
export function standing(progress, id) {
  const { asked, missed } = tallyOf(progress, id);
  if (!asked) return "new";
  return missed ? "missed" : "right";
}

/** @type {(progress: Progress, id: string, changes: Partial<Tally>) => Progress} */
const withTally = (progress, id, changes) => ({
  ...progress,
  exercises: { ...progress.exercises, [id]: { ...tallyOf(progress, id), ...changes } },
});

/** @type {(progress: Progress, open: Attempt) => Progress} */
export function opened(progress, open) {
  const turn = progress.turn + 1;
  return withTally({ ...progress, turn, open }, open.exercise, { last: turn });
}

/**
 * Only the first try at a question counts.
 * @type {(progress: Progress, id: string, isRight: boolean) => Progress}
 */
export function tried(progress, id, isRight) {
  const { asked, right } = tallyOf(progress, id);
  const changes = { asked: asked + 1, right: right + Number(isRight), missed: !isRight };
  return withTally(progress, id, changes);
}

/**
 * Of each exercise, the record with more answers. So loading a file loses no work.
 * @type {(own: Progress, loaded: Progress) => Progress}
 */
export function merged(own, loaded) {
  const further = Object.entries(loaded.exercises).filter(
    ([id, { asked }]) => asked > tallyOf(own, id).asked,
  );
  const exercises = { ...own.exercises, ...Object.fromEntries(further) };
  const turn = Math.max(own.turn, loaded.turn);
  return { ...own, turn, exercises, open: own.open ?? loaded.open };
}

/**
 * A mistake that is due, then what is new, then other mistakes, then what was seen longest ago.
 * Due mistakes take only every other turn from new exercises, so that a hard week still moves on.
 * @type {(progress: Progress, ids: string[], current?: string) => string}
 */
export function nextExercise(progress, ids, current) {
  /** @param {string} id */
  const last = (id) => tallyOf(progress, id).last;
  /** @param {string} id */
  const rank = (id) => {
    const due = progress.turn - last(id) >= GAP && progress.turn % 2 === 0;
    return id === current ? 4 : { new: 1, missed: due ? 0 : 2, right: 3 }[standing(progress, id)];
  };
  return ids.toSorted((a, b) => rank(a) - rank(b) || last(a) - last(b))[0];
}

/**
 * The score is the percentage of exercises that have ever been right at the first try.
 * @type {(progress: Progress, ids: string[]) => {score: number, complete: boolean}}
 */
export function result(progress, ids) {
  const tallies = ids.map((id) => tallyOf(progress, id));
  const score = Math.round((100 * tallies.filter(({ right }) => right).length) / ids.length);
  return { score, complete: tallies.every(({ asked }) => asked) };
}
