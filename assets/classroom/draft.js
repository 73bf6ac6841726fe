// The instructor's own lecture, in her browser. Each change starts from what is stored, so that two
// tabs never write over each other.
import { tr } from "../player/language.js";
import { Refusal } from "../player/trouble.js";

/**
 * A step as its tour file has it; see components/lessons/tours.py.
 * @typedef {Omit<import("../player/requests.js").Step, "key"> & {why: string[]}} Written
 * @typedef {{title: string, summary: string, week: number | null, step: Written[]}} Lecture
 * @typedef {Written & {id: string}} DraftStep
 * @typedef {Omit<Lecture, "step"> & {step: DraftStep[]}} Draft
 */

export const DRAFT_KEY = "ucurve-lecture";
const VERSION = 1;
const MOST_STEPS = 40;
const UNREADABLE = tr("The draft in this browser is damaged, or a newer U-Curve wrote it.");
const NOT_KEPT = tr(
  "This browser has no room for that change, or allows no storage. It was not made.",
);

/** @returns {Draft} */
export const emptyDraft = () => ({ title: tr("My lecture"), summary: "", week: null, step: [] });

/** @type {(written: Partial<Written>) => DraftStep} */
export const newStep = (written) => ({
  ...{ title: "", link: "./", text: "", question: "", answer: "", correct: "", slide: false },
  ...{ choices: [], why: [], controls: [], conceal: [] },
  ...structuredClone(written),
  id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
});

/** Empty if there is none. */
export function storedDraft() {
  try {
    return localStorage.getItem(DRAFT_KEY) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} text */
export function storeDraft(text) {
  try {
    localStorage.setItem(DRAFT_KEY, text);
  } catch {
    throw new Refusal(NOT_KEPT);
  }
}

/** @returns {Draft} */
export function readDraft() {
  if (!storedDraft()) return emptyDraft();
  try {
    const { version, ...draft } = JSON.parse(storedDraft());
    if (version === VERSION && Array.isArray(draft.step)) return draft;
  } catch {}
  throw new Refusal(UNREADABLE);
}

/** @param {(draft: Draft) => unknown} change */
export function changeDraft(change) {
  const draft = readDraft();
  change(draft);
  if (draft.step.length > MOST_STEPS)
    throw new Refusal(tr("A lecture can have {most} steps.", { most: MOST_STEPS }));
  storeDraft(JSON.stringify({ version: VERSION, ...draft }));
}

/** @type {(step: DraftStep) => Written} */
export const writtenOf = ({ id, ...written }) => written;

/** @type {(draft: Draft) => Lecture} As the server takes it. */
export const lectureOf = (draft) => ({ ...draft, step: draft.step.map(writtenOf) });
