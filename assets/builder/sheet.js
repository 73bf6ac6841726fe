// A step that holds still, for the preview and for paper.
import { FigureView, plotlyLoaded } from "../figures/figure.js";
import { Cards, showReadouts } from "../player/cards.js";
import { all, el } from "../player/dom.js";
import { fillIn, prose } from "../player/prose.js";

/** @import { Written } from "../classroom/draft.js" */
/** @import { View } from "./views.js" */
/**
 * A step's texts as HTML, from components/builder/routes.py.
 * @typedef {{text: string, question: string, answer: string, choices: string[], why: string[],
 *   fault: string}} Words
 */

export class StepSheet {
  words = el("div", { class: "words" });
  stage = el("div", { class: "stage" });
  readouts = el("div", { class: "readouts" });
  asked = el("div", { class: "words" });
  cards = new Cards(this.stage);
  element = el(
    "article",
    { class: "step-sheet" },
    this.words,
    this.stage,
    this.readouts,
    this.asked,
  );

  /**
   * @param {Written} step
   * @param {Words} words
   * @param {View} view
   * @param {boolean} answered
   */
  async show(step, words, { picture, controls }, answered) {
    /** @param {{id: string}} part */
    const isOpen = ({ id }) => !step.slide && (answered || !step.conceal.includes(id));
    /** @type {(html: string, at: number) => Node} */
    const choice = (html, at) => {
      const isRight = answered && step.correct === step.choices[at];
      const why = answered && words.why[at] ? prose("div", words.why[at], "hint") : "";
      return el("li", { class: isRight ? "correct" : "" }, prose("span", html), why);
    };
    this.words.replaceChildren(el("h3", {}, step.title), prose("div", words.text));
    this.asked.replaceChildren(
      prose("div", words.question, "question"),
      words.choices.length ? el("ol", { type: "A" }, ...words.choices.map(choice)) : "",
      answered ? prose("div", words.answer, "answer") : "",
    );
    /** @param {string} name */
    const shownAs = (name) =>
      picture.readouts.find(({ id }) => id === name)?.value ?? controls[name]?.value ?? "?";
    for (const part of [this.words, this.asked]) fillIn(part, shownAs);

    const readouts = picture.readouts.map((it) => (isOpen(it) ? it : { ...it, value: "?" }));
    showReadouts(this.readouts, step.slide ? [] : readouts);
    this.cards.show(picture.columns.map((it) => it.filter(isOpen)).filter((it) => it.length));
    for (const view of this.cards.views.values()) {
      if (view instanceof FigureView) view.settings = { ...view.settings, isWithheld: () => true };
    }
    for (const button of all("button, .save", this.stage)) button.inert = true;
    await plotlyLoaded;
    if (this.element.isConnected) await this.cards.settle();
  }
}
