// Paints axes on a canvas, for a picture that is shown before Plotly has loaded.
import { unescaped } from "./preview.js";
import { ticksOf } from "./ticks.js";

/** @import { Part } from "../player/scene.js" */
/** @import { Scale } from "./scales.js" */

/** @type {(context: CanvasRenderingContext2D, layout: Part, x: Scale, y: Scale) => void} */
export function paintAxes(context, { xaxis, yaxis, font }, x, y) {
  const [left, right, top, foot] = [x.start, x.start + x.length, y.start, y.start + y.length];
  /** @type {(colour: string, ...ends: number[]) => void} */
  const rule = (colour, x0, y0, x1, y1) => {
    const [across, down] = [x0, y0].map(Math.floor);
    context.fillStyle = colour;
    context.fillRect(across, down, Math.max(1, x1 - across), Math.max(1, y1 - down));
  };
  /** @type {(text: string, size: number, align: CanvasTextAlign, ...at: number[]) => number} */
  const write = (text, size, textAlign, across, down) => {
    Object.assign(context, { font: `${size}px ${font.family}`, fillStyle: font.color, textAlign });
    context.fillText(unescaped(text), across, down);
    return context.measureText(unescaped(text)).width;
  };
  /** @param {Part} axis */
  const ticks = (axis) => (axis.showticklabels === false ? [] : ticksOf(axis));

  context.save();
  context.textBaseline = "middle";
  for (const { value, text } of ticks(xaxis)) {
    const at = x.toPixel(value);
    if (xaxis.showgrid) rule(xaxis.gridcolor, at, top, at, foot);
    if (xaxis.ticks) rule(xaxis.tickcolor, at, foot, at, foot + xaxis.ticklen);
    write(text, font.size, "center", at, foot + xaxis.ticklen + 0.85 * font.size);
  }
  let widest = 0;
  for (const { value, text } of ticks(yaxis)) {
    const at = y.toPixel(value);
    if (yaxis.showgrid) rule(yaxis.gridcolor, left, at, right, at);
    if (yaxis.ticks) rule(yaxis.tickcolor, left - yaxis.ticklen, at, left, at);
    widest = Math.max(widest, write(text, font.size, "right", left - yaxis.ticklen - 3, at));
  }
  for (const at of xaxis.mirror ? [foot, top - 1] : [foot]) {
    if (xaxis.showline) rule(xaxis.linecolor, left, at, right, at);
  }
  for (const at of yaxis.mirror ? [left - 1, right] : [left - 1]) {
    if (yaxis.showline) rule(yaxis.linecolor, at, top, at, foot);
  }
  const size = xaxis.title.font?.size ?? font.size;
  write(xaxis.title.text, size, "center", (left + right) / 2, foot + 2.6 * size);
  context.translate(Math.max(size / 2, left - widest - 1.6 * size), (top + foot) / 2);
  context.rotate(-Math.PI / 2);
  write(yaxis.title.text, size, "center", 0, 0);
  context.restore();
}
