// One figure. A canvas previews it while a slider moves or Plotly loads; then Plotly draws it.

import { announce, el, scriptLoaded, setHidden, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { paintAxes } from "./axes.js";
import { between } from "./gliding.js";
import { followPointer, LAB_SETTINGS } from "./pointer.js";
import { blank, paint, unescaped } from "./preview.js";
import { plannedScales, scaleOf } from "./scales.js";
import { fontFamily, pageScale, themed, themedCopy } from "./theme.js";
import { toneButton } from "./tone.js";

/** @import { Figure, Part } from "../player/scene.js" */
/** @import { Scale } from "./scales.js" */

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};
const KEY_SIZE = [22, 14];
const [FRAME_MILLISECONDS, LONGEST_GLIDE_MILLISECONDS] = [16, 120];
const keepsStill = matchMedia("(prefers-reduced-motion: reduce)");
const byFinger = matchMedia("(pointer: coarse)");
/** @type {boolean | undefined} */
let webgl;

export const plotlyLoaded = scriptLoaded("plotly-script", "Plotly");

/** @param {Figure} card */
function drawable(card) {
  if (!card.withoutWebgl) return card;
  webgl ??= Boolean(el("canvas").getContext("webgl"));
  return webgl ? card : { ...card.withoutWebgl, id: card.id };
}

/** @param {Figure} card */
const isFlat = ({ traces }) => traces.every(({ type }) => type === "scatter");

/** @param {Part} trace */
function keyEntry(trace) {
  const canvas = el("canvas", { "aria-hidden": "true" });
  const [width, height] = KEY_SIZE.map((side) => side * pageScale());
  /** @type {(length: number) => Omit<Scale, "toValue">} */
  const whole = (length) => ({ start: 0, length, toPixel: (share) => share * length });
  /** @type {Part} */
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
  /** @type {Figure | null} The card that Plotly now holds. */
  drawn = null;
  /** @type {Figure | null} */
  given = null;
  drawnSize = "";
  keySignature = "";
  zoomOuts = 0;
  /** @type {Part[]} What the canvas last showed. */
  painted = [];
  shownAt = 0;
  glideFrame = 0;
  settings = LAB_SETTINGS;

  /** @param {Figure} card */
  constructor(card) {
    this.card = card;
    this.title = el("h2");
    const click = () => this.zoomOut();
    this.zoomButton = el("button", { class: "link zoom-out", hidden: "", click }, tr("Zoom out"));
    this.header = el("header", {}, this.title, this.zoomButton);
    this.key = el("div", { class: "key" });
    /** @type {HTMLElement & {_fullLayout?: any, on?: any}} */
    this.plot = el("div");
    this.canvas = el("canvas");
    this.graph = el("div", { id: card.id, class: "graph", role: "img" }, this.plot, this.canvas);
    this.outline = el("p", { class: "spoken" });
    this.findings = el("p", { class: "spoken findings" });
    this.element = el("section", { class: "card figure" }, this.header, this.key, this.graph);
    this.element.append(this.outline, this.findings);
    this.toneButton = toneButton(this);
    this.header.append(this.toneButton);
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

  /** @returns {Part} The layout as Plotly has worked it out. */
  get laidOut() {
    return this.plot._fullLayout;
  }

  get zoomed() {
    return !this.zoomButton.hidden;
  }

  zoomOut() {
    this.zoomOuts++;
    announce("restyle");
  }

  /**
   * Plotly leaves a tooltip up after a tap or a drag, so one shows only while this allows it.
   * @param {boolean} allowed
   */
  allowTips(allowed) {
    this.graph.classList.toggle("with-tips", allowed);
  }

  scales() {
    const { xaxis, yaxis } = this.laidOut;
    return { x: scaleOf(xaxis), y: scaleOf(yaxis) };
  }

  /**
   * Shows the card at once if the canvas can. False if only Plotly can.
   * @param {Figure} given
   * @param {boolean} gliding whether its points are those of the last card, moved or added to
   */
  show(given, gliding = false) {
    const card = drawable(given);
    if (given === this.given) return true;
    const unchanged = this.card.traces.every((trace, i) => trace === card.traces[i]);
    const same = unchanged && this.card.traces.length === card.traces.length;
    const from = this.glideFrame ? this.painted : this.card.traces.map(themed);
    Object.assign(this, { given, card });
    setText(this.title, card.title);
    setHidden(this.toneButton, !card.tone);
    this.graph.classList.toggle("points", card.pointers.length > 0);
    this.graph.classList.toggle(
      "drags",
      card.pointers.some((pointer) => pointer.drags),
    );
    this.allowTips(false);
    this.showKey();
    if (!this.drawn?.layout.xaxis || !isFlat(card)) return false;
    if (same) return true;
    // Points arrive about when the next answer does.
    const [before, now] = [this.shownAt, performance.now()];
    const duration = Math.min(now - before, LONGEST_GLIDE_MILLISECONDS);
    this.shownAt = now;
    this.preview(from, gliding && !keepsStill.matches ? duration : 0);
    return true;
  }

  /**
   * Paints the card over Plotly's axes.
   * @param {Part[]} from the traces from which its points glide
   * @param {number} duration of that glide, in milliseconds
   */
  preview(from, duration) {
    const [to, { x, y }] = [this.card.traces.map(themed), this.scales()];
    const { width, height } = this.laidOut;
    const step = () => {
      const share = duration
        ? (performance.now() - this.shownAt + FRAME_MILLISECONDS) / duration
        : 1;
      this.painted = between(from, to, share);
      paint(blank(this.canvas, width, height), this.painted, x, y);
      const moving = this.painted.some((trace, i) => trace !== to[i]);
      this.glideFrame = moving ? requestAnimationFrame(step) : 0;
    };
    this.stopGliding();
    step();
    this.graph.classList.add("previewing");
  }

  stopGliding() {
    cancelAnimationFrame(this.glideFrame);
    this.glideFrame = 0;
  }

  /** Paints the card with axes of its own, until Plotly has drawn it. */
  sketch() {
    if (this.drawn || !isFlat(this.card)) return;
    const { layout } = this.figure();
    const context = blank(this.canvas, layout.width, layout.height);
    const { x, y } = plannedScales(layout);
    paintAxes(context, layout, x, y);
    paint(context, this.card.traces.map(themed), x, y);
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
    layout.uirevision = JSON.stringify([layout.xaxis?.range, layout.yaxis?.range, this.zoomOuts]);
    // Plotly notes the angle of a surface after a mouse has turned it, but not after a finger.
    const camera = this.laidOut?.scene?._scene?.getCamera();
    if (layout.scene && camera) layout.scene.camera = camera;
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
    this.graph.setAttribute("aria-label", card.alt);
    setText(this.outline, card.outline);
    setText(this.findings, card.findings);
    if (!window.Plotly) return this.sketch();
    this.stopGliding();
    this.drawnSize = this.size();
    this.graph.classList.remove("previewing");
    const figure = this.figure();
    if (figure.layout.uirevision !== this.laidOut?.uirevision) this.zoomButton.hidden = true;
    const isFirst = !this.laidOut;
    await window.Plotly.react(this.plot, { ...figure, config: CONFIG });
    // A figure that was removed meanwhile has no events.
    if (isFirst)
      this.plot.on?.("plotly_relayout", (/** @type {Part} */ changes) => {
        if (Object.keys(changes).some((name) => name.includes("axis.range")))
          this.zoomButton.hidden = false;
      });
    this.drawn = card;
  }

  remove() {
    this.stopGliding();
    this.resizes.disconnect();
    window.Plotly?.purge(this.plot);
  }
}
