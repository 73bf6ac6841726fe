// Paints scatter traces on a canvas as Plotly would, in a fraction of the time.
import { fontFamily } from "./theme.js";

const FAR = 1e5;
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
const DASHES = { dot: [1, 1], dash: [3, 3], dashdot: [3, 1, 1, 1] };

/** Data to pixels and back, along one of Plotly's laid-out axes. */
export function scaleOf(axis) {
  const log = axis.type === "log";
  const [from, to] = axis.range;
  const slope = ((axis._id[0] === "x" ? 1 : -1) * axis._length) / (to - from);
  const origin = axis._offset + (axis._id[0] === "x" ? 0 : axis._length);
  const toPixel = (value) => {
    const pixel = origin + slope * ((log ? Math.log10(value) : value) - from);
    return Math.max(-FAR, Math.min(FAR, pixel));
  };
  const toValue = (pixel) => {
    const value = from + (pixel - origin) / slope;
    return log ? 10 ** value : value;
  };
  return { toPixel, toValue, start: axis._offset, length: axis._length };
}

/** The scales that Plotly will give a layout, for a picture drawn before it has loaded. */
export function plannedScales({ xaxis, yaxis, margin, width, height }) {
  const room = [width - margin.l - margin.r, height - margin.t - margin.b];
  const spans = [xaxis, yaxis].map(({ range }) => Math.abs(range[1] - range[0]));
  const unit = Math.min(room[0] / spans[0], room[1] / spans[1]);
  const scale = (axis, _id, start, i) => {
    const _length = yaxis.scaleanchor ? unit * spans[i] : room[i];
    return scaleOf({ ...axis, _id, _length, _offset: start + (room[i] - _length) / 2 });
  };
  return { x: scale(xaxis, "x", margin.l, 0), y: scale(yaxis, "y", margin.t, 1) };
}

/** A cleared context whose units are CSS pixels. */
export function blank(canvas, width, height) {
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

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
    context.fillStyle = color;
    context.textAlign = { left: "right", center: "center", right: "left" }[horizontal];
    const drop = size * { top: -0.25, middle: 0.25, bottom: 0.75 }[vertical];
    for (const [i, text] of trace.text.entries()) {
      context.fillText(unescaped(text), across(trace.x[i]), down(trace.y[i]) + drop);
    }
  },
};

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#37;": "%", "&#36;": "$" };

/** The text that Plotly shows for a string that the server escaped. */
export const unescaped = (text) => text.replace(/&[#\w]+;/g, (found) => ENTITIES[found] ?? found);
