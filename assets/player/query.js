// The part of a link after its "?" or "#".

/** @typedef {Record<string, string>} Texts Link text, by key. */

/**
 * A link that is damaged on its way to a class must still hide what it was meant to.
 * @param {string} query
 */
export function readQuery(query) {
  /** @type {Texts} */
  const texts = {};
  // Course sites and mail programs turn "&" into "&amp;", some of them twice.
  for (const [name, text] of new URLSearchParams(query.replace(/&(amp(;|%3B))+/gi, "&"))) {
    const key = name.toLowerCase();
    const adds = ["hide", "without"].includes(key) && texts[key];
    texts[key] = adds ? [texts[key], text].filter(Boolean).join(",") : text;
  }
  return texts;
}

/**
 * The keys in a list such as "noise,hide.", which has caught the end of a sentence.
 * @param {string} text
 * @returns {string[]}
 */
export const listed = (text = "") => text.toLowerCase().match(/[\w-]+/g) ?? [];

/** @param {[string, string][]} pairs */
export const writeQuery = (pairs) => new URLSearchParams(pairs).toString().replaceAll("%2C", ",");

/** @type {(a: Texts, b: Texts) => string[]} */
export const differing = (a, b) => Object.keys({ ...a, ...b }).filter((key) => a[key] !== b[key]);

/**
 * Undefined takes a key out.
 * @param {Texts} texts
 * @param {Partial<Texts>} changes
 */
export function withChanges(texts, changes) {
  const merged = Object.entries({ ...texts, ...changes });
  return /** @type {Texts} */ (Object.fromEntries(merged.filter(([, text]) => text !== undefined)));
}
