// One question after another, from a week, a topic or a mixed revision.

import { all, announce, el, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { messageOf } from "../player/trouble.js";
import { countsOf, dot, STANDINGS } from "./contents.js";
import { nextExercise, opened, standing, tried } from "./progress.js";
import { Sheet } from "./sheet.js";

/** @import { Desk, Exercise } from "./page.js" */
/** @import { Attempt } from "./progress.js" */

const MOST_DOTS = 24;

export class Round {
  dots = el("div", { class: "dots", role: "group", "aria-label": tr("Exercises") });
  count = el("span", { id: "standing" });
  body = el("div", { id: "round" });
  /** @type {Attempt | undefined} */
  attempt;

  /**
   * @param {Desk} desk
   * @param {string} title
   * @param {Exercise[]} exercises
   */
  constructor(desk, title, exercises) {
    this.desk = desk;
    this.exercises = exercises;
    this.ids = exercises.map(({ id }) => id);
    const back = el(
      "a",
      { href: "./practice" },
      desk.course.saved?.week ? tr("Contents") : tr("All weeks"),
    );
    const head = el("header", {}, back, el("h2", {}, title), this.dots, this.count);
    this.element = el("div", { class: "round" }, head, this.body);
  }

  /** Goes on from where she stopped, if that was among these exercises. */
  start() {
    const { open } = this.desk.store.progress;
    const known = open && this.ids.includes(open.exercise);
    if (known && open.variant < this.desk.supply.count(open.exercise)) this.show(open);
    else this.ask(this.upcoming);
  }

  get upcoming() {
    return nextExercise(this.desk.store.progress, this.ids, this.attempt?.exercise);
  }

  /** @param {string} exercise */
  ask(exercise) {
    const variant = this.desk.supply.draw(exercise, this.attempt?.variant);
    const attempt = { exercise, variant, answers: [], hints: 0, over: false };
    this.desk.store.update((progress) => opened(progress, attempt));
    this.show(attempt);
  }

  /** @param {Attempt} attempt */
  show(attempt) {
    this.attempt = attempt;
    this.showStanding();
    this.body.inert = true;
    const isWanted = () => this.attempt === attempt && this.element.isConnected;
    const shown = this.desk.supply.take(attempt.exercise, attempt.variant).then(
      (question) => isWanted() && this.present(question, attempt),
      (error) => isWanted() && this.apologise(error, attempt),
    );
    this.desk.wait(shown);
  }

  /** @type {(question: import("./sheet.js").Question, attempt: Attempt) => void} */
  present(question, attempt) {
    const { course, store, supply, illustration } = this.desk;
    const { id, title, skill } = this.exercises[this.ids.indexOf(attempt.exercise)];
    const isBack = standing(store.progress, id) === "missed" && !attempt.answers.length;
    const sheet = new Sheet(question, attempt, {
      title,
      kicker:
        isBack && !attempt.over ? tr("{skill} · You missed this one before", { skill }) : skill,
      hasLabs: !course.saved,
      illustration,
      next: () => this.ask(this.upcoming),
      another: () => this.ask(id),
      changed: (open, firstTry) => {
        store.update((before) => ({
          ...(firstTry === undefined ? before : tried(before, id, firstTry)),
          open,
        }));
        this.showStanding();
        if (open.over || open.answers.length) supply.prefetch(id, open.variant);
      },
    });
    this.fill(sheet.element, sheet.title);
    sheet.element.dataset.question = `${id}/${attempt.variant}`;
    sheet.start();
    announce("exercise");
    supply.prefetch(this.upcoming, attempt.variant);
  }

  /** @type {(error: unknown, attempt: Attempt) => void} */
  apologise(error, attempt) {
    const again = el(
      "button",
      { class: "primary", click: () => this.show(attempt) },
      tr("Try again"),
    );
    const skip = el("button", { click: () => this.ask(this.upcoming) }, tr("Skip"));
    const said = el(
      "p",
      { role: "alert" },
      tr("The question did not arrive. {error}", { error: messageOf(error) }),
    );
    const buttons = el("div", { class: "buttons" }, again, skip);
    this.fill(el("div", { id: "no-question" }, said, buttons), again);
  }

  /** @type {(element: HTMLElement, focused: HTMLElement) => void} */
  fill(element, focused) {
    this.body.replaceChildren(element);
    this.body.inert = false;
    focused.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  showStanding() {
    const { progress } = this.desk.store;
    setText(this.count, countsOf(progress, this.ids));
    if (this.ids.length > MOST_DOTS) return;
    if (!this.dots.childElementCount) {
      this.dots.append(...this.ids.map((id) => el("button", { click: () => this.ask(id) })));
    }
    for (const [at, button] of all("button", this.dots).entries()) {
      const { id, title } = this.exercises[at];
      button.title = button.ariaLabel = `${title}: ${STANDINGS[standing(progress, id)]}`;
      button.ariaCurrent = id === this.attempt?.exercise ? "step" : null;
      button.replaceChildren(dot(progress, id));
    }
  }
}
