// A question's picture, and the slider over its frames, which a press on a figure also moves.
import { nearestRung } from "../controls/ladder.js";
import { FigureView, plotlyLoaded } from "../figures/figure.js";
import { Cards, showReadouts } from "../player/cards.js";
import { all, el, listen, setText } from "../player/dom.js";

/** @import { LAB_SETTINGS } from "../figures/pointer.js" */
/** @import { Question, Slider } from "./sheet.js" */

const REST_MILLISECONDS = 140;

const nextFrame = () => new Promise((resume) => requestAnimationFrame(resume));
const nextTask = () => new Promise((resume) => setTimeout(resume));

export class Illustration {
  stage = el("div", { class: "stage" });
  readouts = el("div", { class: "readouts" });
  element = el("div", { id: "illustration" }, this.stage, this.readouts);
  cards = new Cards(this.stage);
  label = el("label", { for: "place" });
  level = el("strong", { "aria-hidden": "true" });
  /** @type {HTMLInputElement} */
  range = el("input", { id: "place", type: "range", input: () => this.move(this.place) });
  control = el("div", { class: "placing" }, this.label, this.level, this.range);
  /** @type {{question: Question, part: string, slider: Slider} | undefined} */
  shown;
  rest = 0;

  /** @type {typeof LAB_SETTINGS} */
  settings = {
    nearest: (_key, value, toPixel) => this.ladder[nearestRung(this.ladder, value, toPixel)],
    current: () => String(this.ladder[this.place]),
    hold() {},
    isWithheld: (key) => Boolean(key) && key !== this.shown?.slider.key,
    set: (changes) =>
      this.move(nearestRung(this.ladder, Number(changes[this.shown?.slider.key ?? ""]))),
  };

  /** @param {(drawing: Promise<unknown>) => void} wait told of each drawing that is under way */
  constructor(wait) {
    this.wait = wait;
    listen("resize", () => this.settleAtRest());
    listen("restyle", () => this.settle(true));
    plotlyLoaded.then(() => this.settle());
  }

  get place() {
    return this.range.valueAsNumber;
  }

  get figures() {
    return [...this.cards.views.values()].filter((view) => view instanceof FigureView);
  }

  get ladder() {
    return this.shown?.slider.levels.map(Number) ?? [];
  }

  /**
   * @param {Question} question
   * @param {boolean} over whether it has been answered
   * @param {number} [place] by default, where its slider starts
   */
  show(question, over, place) {
    const part = over && question.sliders.reveal ? "reveal" : "picture";
    const slider = question.sliders[part];
    if (question !== this.shown?.question) this.cards.clear();
    this.shown = slider && { question, part, slider };
    this.element.hidden = !slider;
    this.control.hidden = !slider || slider.levels.length < 2;
    if (!slider) return;
    setText(this.label, slider.label);
    this.range.max = String(slider.levels.length - 1);
    this.paint(place ?? slider.start);
    for (const view of this.figures) view.sketch();
    this.settle();
  }

  /** @param {number} place */
  move(place) {
    if (this.paint(place)) this.settleAtRest();
    else this.settle();
  }

  /**
   * False if only Plotly can show it.
   * @param {number} place
   */
  paint(place) {
    if (!this.shown) return true;
    const { question, part, slider } = this.shown;
    this.range.value = String(place);
    const { columns, readouts } = question.picture(`${part} ${slider.levels[this.place]}`);
    const previewed = this.cards.show(columns);
    for (const view of this.figures) view.settings = this.settings;
    // A panel's buttons set a lab's settings, and there is no lab here.
    for (const button of all(".panel button", this.stage)) button.toggleAttribute("disabled", true);
    showReadouts(this.readouts, readouts);
    const name = slider.names[this.place];
    setText(this.level, name);
    const spoken = [name, ...readouts.map(({ label, value }) => `${label}: ${value}`)];
    this.range.ariaValueText = spoken.join(". ");
    return previewed;
  }

  settleAtRest() {
    clearTimeout(this.rest);
    this.rest = setTimeout(() => this.settle(), REST_MILLISECONDS);
  }

  /** After the next paint, so that the words and the sketch do not wait for Plotly. */
  settle(force = false) {
    clearTimeout(this.rest);
    const painted = nextFrame().then(nextFrame).then(nextTask);
    this.wait(painted.then(() => (this.stage.isConnected ? this.cards.settle(force) : [])));
  }
}
