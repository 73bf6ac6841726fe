// Undo and redo. A change in another tab, or in a lab, is undone in its turn like any other.
import { changeDraft, storeDraft, storedDraft } from "../classroom/draft.js";

/** @import { Draft } from "../classroom/draft.js" */

const MOST_UNDOS = 60;
/** @type {string[][]} */
const [past, future] = [[], []];
let [known, lastField] = [storedDraft(), ""];

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/**
 * Takes note of what is stored now.
 * @param {string} field a run of typing in one field is one change
 */
export function notice(field = "") {
  if (storedDraft() === known) return;
  if (!field || field !== lastField) past.push(known);
  if (past.length > MOST_UNDOS) past.shift();
  [known, lastField, future.length] = [storedDraft(), field, 0];
}

/** @type {(change: (draft: Draft) => unknown, field?: string) => void} */
export function edit(change, field) {
  notice();
  changeDraft(change);
  notice(field);
}

/** @type {(from: string[], to: string[]) => void} */
function travel(from, to) {
  notice();
  if (!from.length) return;
  storeDraft(from[from.length - 1]);
  to.push(known);
  [known, lastField] = [from.pop() ?? "", ""];
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
