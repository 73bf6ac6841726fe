// Paints scatter traces on a canvas as Plotly would, in a fraction of the time.
import { fontFamily, themedCopy } from "./theme.js";

/** @import { Part } from "../player/scene.js" */
/** @typedef {Omit<import("./scales.js").Scale, "toValue">} Scale */

// In units of half the marker's size, to match Plotly's symbols.
const PLUS = [false, true].flatMap((side) =>
  [
    [1.2, 0.4],
    [0.4, 0.4],
    [0.4, 1.2],
    [-0.4, 1.2],
    [-0.4, 0.4],
    [-1.2, 0.4],
  ].map(([x, y]) => (side ? [-x, -y] : [x, y])),
);
/** @type {Record<string, number[][]>} */
const SHAPES = {
  "triangle-up": [
    [-1.155, 0.5],
    [1.155, 0.5],
    [0, -1],
  ],
  "triangle-down": [
    [-1.155, -0.5],
    [1.155, -0.5],
    [0, 1],
  ],
  square: [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ],
  diamond: [
    [1.3, 0],
    [0, 1.3],
    [-1.3, 0],
    [0, -1.3],
  ],
  cross: PLUS,
  x: PLUS.map(([x, y]) => [(x - y) * Math.SQRT1_2, (x + y) * Math.SQRT1_2]),
};
/** @type {Record<string, number[]>} */
const DASHES = { dot: [1, 1], dash: [3, 3], dashdot: [3, 1, 1, 1] };
/** @type {Record<string, CanvasTextAlign>} */
const ALIGNMENTS = { left: "right", center: "center", right: "left" };
/** @type {Record<string, number>} */
const DROPS = { top: -0.25, middle: 0.25, bottom: 0.75 };

/**
 * A cleared context whose units are CSS pixels.
 * @type {(canvas: HTMLCanvasElement, width: number, height: number) => CanvasRenderingContext2D}
 */
export function blank(canvas, width, height) {
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/** @type {(context: CanvasRenderingContext2D, traces: Part[], x: Scale, y: Scale) => void} */
export function paint(context, traces, x, y) {
  for (const trace of traces) {
    context.save();
    if (trace.cliponaxis !== false) {
      context.beginPath();
      context.rect(x.start, y.start, x.length, y.length);
      context.clip();
    }
    PAINTERS[trace.mode](context, trace, x.toPixel, y.toPixel);
    context.restore();
  }
}

/**
 * @type {Record<string, (context: CanvasRenderingContext2D, trace: Part,
 *   across: Scale["toPixel"], down: Scale["toPixel"]) => void>}
 */
const PAINTERS = {
  lines(context, trace, across, down) {
    context.beginPath();
    let lifted = true;
    for (let i = 0; i < trace.x.length; i++) {
      const x = across(trace.x[i]);
      const y = down(trace.y[i]);
      const gap = Number.isNaN(x + y);
      if (!gap) context[lifted ? "moveTo" : "lineTo"](x, y);
      lifted = gap;
    }
    if (trace.fill) {
      context.fillStyle = trace.fillcolor;
      context.fill();
    }
    const { color, width, dash } = trace.line;
    if (!width) return;
    context.setLineDash((DASHES[dash] ?? []).map((length) => length * Math.max(width, 3)));
    Object.assign(context, { strokeStyle: color, lineWidth: width, lineJoin: "bevel" });
    context.stroke();
  },

  markers(context, trace, across, down) {
    const { color, size, symbol, opacity, line } = trace.marker;
    const corners = SHAPES[symbol.replace("-open", "")];
    const radius = size / 2;
    Object.assign(context, { fillStyle: color, strokeStyle: line.color, globalAlpha: opacity });
    context.lineWidth = line.width;
    for (let i = 0; i < trace.x.length; i++) {
      const x = across(trace.x[i]);
      const y = down(trace.y[i]);
      context.beginPath();
      if (corners) for (const [dx, dy] of corners) context.lineTo(x + dx * radius, y + dy * radius);
      else context.arc(x, y, radius, 0, 2 * Math.PI);
      context.closePath();
      if (!symbol.endsWith("-open")) context.fill();
      if (line.width) context.stroke();
    }
  },

  text(context, trace, across, down) {
    const { color, size } = trace.textfont;
    const [vertical, horizontal] = trace.textposition.split(" ");
    context.font = `${size}px ${fontFamily}`;
    // The same halo as in stage.css.
    const halo = {
      strokeStyle: themedCopy("var(--card)", "color"),
      lineWidth: 3.5,
      lineJoin: "round",
    };
    Object.assign(context, { fillStyle: color, ...halo });
    context.textAlign = ALIGNMENTS[horizontal];
    const drop = size * DROPS[vertical];
    for (const [i, text] of trace.text.entries()) {
      const [x, y] = [across(trace.x[i]), down(trace.y[i]) + drop];
      context.strokeText(unescaped(text), x, y);
      context.fillText(unescaped(text), x, y);
    }
  },
};

/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#37;": "%", "&#36;": "$" };

/**
 * The text that Plotly shows for a string that the server escaped.
 * @param {string} text
 */
export const unescaped = (text) => text.replace(/&[#\w]+;/g, (found) => ENTITIES[found] ?? found);
