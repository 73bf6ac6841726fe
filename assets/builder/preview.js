// The open step as the class will meet it. It follows her typing.

import { writtenOf } from "../classroom/draft.js";
import { askBuilder } from "../classroom/lecture.js";
import { el, listen } from "../player/dom.js";
import { tr } from "../player/language.js";
import { messageOf } from "../player/trouble.js";
import { StepSheet } from "./sheet.js";
import { viewOf } from "./views.js";

/** @import { DraftStep } from "../classroom/draft.js" */

const PAUSE_MILLISECONDS = 200;

const sheet = new StepSheet();
const fault = el("p", { id: "step-fault", class: "notice", role: "status", hidden: "" });
const answered = el("input", { id: "preview-answer", type: "checkbox", change: () => refresh() });
const head = el(
  "header",
  {},
  el("h2", {}, tr("Preview")),
  el("label", {}, answered, tr("With the answer")),
);
export const previewPane = el(
  "section",
  { id: "preview", tabindex: 0, "aria-label": tr("Preview") },
  head,
  fault,
  sheet.element,
);

/** @type {DraftStep | undefined} */
let shown;
let [timer, asking] = [0, new AbortController()];

/** @param {DraftStep | undefined} step */
export function preview(step) {
  const isOther = step?.id !== shown?.id;
  if (isOther) sheet.element.classList.add("waiting");
  shown = step;
  refresh(isOther ? 0 : PAUSE_MILLISECONDS);
}

function refresh(pause = 0) {
  clearTimeout(timer);
  asking.abort();
  asking = new AbortController();
  previewPane.ariaBusy = "true";
  timer = setTimeout(draw, pause, asking.signal);
}

/** @param {AbortSignal} signal */
async function draw(signal) {
  if (!shown) return;
  const step = writtenOf(shown);
  let said;
  try {
    const parts = [askBuilder("preview", { step }, signal), viewOf(step.link, answered.checked)];
    const [words, view] = await Promise.all(parts);
    if (signal.aborted) return;
    sheet.element.classList.remove("waiting");
    await sheet.show(step, words, view, answered.checked);
    said = words.fault;
  } catch (error) {
    said = messageOf(error);
  }
  if (signal.aborted) return;
  Object.assign(fault, { textContent: said, hidden: !said });
  previewPane.ariaBusy = "false";
}

listen("resize", () => previewPane.isConnected && sheet.cards.settle());
listen("restyle", () => previewPane.isConnected && sheet.cards.settle(true));
