// A slider's ladder: the values at which its thumb stops, in rising or in falling order.

/**
 * A number as a link writes it.
 * @param {number} value
 */
export const numberText = (value) => DIGITS.format(value + 0);
const DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 10, useGrouping: false });

/**
 * @param {number[]} ladder
 * @param {number} value
 * @param {(value: number) => number} place where a value lies, on the scale that counts
 * @returns {number} an index
 */
export function nearestRung(ladder, value, place = Number) {
  const distances = ladder.map((rung) => Math.abs(place(rung) - place(value)));
  return distances.indexOf(Math.min(...distances));
}

/**
 * The first rung past a value, which need not be on one. Undefined at the ladder's end.
 * @param {number[]} ladder
 * @param {string} text
 * @param {number} by 1 for the right, -1 for the left
 */
export function nextRung(ladder, text, by) {
  const place = nearestRung(ladder, Number(text));
  const rising = Math.sign(ladder[ladder.length - 1] - ladder[0]);
  const ahead = by * rising * (Number(numberText(ladder[place])) - Number(text)) > 0;
  const next = ladder[ahead ? place : place + by];
  return next === undefined ? undefined : numberText(next);
}

/**
 * What was typed as link text, or undefined if the slider does not allow it.
 * @param {string} typed
 * @param {{low: number, high: number, whole: boolean}} limits
 */
export function readTyped(typed, { low, high, whole }) {
  const text = typed.trim().replace("−", "-");
  // "1,500" is a count, but "0,45" is a decimal.
  const value = Number(whole ? text.replace(/,(?=\d{3}$)/, "") : text.replace(",", "."));
  const allowed = text && value >= low && value <= high && (!whole || Number.isInteger(value));
  return allowed ? numberText(value) : undefined;
}
