// One question: its words and picture, her answer, hints, feedback and the worked solution.

import { judge } from "../classroom/judge.js";
import { el, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { prose } from "../player/prose.js";
import { FIELDS } from "./answering.js";

/** @import { Key } from "../classroom/judge.js" */
/** @import { OpenScene } from "../player/scene.js" */
/** @import { Illustration } from "./illustration.js" */
/** @import { Attempt } from "./progress.js" */
/**
 * As components/practice/encoding.py writes them. The texts are HTML.
 * @typedef {{key: string, levels: string[], names: string[], label: string, start: number}} Slider
 * @typedef {object} Question
 * @property {string} prompt
 * @property {Key} key
 * @property {string[]} hints
 * @property {string} solution
 * @property {string} link
 * @property {Record<string, Slider | undefined>} sliders of its "picture" and its "reveal"
 * @property {OpenScene["picture"]} picture
 */
/**
 * @typedef {object} Around
 * @property {string} title
 * @property {string} kicker
 * @property {boolean} hasLabs
 * @property {Illustration} illustration
 * @property {(attempt: Attempt, firstTry?: boolean) => void} changed told if a first try was right
 * @property {() => void} next
 * @property {() => void} another
 */

// A learning platform keeps only 4,096 characters.
const ANSWERS_KEPT = 8;

export class Sheet {
  feedback = el("div", { id: "feedback", role: "status", tabindex: -1 });
  hints = el("ol", { id: "hints", "aria-label": tr("Hints"), "aria-live": "polite" });
  solution = el("div", { id: "solution", hidden: "" });
  check = el("button", { id: "check", class: "primary", form: "answer" }, tr("Check"));
  hint = el("button", { id: "hint", click: () => this.giveHint() });
  giveUp = el("button", { id: "give-up", click: () => this.solve() }, tr("Show the solution"));

  /**
   * @param {Question} question
   * @param {Attempt} attempt
   * @param {Around} around
   */
  constructor(question, attempt, around) {
    const { illustration, title, kicker, next, another } = around;
    this.question = question;
    this.attempt = attempt;
    this.around = around;
    this.field = FIELDS[question.key.kind](question.key, illustration);
    this.title = el("h3", { id: "exercise-title", tabindex: -1 }, title);
    const prompt = Object.assign(prose("div", question.prompt), { id: "prompt" });
    const asked = el("div", { class: "asked" }, el("p", { class: "kicker" }, kicker), this.title);
    asked.append(prompt);
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.submit();
    };
    const form = el("form", { id: "answer", submit }, illustration.control, this.field.element);
    const work = el("div", { class: "work" }, form, this.hints, this.feedback, this.solution);
    const skip = el("button", { id: "skip", class: "link", click: next }, tr("Skip"));
    this.before = el("div", { class: "buttons" }, this.check, this.hint, this.giveUp, skip);
    this.after = el(
      "div",
      { class: "buttons" },
      el("button", { id: "next", class: "primary", click: next }, tr("Next question")),
      el("button", { id: "another", click: another }, tr("Another like it")),
      around.hasLabs
        ? el("a", { id: "to-lab", href: question.link }, tr("Open it in the lab"))
        : "",
    );
    const words = el("div", { class: "words", tabindex: 0 }, asked, work);
    const foot = el("footer", {}, this.before, this.after);
    const card = el("section", { id: "question", "aria-labelledby": this.title.id }, words, foot);
    this.element = el("div", { id: "exercise" }, card, illustration.element);
  }

  /** Once it is in the page. */
  start() {
    this.showPicture();
    this.showState();
    this.showVerdict();
  }

  submit() {
    const { answers, over } = this.attempt;
    if (over) return;
    const answer = this.field.read();
    if (typeof answer === "string") return this.say("", answer);
    const { right } = judge(this.question.key, answer);
    const changes = { answers: [...answers, answer].slice(-ANSWERS_KEPT), over: right };
    this.change(changes, answers.length ? undefined : right);
    this.conclude();
  }

  solve() {
    this.change({ over: true }, this.attempt.answers.length ? undefined : false);
    this.conclude();
  }

  giveHint() {
    if (this.attempt.hints >= this.question.hints.length) return;
    this.change({ hints: this.attempt.hints + 1 });
    this.hints.scrollIntoView({ block: "nearest" });
  }

  /** @type {(changes: Partial<Attempt>, firstTry?: boolean) => void} */
  change(changes, firstTry) {
    this.attempt = { ...this.attempt, ...changes };
    this.around.changed(this.attempt, firstTry);
    this.showState();
  }

  conclude() {
    this.showVerdict();
    if (!this.attempt.over) return;
    this.showPicture();
    this.solution.scrollIntoView({ block: "nearest" });
    // The button that had the focus has gone.
    this.feedback.focus();
  }

  showPicture() {
    const [{ answers, over }, { key }] = [this.attempt, this.question];
    const gaveUp = over && !judge(key, answers.at(-1) ?? Number.NaN).right;
    const place = gaveUp ? key.options.indexOf(key.answer) : answers.at(-1);
    this.around.illustration.show(this.question, over, key.kind === "place" ? place : undefined);
  }

  showState() {
    const [{ hints, over }, given] = [this.attempt, this.question.hints];
    const fresh = given.slice(this.hints.childElementCount, hints);
    this.hints.append(...fresh.map((html) => prose("li", html)));
    setText(this.hint, hints ? tr("Another hint") : tr("Hint"));
    this.hint.ariaDisabled = String(hints >= given.length);
    this.field.mark(this.attempt);
    this.before.hidden = this.hints.hidden = over;
    this.after.hidden = this.solution.hidden = !over;
    if (!over) return;
    const worked = prose("div", this.question.solution);
    const { answers } = this.attempt;
    const atFirstTry = answers.length === 1 && judge(this.question.key, answers[0]).right;
    const note = atFirstTry
      ? ""
      : el("p", { class: "hint" }, tr("One like it will come back later."));
    this.solution.replaceChildren(el("h4", {}, tr("Worked solution")), worked, note);
  }

  showVerdict() {
    const [{ answers, over }, { key }] = [this.attempt, this.question];
    const { right, feedback } = judge(key, answers.at(-1) ?? Number.NaN);
    if (right) this.say("right", tr("Right."), feedback);
    else if (over) this.say("", tr("The answer:"), `<p>${key.answer} ${key.unit}</p>`);
    else if (answers.length)
      this.say("wrong", tr("Not quite."), feedback || `<p>${tr("Try again.")}</p>`);
    if (!over && answers.length) this.feedback.scrollIntoView({ block: "nearest" });
  }

  /** @type {(tone: string, verdict: string, html?: string) => void} */
  say(tone, verdict, html = "") {
    this.feedback.className = tone;
    this.feedback.replaceChildren(el("strong", {}, verdict), " ", prose("div", html));
    if (!tone && !html) this.feedback.scrollIntoView({ block: "nearest" });
  }
}
