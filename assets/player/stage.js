// Shows the player's picture: cards, readouts, caption and a study's progress.

import { FigureView, plotlyLoaded } from "../figures/figure.js";
import { all, announce, byId, el, fromTree, listen, setText } from "./dom.js";
import { notify } from "./notices.js";
import { state } from "./player.js";

/** @import { Scene } from "./plan.js" */
/** @import { Figure, Panel, Picture, ReadoutJson } from "./scene.js" */
/** @typedef {Figure | Panel} Card */

// Long enough that a run of key presses is previewed without a full redraw between them.
const REST_MILLISECONDS = 140;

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

const progressBar = el("progress", { "aria-label": "Progress of the study" });
const progressText = el("span");
const progress = el("aside", { id: "progress", hidden: "" }, progressText, progressBar);
/** @type {Map<string, FigureView | PanelView>} */
let views = new Map();
let arrangement = "";
/** @type {{picture: Picture, scene: Scene} | null} */
let shown = null;
/** @type {number | null} */
let frame = null;
let rest = 0;
let unsettled = false;
let restyled = false;
let drawing = 0;

/**
 * Gives each card to its view, and returns whether each could show it at once.
 * @param {Card[][]} columns
 */
function arrange(columns) {
  /** @param {Card} card */
  const name = (card) => `${"traces" in card ? "figure" : "panel"} ${card.id}`;
  const wanted = JSON.stringify(columns.map((cards) => [cards[0].width, cards.map(name)]));
  if (wanted !== arrangement) {
    arrangement = wanted;
    const before = views;
    views = new Map();
    /** @param {Card[]} cards */
    const stack = (cards) =>
      cards.map((card) => {
        const view =
          before.get(name(card)) ?? ("traces" in card ? new FigureView(card) : new PanelView(card));
        views.set(name(card), view);
        return view.element;
      });
    /** @param {Card[]} cards */
    const column = (cards) =>
      el("div", { class: "column", style: `--width:${cards[0].width}` }, ...stack(cards));
    byId("stage").replaceChildren(...columns.map(column), progress);
    for (const [key, view] of before) if (!views.has(key)) view.remove();
  }
  // A card's name says which kind of view it has.
  return columns.flat().map((card) => views.get(name(card))?.show(/** @type {any} */ (card)));
}

/** @param {ReadoutJson[]} readouts */
function showReadouts(readouts) {
  const row = byId("readouts");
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

/** @param {Scene} scene */
function showProgress({ study, stopped }) {
  document.body.toggleAttribute("data-unfinished", Boolean(study));
  progress.hidden = !study;
  if (!study) return;
  Object.assign(progressBar, { max: study.total, value: study.done });
  setText(progressText, `${stopped ? "Stopped" : "Working"}: ${study.done} of ${study.total}`);
}

function show() {
  frame = null;
  const { picture, scene } = state;
  if (!picture || !scene) return report();
  if (picture !== shown?.picture) {
    const before = arrangement;
    // A scene that arrives at rest is drawn in full. One frame after another is previewed.
    const moving = state.held || (shown && shown.scene === scene);
    const previewed = arrange(picture.columns).every(Boolean);
    shown = { picture, scene };
    showReadouts(picture.readouts);
    setText(byId("caption"), picture.caption);
    notify("picture", picture.notices);
    unsettled = true;
    announce("shown", picture);
    if (!moving || !previewed || before !== arrangement) settle();
  }
  showProgress(scene);
  settleAtRest();
}

function settleAtRest() {
  clearTimeout(rest);
  if (unsettled && !state.held) rest = setTimeout(settle, REST_MILLISECONDS);
  report();
}

async function settle() {
  clearTimeout(rest);
  const force = restyled;
  unsettled = restyled = false;
  drawing++;
  await Promise.all([...views.values()].map((view) => view.settle(force)));
  drawing--;
  report();
}

/** Says whether the page is at rest, for assistive technology and for tests. */
function report() {
  const mounted = document.body.dataset.rail === state.page.name;
  const drawn = window.Plotly && !unsettled && !drawing && frame === null;
  const busy = state.busy || !drawn || !mounted;
  const wasBusy = document.body.dataset.state === "busy";
  document.body.dataset.state = busy ? "busy" : "ready";
  if (wasBusy && !busy) announce("rest");
  byId("stage").setAttribute("aria-busy", String(busy));
}

export function clearStage() {
  for (const view of views.values()) view.remove();
  views = new Map();
  arrangement = "";
  shown = null;
  byId("stage").replaceChildren();
  byId("caption").replaceChildren();
  showReadouts([]);
}

export function startStage() {
  const redraw = () => {
    unsettled = true;
    settleAtRest();
  };
  const showSoon = () => {
    frame ??= requestAnimationFrame(show);
    report();
  };
  listen("picture", showSoon);
  listen("busy", report);
  listen("resize", redraw);
  listen("restyle", () => {
    restyled = true;
    redraw();
  });
  showSoon();
  plotlyLoaded.then(settle);
}
