// The fields of one step.

import { tickBox } from "../player/dialog.js";
import { all, el } from "../player/dom.js";
import { tr } from "../player/language.js";

/** @import { Written } from "../classroom/draft.js" */
/** @import { View } from "./views.js" */
/** @typedef {(changes: Partial<Written>, field?: string) => void} Change */

const PICTURE = /\]\((data:image\/[^)\s]+)\)/g;
const MARKDOWN = tr("*Italic*, **bold**, and formulas between dollar signs, such as $\\hat f(x)$.");
/** @type {string[]} A picture's long address would bury the words around it. */
const pictures = [];

/** @param {string} text */
const folded = (text) =>
  text.replace(PICTURE, (_, address) => {
    if (!pictures.includes(address)) pictures.push(address);
    return `](picture:${pictures.indexOf(address) + 1})`;
  });

/** @param {string} text */
const unfolded = (text) =>
  text.replace(/\]\(picture:(\d+)\)/g, (whole, number) =>
    pictures[number - 1] ? `](${pictures[number - 1]})` : whole,
  );

/** @type {(label: string, box: Node) => HTMLElement} */
export const field = (label, box) => el("label", { class: "field" }, label, box);

/** @type {(attributes: Parameters<typeof el>[1]) => HTMLInputElement} */
export const textBox = (attributes) =>
  el("input", { inputmode: "text", autocomplete: "off", ...attributes });

export class StepForm {
  rows = el("ol", { id: "edit-choices" });
  lists = el("div", { class: "lists" }, el("p", { class: "hint" }, tr("Working out this view…")));

  /** @type {HTMLTextAreaElement | undefined} Where a quoted number goes. */
  lastBox;

  /**
   * @param {Written} step
   * @param {Change} change
   */
  constructor(step, change) {
    this.step = step;
    this.change = change;
    /** @type {(key: "text" | "question" | "answer", rows: number) => HTMLTextAreaElement} */
    const box = (key, rows) => {
      const input = () => change({ [key]: unfolded(made.value) }, key);
      const focus = () => (this.lastBox = made);
      /** @type {HTMLTextAreaElement} */
      const made = el("textarea", { id: `edit-${key}`, rows, input, focus });
      return Object.assign(made, { value: folded(step[key]) });
    };
    const input = () => change({ title: title.value }, "title");
    const title = textBox({ id: "edit-title", value: step.title, input });
    this.lastBox = box("text", 4);
    this.rows.append(...step.choices.map((text, at) => this.row(text, step.why[at])));
    const more = () => {
      const count = this.rows.childElementCount ? 1 : 2;
      const added = Array.from({ length: count }, () => this.row(""));
      this.rows.append(...added);
      all(".choice", added[0])[0].focus();
    };
    const poll = () => {
      for (const radio of this.rows.querySelectorAll("input")) radio.checked = false;
      this.readChoices();
    };
    const slide = el("input", { id: "edit-slide", type: "checkbox" });
    slide.checked = step.slide;
    slide.addEventListener("change", () => change({ slide: slide.checked }));
    this.element = el(
      "div",
      { id: "step-form" },
      field(tr("Title"), title),
      field(tr("Text"), this.lastBox),
      el("p", { class: "hint" }, MARKDOWN),
      field(tr("Question"), box("question", 2)),
      this.rows,
      el(
        "div",
        { class: "buttons" },
        el("button", { id: "add-choice", click: more }, tr("Add a choice")),
        el(
          "button",
          { id: "no-right-choice", class: "link", click: poll },
          tr("None is right: a poll"),
        ),
      ),
      field(tr("Answer, shown when you reveal it"), box("answer", 3)),
      this.lists,
      el("label", {}, slide, tr("Show only the words, with the lab out of sight")),
    );
  }

  /** @type {(text: string, why?: string) => HTMLElement} */
  row(text, why = "") {
    const input = () => this.readChoices("choices");
    const change = () => this.readChoices();
    const label = tr("This choice is the right one");
    const right = el("input", { type: "radio", name: "right", "aria-label": label, change });
    right.title = label;
    right.checked = Boolean(text) && text === this.step.correct;
    const remove = () => {
      row.remove();
      change();
    };
    /** @type {(name: string, label: string, value: string) => Node} */
    const box = (name, label, value) =>
      Object.assign(
        el("textarea", { class: name, rows: 1, "aria-label": label, placeholder: label, input }),
        { value },
      );
    const row = el(
      "li",
      {},
      right,
      box("choice", tr("A choice"), text),
      el("button", { "aria-label": tr("Remove this choice"), click: remove }, "✕"),
      box("why", tr("Why it is right or wrong (optional)"), why),
    );
    return row;
  }

  /** @param {string} [field] */
  readChoices(field) {
    const read = all("li", this.rows).map((row) => {
      const [text, why] = [...row.querySelectorAll("textarea")].map(({ value }) => value);
      return { text, why, right: row.querySelector(":checked") };
    });
    const rows = read.filter(({ text }) => text.trim());
    const why = rows.some((row) => row.why) ? rows.map((row) => row.why) : [];
    const correct = rows.find(({ right }) => right)?.text ?? "";
    this.change({ choices: rows.map(({ text }) => text), correct, why }, field);
  }

  /** @param {string} name */
  quote(name) {
    const box = /** @type {HTMLTextAreaElement} */ (this.lastBox);
    box.setRangeText(`{{${name}}}`, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input"));
    box.focus();
  }

  /** @param {View} view what there is to quote, to cover and to change */
  offer({ page, controls, picture }) {
    const readouts = picture.readouts.map(({ id, label }) => [id, label]);
    const cards = picture.columns.flat().map(({ id, title }) => [id, title]);
    const settings = Object.entries(page.settings ?? {})
      .filter(([key, { kind }]) => kind !== "none" && controls[key] && !controls[key].hidden)
      .filter(([key, { keptIn }]) => keptIn === "query" && key !== "hide")
      .map(([key, { label }]) => [key, label]);
    /** @type {(label: string, named: string[][]) => Node} */
    const group = (label, named) =>
      el("optgroup", { label }, ...named.map(([value, name]) => el("option", { value }, name)));
    const pick = () => {
      this.quote(menu.value);
      menu.value = "";
    };
    const menu = el(
      "select",
      { id: "quote", change: pick },
      el("option", { value: "" }, tr("Pick one…")),
      group(tr("Readouts"), readouts),
      group(tr("Settings"), settings),
    );
    this.lists.replaceChildren(
      field(tr("Quote a number at the cursor. It follows the picture"), menu),
      this.ticks("conceal", tr("Cover until the answer is revealed"), [...readouts, ...cards]),
      this.ticks("controls", tr("Controls that you ask the class to change"), settings),
    );
  }

  /** @type {(key: "conceal" | "controls", legend: string, named: string[][]) => Node} */
  ticks(key, legend, named) {
    // The order is kept, as the arrow keys move the first slider.
    const ticked = new Set(this.step[key]);
    const absent = [...ticked].filter((id) => !named.some(([value]) => value === id));
    const boxes = [...named, ...absent.map((id) => [id, id])].map(([id, name]) =>
      tickBox(key, id, ticked.has(id), name),
    );
    /** @param {{target: HTMLInputElement}} event */
    const change = ({ target }) => {
      ticked[target.checked ? "add" : "delete"](target.value);
      this.change({ [key]: [...ticked] });
    };
    return el("fieldset", { change }, el("legend", {}, legend), ...boxes);
  }
}
