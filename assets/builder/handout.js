// The lecture on paper. It is laid out at a sheet's width, so that printing moves no figure.

import { askBuilder } from "../classroom/lecture.js";
import { restyle } from "../figures/theme.js";
import { el, listen } from "../player/dom.js";
import { tr } from "../player/language.js";
import { messageOf } from "../player/trouble.js";
import { StepSheet } from "./sheet.js";
import { viewOf } from "./views.js";

/** @import { Lecture } from "../classroom/draft.js" */

/** @type {StepSheet[]} */
let sheets = [];

/** Paper is white, whatever the screen's theme. */
function onPaper(on = true) {
  for (const { cards } of sheets) cards.clear();
  sheets = [];
  if (document.documentElement.classList.contains("on-paper") === on) return;
  document.documentElement.classList.toggle("on-paper", on);
  restyle();
}

/** @type {(lecture: Lecture, holder: HTMLElement, back: () => void) => void} */
export function showHandout(lecture, holder, back) {
  const paper = el("div", { id: "handout" });
  const status = el("span", { id: "handout-status", role: "status", class: "hint" });
  const start = el("button", { id: "print", class: "primary", click: () => print() }, tr("Print"));
  const answers = el("input", { id: "with-answers", type: "checkbox", change: fill });
  const leave = () => {
    onPaper(false);
    back();
  };

  async function fill() {
    onPaper();
    const [own, answered] = [sheets, answers.checked];
    start.disabled = true;
    paper.replaceChildren(el("h2", {}, lecture.title), el("p", {}, lecture.summary));
    for (const [at, step] of lecture.step.entries()) {
      status.replaceChildren(
        tr("Drawing step {step} of {steps}…", { step: at + 1, steps: lecture.step.length }),
      );
      try {
        const parts = [askBuilder("preview", { step }), viewOf(step.link, answered)];
        const [words, view] = await Promise.all(parts);
        if (own !== sheets) return;
        const sheet = new StepSheet();
        own.push(sheet);
        paper.append(sheet.element);
        await sheet.show({ ...step, title: `${at + 1}. ${step.title}` }, words, view, answered);
      } catch (error) {
        if (own === sheets)
          status.replaceChildren(
            tr("Step {step}: {fault}", { step: at + 1, fault: messageOf(error) }),
          );
        return;
      }
      if (own !== sheets) return;
    }
    status.replaceChildren(tr("Ready to print."));
    start.disabled = false;
  }

  const close = el("button", { id: "close-handout", click: leave }, tr("Back to the builder"));
  const tick = el("label", {}, answers, tr("With answers"));
  holder.replaceChildren(el("div", { id: "handout-bar" }, close, tick, start, status), paper);
  fill();
}

listen("page", () => onPaper(false));
listen("restyle", () => sheets.map(({ cards }) => cards.settle(true)));
listen("resize", () => sheets.map(({ cards }) => cards.settle()));
