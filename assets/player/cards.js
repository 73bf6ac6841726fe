// A picture's cards and readouts, in whatever element holds them.
import { FigureView } from "../figures/figure.js";
import { all, el, fromTree, setText } from "./dom.js";

/** @import { Figure, Panel, ReadoutJson } from "./scene.js" */
/** @typedef {Figure | Panel} Card */

class PanelView {
  signature = "";

  /** @param {Panel} card */
  constructor(card) {
    this.title = el("h2");
    this.body = el("div", { id: card.id, class: "body", tabindex: 0 });
    const header = el("header", {}, this.title);
    this.element = el("section", { class: "card panel" }, header, this.body);
  }

  /** @param {Panel} card */
  show(card) {
    setText(this.title, card.title);
    const signature = JSON.stringify(card.body);
    if (signature !== this.signature) {
      const buttons = () => all("button", this.body);
      const focused = buttons().findIndex((button) => button.matches(":focus"));
      this.body.replaceChildren(...card.body.map(fromTree));
      if (focused >= 0) (buttons()[focused] ?? this.body).focus();
    }
    this.signature = signature;
    return true;
  }

  settle() {}

  remove() {}
}

/** @param {Card} card */
const name = (card) => `${"traces" in card ? "figure" : "panel"} ${card.id}`;

export class Cards {
  /** @type {Map<string, FigureView | PanelView>} */
  views = new Map();
  arrangement = "";

  /**
   * @param {HTMLElement} holder
   * @param {Node[]} others what it holds after the columns
   */
  constructor(holder, ...others) {
    this.holder = holder;
    this.others = others;
  }

  /**
   * Gives each card to its view. False unless all could show theirs at once, where they stood.
   * @param {Card[][]} columns
   * @param {boolean} gliding see `FigureView.show`
   */
  show(columns, gliding = false) {
    const before = this.arrangement;
    this.arrangement = JSON.stringify(columns.map((cards) => [cards[0].width, cards.map(name)]));
    if (this.arrangement !== before) this.arrange(columns);
    // A card's name says which kind of view it has.
    const shown = columns
      .flat()
      .map((card) => this.views.get(name(card))?.show(/** @type {any} */ (card), gliding));
    return shown.every(Boolean) && this.arrangement === before;
  }

  /** @param {Card[][]} columns */
  arrange(columns) {
    const before = this.views;
    this.views = new Map();
    /** @param {Card} card */
    const element = (card) => {
      const view =
        before.get(name(card)) ?? ("traces" in card ? new FigureView(card) : new PanelView(card));
      this.views.set(name(card), view);
      return view.element;
    };
    /** @param {Card[]} cards */
    const column = (cards) =>
      el("div", { class: "column", style: `--width:${cards[0].width}` }, ...cards.map(element));
    this.holder.replaceChildren(...columns.map(column), ...this.others);
    for (const [key, view] of before) if (!this.views.has(key)) view.remove();
  }

  /** Has Plotly draw what is only previewed, or everything if `force`. */
  settle(force = false) {
    return Promise.all([...this.views.values()].map((view) => view.settle(force)));
  }

  clear() {
    for (const view of this.views.values()) view.remove();
    this.views = new Map();
    this.arrangement = "";
    this.holder.replaceChildren();
  }
}

/** @type {(row: HTMLElement, readouts: ReadoutJson[]) => void} */
export function showReadouts(row, readouts) {
  const signature = JSON.stringify(readouts.map(({ id, label, colour }) => [id, label, colour]));
  if (row.dataset.signature !== signature) {
    row.dataset.signature = signature;
    /** @param {ReadoutJson} readout */
    const readout = ({ id, label, colour }) =>
      el(
        "div",
        { class: "readout", style: `--colour:${colour}` },
        el("span", { id, class: "value" }),
        el("span", { class: "name" }, label),
        el("span", { class: "hint" }),
      );
    row.replaceChildren(...readouts.map(readout));
  }
  readouts.forEach(({ value, hint }, i) => {
    setText(row.children[i].children[0], value);
    setText(row.children[i].children[2], hint);
  });
}
