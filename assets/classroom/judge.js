// Judges as components/questions/question.py does. tests/support/judged.json tests both.

/** @typedef {{low: number, high: number, right: boolean, feedback: string}} Outcome */
/**
 * Its feedback, its answer and its options are HTML.
 * @typedef {object} Key
 * @property {"choice" | "number" | "place"} kind
 * @property {Outcome[]} outcomes
 * @property {string} answer
 * @property {string[]} options
 * @property {string} unit
 */

/** @type {(key: Pick<Key, "outcomes">, answer: number) => Outcome} */
export function judge({ outcomes }, answer) {
  const foreseen = outcomes.find(({ low, high }) => low <= answer && answer <= high);
  return foreseen ?? { low: answer, high: answer, right: false, feedback: "" };
}
