// The form in which a student gives her ID and her reason.
//
// Her ID is kept nowhere, and her draft is kept under it, so the next student starts with neither.

import { el, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { remember, remembered } from "../player/memory.js";
import { notify } from "../player/notices.js";
import { plainId } from "./identity.js";

/** @typedef {Record<string, string>} Draft */

/** @type {(id: string, maxlength: number) => HTMLInputElement} */
export const textBox = (id, maxlength) =>
  el("input", { id, maxlength, inputmode: "text", autocomplete: "off" });
export const idBox = textBox("student-id", 80);
export const reason = el("textarea", { id: "own-reason", rows: 1, maxlength: 2000 });
const hint = el("span", { id: "assignment-hint", class: "hint", role: "status" });

/** Empty until it has a letter or a digit. */
export const typedId = () => (plainId(idBox.value) ? idBox.value.trim() : "");

/** @type {(assignment: string, id: string) => string} */
const draftName = (assignment, id) => `draft-2-${assignment}-${plainId(id)}`;

/** @type {(assignment: string, id: string) => Draft | undefined} */
export function draftOf(assignment, id) {
  const kept = id && remembered(draftName(assignment, id));
  return kept ? JSON.parse(kept) : undefined;
}

/** @type {(assignment: string, id: string, draft: Draft) => unknown} */
export const keepDraft = (assignment, id, draft) =>
  id && remember(draftName(assignment, id), JSON.stringify(draft));

/** @type {(button: Node, more?: Record<string, Node>) => Node} `more` is by label. */
export function answerForm(button, more = {}) {
  const fields = Object.entries({ [tr("Student ID")]: idBox, ...more, [tr("Reason")]: reason });
  const labelled = fields.map(([label, field]) => el("label", {}, label, field));
  return el("div", { id: "answer-form" }, ...labelled, button, hint);
}

/** @type {(isHers: boolean, choice: string) => void} */
export function showWhose(isHers, choice) {
  document.body.toggleAttribute("data-needs-id", !isHers);
  const hers = choice
    ? tr("This sample is yours. Your choice is handed in too ({choice}).", { choice })
    : tr("This sample is yours.");
  setText(
    hint,
    isHers ? hers : tr("Type your student ID, and press Enter. It picks your own sample."),
  );
}

export function askForId() {
  idBox.focus();
  notify("refusal", [tr("Type your student ID first.")]);
}
