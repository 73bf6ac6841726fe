// The ticks that Plotly will give an axis.

/** @import { Part } from "../player/scene.js" */

/** @type {(axis: Part) => {value: number, text: string}[]} */
export function ticksOf({ range, type, tickvals, ticktext, nticks }) {
  const [low, high] = [Math.min(...range), Math.max(...range)];
  /** @param {number} value */
  const placed = (value) => (type === "log" ? Math.log10(value) : value);
  /** @type {number[]} */
  let values = tickvals;
  if (!values) {
    const rough = (high - low) / nticks;
    const power = 10 ** Math.floor(Math.log10(rough));
    const round = power * ([2, 5].find((times) => times * power > rough) ?? 10);
    const step = type === "log" ? Math.ceil(round) : round;
    const first = Math.ceil(low / step - 1e-9);
    values = Array.from({ length: nticks + 1 }, (_, i) => (first + i) * step);
    if (type === "log") values = values.map((exponent) => 10 ** exponent);
  }
  return values
    .map((value, i) => ({
      value,
      text: ticktext?.[i] ?? String(Number(value.toPrecision(12))).replace(/^-/, "−"),
    }))
    .filter(({ value }) => Math.abs(placed(value) - (low + high) / 2) <= (high - low) * 0.500001);
}
