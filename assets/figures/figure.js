// One figure. A canvas previews it while a slider moves or Plotly loads; then Plotly draws it.
import { announce, byId, el, setText } from "../player/dom.js";
import { followPointer } from "./pointer.js";
import { blank, paint, plannedScales, scaleOf, unescaped } from "./preview.js";
import { fontFamily, pageScale, themed, themedCopy } from "./theme.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };
const KEY_SIZE = [22, 14];
const byFinger = matchMedia("(pointer: coarse)");
let webgl;

export const plotlyLoaded = new Promise((resolve) => {
  if (window.Plotly) resolve();
  else byId("plotly-script").addEventListener("load", resolve);
});

function drawable(card) {
  if (!card.withoutWebgl) return card;
  webgl ??= Boolean(el("canvas").getContext("webgl"));
  return webgl ? card : { ...card.withoutWebgl, id: card.id };
}

const isFlat = ({ traces }) => traces.every(({ type }) => type === "scatter");

function keyEntry(trace) {
  const canvas = el("canvas", { "aria-hidden": "true" });
  const [width, height] = KEY_SIZE.map((side) => side * pageScale());
  const whole = (length) => ({ start: 0, length, toPixel: (share) => share * length });
  let sample = { x: [0, 1], y: [0.5, 0.5] };
  if (trace.fill) sample = { x: [0.1, 0.9, 0.9, 0.1], y: [0.1, 0.1, 0.9, 0.9] };
  if (trace.mode === "markers") {
    const size = Math.min(trace.marker.size, 10 * pageScale());
    sample = { x: [0.65], y: [0.5], marker: { ...trace.marker, size } };
  }
  paint(blank(canvas, width, height), [{ ...trace, ...sample }], whole(width), whole(height));
  return el("span", {}, canvas, unescaped(trace.name));
}

export class FigureView {
  drawn = null; // the card that Plotly now holds

  constructor(card) {
    this.title = el("h2");
    this.header = el("header", {}, this.title);
    this.key = el("div", { class: "key" });
    this.plot = el("div");
    this.canvas = el("canvas");
    this.graph = el("div", { id: card.id, class: "graph", role: "img" }, this.plot, this.canvas);
    this.element = el("section", { class: "card figure" }, this.header, this.key, this.graph);
    followPointer(this);
    this.resizes = new ResizeObserver(() => {
      if (this.drawn && this.size() !== this.drawnSize) announce("resize");
    });
    this.resizes.observe(this.graph);
    announce("figure", this);
  }

  size() {
    return `${this.graph.clientWidth}x${this.graph.clientHeight}`;
  }

  scales() {
    const { xaxis, yaxis } = this.plot._fullLayout;
    return { x: scaleOf(xaxis), y: scaleOf(yaxis) };
  }

  /** Shows the card at once if the canvas can. False if only Plotly can. */
  show(given) {
    const card = drawable(given);
    if (given === this.given) return true;
    const unchanged = this.card?.traces.every((trace, i) => trace === card.traces[i]);
    const same = unchanged && this.card.traces.length === card.traces.length;
    Object.assign(this, { given, card });
    setText(this.title, card.title);
    this.graph.setAttribute("aria-label", card.alt);
    this.graph.classList.toggle("points", card.pointers.length > 0);
    this.graph.classList.toggle(
      "drags",
      card.pointers.some((pointer) => pointer.drags),
    );
    this.showKey();
    if (!this.drawn?.layout.xaxis || !isFlat(card)) return false;
    if (!same) this.preview(this.plot._fullLayout, this.scales());
    return true;
  }

  preview({ width, height }, { x, y }) {
    paint(blank(this.canvas, width, height), this.card.traces.map(themed), x, y);
    this.graph.classList.add("previewing");
  }

  showKey() {
    const entries = this.card.traces.filter((trace) => trace.showlegend).map(themed);
    const signature = JSON.stringify(entries.map((t) => [t.name, t.line, t.marker, t.fillcolor]));
    if (signature === this.keySignature) return;
    this.keySignature = signature;
    this.key.replaceChildren(...entries.map(keyEntry));
  }

  figure() {
    const { traces, pointers } = this.card;
    const layout = themedCopy(this.card.layout);
    layout.font = { ...layout.font, family: fontFamily };
    // Zoom survives until the axes themselves change.
    layout.uirevision = JSON.stringify([layout.xaxis?.range, layout.yaxis?.range]);
    Object.assign(layout, { width: this.graph.clientWidth, height: this.graph.clientHeight });
    // A finger must be able to scroll past a figure, and a drag must not also zoom.
    if (layout.xaxis && (byFinger.matches || pointers.some(({ drags }) => drags))) {
      layout.dragmode = false;
    }
    return { data: traces.map((trace) => themedCopy(trace)), layout };
  }

  async settle(force = false) {
    if (this.drawn === this.card && this.size() === this.drawnSize && !force) return;
    this.showKey();
    const { card } = this;
    if (!window.Plotly) {
      const { layout } = this.figure();
      if (isFlat(card)) this.preview(layout, plannedScales(layout));
      return;
    }
    this.drawnSize = this.size();
    this.graph.classList.remove("previewing");
    await window.Plotly.react(this.plot, { ...this.figure(), config: CONFIG });
    this.drawn = card;
  }

  remove() {
    this.resizes.disconnect();
    window.Plotly?.purge(this.plot);
  }
}
