// Reads an address as components/framework/link.py does. tests/support/links.json tests both.

/** @typedef {Record<string, string>} Texts Link text, by key. */

/**
 * The page that an address names, or undefined, and its texts.
 * @param {string} href from any server, below any prefix, or from a saved page or site
 * @param {Texts} pages the name of the page at each path
 */
export function readAddress(href, pages) {
  const base = "https://anywhere.invalid/";
  let url = new URL(href.trim(), base);
  if (url.hash.startsWith("#/")) url = new URL(`.${url.hash.slice(1)}`, base);
  const last = url.pathname.replace(/\/+$/, "").replace(/.*\//, "");
  const page = last.replace(/(^index)?\.html$/, "");
  const named = Object.keys(pages).find((path) => [path, pages[path]].includes(page));
  // A folder that is no page is the one below which the site is served.
  const path = named ?? (url.pathname.endsWith("/") ? "" : undefined);
  return { path, texts: readQuery(`${url.search}&${url.hash.slice(1)}`) };
}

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
