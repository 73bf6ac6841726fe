// The address bar always holds the view.
import { currentAddress, pushAddress, replaceAddress, root } from "./address.js";
import { remember, remembered } from "./memory.js";
import { readAddress, writeQuery } from "./query.js";

/** @import { Texts } from "./query.js" */
/** @import { Page } from "./requests.js" */
/** @typedef {{path: string, values: Texts, options: Texts}} Link */

/** As the seed, this stands for a number that each browser picks once and keeps. */
export const OWN_SAMPLE = "own";
// Safari throws once the address has changed 100 times in 10 s. After a burst, changes wait for a
// pause, and that leaves room for 40 more at most.
const [WINDOW_MILLISECONDS, BURST] = [10_000, 50];
const QUIET_MILLISECONDS = 250;

/** @type {Texts} The name of the page at each path. */
const pages = JSON.parse(document.body.dataset.pages ?? "");
/** Keys that change the page around a lab, but no number in it. No scene depends on them. */
const pageKeys = new Set(document.body.dataset.pageKeys?.split(" "));
/** @type {number | undefined} */
let pending;
/** @type {number[]} When the address last changed. */
let changes = [];

const ownSeed = () =>
  remembered("seed") ?? remember("seed", String(1000 + Math.floor(Math.random() * 999_000)));

/** @param {string | undefined} seed */
export const isOwnSeed = (seed) => seed !== undefined && seed === remembered("seed");

/**
 * The page, settings and page options that an address names; null if it is not one of ours.
 * @param {string} href
 * @returns {(Link & {name: string}) | null}
 */
export function readLink(href) {
  const url = new URL(href, root);
  const { path, texts } = readAddress(url.href, pages);
  const below = url.pathname.slice(root.pathname.length);
  const inside = url.origin === root.origin && url.pathname.startsWith(root.pathname);
  if (!inside || /\/./.test(below) || path === undefined || !Object.hasOwn(pages, path))
    return null;
  /** @type {Texts[]} */
  const [values, options] = [{}, {}];
  for (const [key, text] of Object.entries(texts)) {
    (pageKeys.has(key) ? options : values)[key] = text;
  }
  if (values.seed === OWN_SAMPLE) values.seed = ownSeed();
  return { name: pages[path], path, values, options };
}

/**
 * @param {Link} link
 * @param {Page["settings"]} settings
 */
export function writeLink({ path, values, options }, settings = {}) {
  /** @param {string} place */
  const keptIn = (place) =>
    Object.entries(values).filter(([key]) => (settings[key]?.keptIn ?? "query") === place);
  const url = new URL(`./${path}`, root);
  url.search = writeQuery([...keptIn("query"), ...Object.entries(options)]);
  url.hash = writeQuery(keptIn("fragment"));
  return url.href;
}

/**
 * Replaces the address once changes pause, adding nothing to the history.
 * @type {(href: string, atOnce: boolean) => void}
 */
export function showLink(href, atOnce) {
  clearTimeout(pending);
  changes = changes.filter((time) => time > performance.now() - WINDOW_MILLISECONDS);
  if (atOnce && changes.length < BURST) show(href);
  else pending = setTimeout(show, QUIET_MILLISECONDS, href);
}

/** @param {string} href */
function show(href) {
  if (href === currentAddress()) return;
  changes.push(performance.now());
  replaceAddress(href);
}

/**
 * Leaves an address in the history, for Back to return to.
 * @param {string} href
 */
export function leaveLink(href) {
  clearTimeout(pending);
  show(href);
  changes.push(performance.now());
  pushAddress(href);
}
