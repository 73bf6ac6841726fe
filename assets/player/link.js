// The address bar always holds the view.
import { remember, remembered } from "./memory.js";

/** As the seed, this stands for a number that each browser picks once and keeps. */
export const OWN_SAMPLE = "own";
/** Keys that change the page around a lab, but no number in it. No scene depends on them. */
const PAGE_KEYS = new Set(["tour", "step", "present", "embed", "question", "without"]);
// Browsers limit how often the address may be replaced.
const QUIET_MILLISECONDS = 150;

const pages = JSON.parse(document.body.dataset.pages);
export const root = new URL(".", location.href);
let pending;

const ownSeed = () =>
  remembered("seed") ?? remember("seed", String(1000 + Math.floor(Math.random() * 999_000)));

/** The page, settings and page options that an address names; null if it is not one of ours. */
export function readLink(href) {
  const url = new URL(href, root);
  const path = url.pathname.slice(root.pathname.length);
  const inside = url.origin === root.origin && url.pathname.startsWith(root.pathname);
  if (!inside || !Object.hasOwn(pages, path)) return null;
  const values = {};
  const options = {};
  for (const [key, text] of [...url.searchParams, ...new URLSearchParams(url.hash.slice(1))]) {
    const name = key.toLowerCase();
    (PAGE_KEYS.has(name) ? options : values)[name] = text;
  }
  if (values.seed === OWN_SAMPLE) values.seed = ownSeed();
  return { name: pages[path], path, values, options };
}

export function writeLink({ path, values, options }, settings = {}) {
  const keptIn = (place) =>
    Object.entries(values).filter(([key]) => (settings[key]?.keptIn ?? "query") === place);
  const text = (pairs) => new URLSearchParams(pairs).toString().replaceAll("%2C", ",");
  const url = new URL(`./${path}`, root);
  url.search = text([...keptIn("query"), ...Object.entries(options)]);
  url.hash = text(keptIn("fragment"));
  return url.href;
}

/** Replaces the address once changes pause, adding nothing to the history. */
export function showLink(href, atOnce) {
  clearTimeout(pending);
  const show = () => href !== location.href && history.replaceState(null, "", href);
  if (atOnce) show();
  else pending = setTimeout(show, QUIET_MILLISECONDS);
}

export const dropPendingLink = () => clearTimeout(pending);
