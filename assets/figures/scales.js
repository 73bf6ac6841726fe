// Where a figure's data lie on the screen.

/** @import { Part } from "../player/scene.js" */
/**
 * @typedef {object} Scale
 * @property {(value: number) => number} toPixel
 * @property {(pixel: number) => number} toValue
 * @property {number} start
 * @property {number} length
 */

const FAR = 1e5;

/**
 * Data to pixels and back, along one of Plotly's laid-out axes.
 * @type {(axis: Part) => Scale}
 */
export function scaleOf(axis) {
  const log = axis.type === "log";
  const [from, to] = axis.range;
  const slope = ((axis._id[0] === "x" ? 1 : -1) * axis._length) / (to - from);
  const origin = axis._offset + (axis._id[0] === "x" ? 0 : axis._length);
  /** @param {number} value */
  const toPixel = (value) => {
    const pixel = origin + slope * ((log ? Math.log10(value) : value) - from);
    return Math.max(-FAR, Math.min(FAR, pixel));
  };
  /** @param {number} pixel */
  const toValue = (pixel) => {
    const value = from + (pixel - origin) / slope;
    return log ? 10 ** value : value;
  };
  return { toPixel, toValue, start: axis._offset, length: axis._length };
}

/**
 * The scales that Plotly will give a layout, for a picture drawn before it has loaded.
 * @param {Part} layout
 */
export function plannedScales({ xaxis, yaxis, margin, width, height }) {
  const room = [width - margin.l - margin.r, height - margin.t - margin.b];
  const spans = [xaxis, yaxis].map(({ range }) => Math.abs(range[1] - range[0]));
  const unit = Math.min(room[0] / spans[0], room[1] / spans[1]);
  /** @type {(axis: Part, id: string, start: number, i: number) => Scale} */
  const scale = (axis, _id, start, i) => {
    const _length = yaxis.scaleanchor ? unit * spans[i] : room[i];
    return scaleOf({ ...axis, _id, _length, _offset: start + (room[i] - _length) / 2 });
  };
  return { x: scale(xaxis, "x", margin.l, 0), y: scale(yaxis, "y", margin.t, 1) };
}
