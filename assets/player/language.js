// The twin of core/language.py. A page carries the words that scripts need, in its own language.

const page = globalThis.document;
/** @type {{forms?: Record<string, string[]>, plurals?: number[]}} */
const words = JSON.parse(page?.getElementById("words")?.textContent ?? "{}");
const [forms, plurals] = [new Map(Object.entries(words.forms ?? {})), words.plurals ?? []];

/** @typedef {Record<string, string | number | undefined>} Blanks */

/** @type {(text: string, blanks: Blanks) => string} */
const filled = (text, blanks) =>
  text.replace(/\{(\w+)\}/g, (all, name) => (name in blanks ? `${blanks[name]}` : all));

/**
 * `make messages` finds the calls of this and `trn`, so each takes plain string literals.
 * @type {(message: string, blanks?: Blanks) => string}
 */
export const tr = (message, blanks = {}) => filled(forms.get(message)?.[0] ?? message, blanks);

/** @type {(singular: string, plural: string, count: number, blanks?: Blanks) => string} */
export function trn(singular, plural, count, blanks = {}) {
  const form = forms.get(singular)?.[plurals[count] ?? plurals[100 + (count % 100)]];
  const text = form ?? (count === 1 ? singular : plural);
  return filled(text, { count: count.toLocaleString("en"), ...blanks });
}

/**
 * Whole sentences, one after another. Chinese stops bring their own space.
 * @param {(string | false | undefined)[]} parts
 */
export const sentences = (...parts) =>
  parts
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");
