// The search on the course and in the gallery. While it has words, its results are the page.

import { byId, el, listen, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { state } from "../player/player.js";

/**
 * As components/course/search.py writes it.
 * @typedef {{kind: string, title: string, about: string, href: string, also: string,
 *   served: boolean}} Findable
 */

const MOST_RESULTS = 60;
const LABEL = tr("Find a lab, figure, term or exercise");

/** @param {string} text without case, accents or punctuation: "r2" finds "R²" */
const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+(\.\d+)?/gu) ?? [];

/** @type {(findables: Findable[], query: string) => Findable[]} The best come first. */
function matching(findables, query) {
  const wanted = wordsOf(query);
  /** @param {string} text */
  const has = (text) => {
    const joined = ` ${wordsOf(text).join(" ")}`;
    // A plural finds its singular.
    return wanted.every((word) => joined.includes(` ${word.replace(/(\p{L}{3})s$/u, "$1")}`));
  };
  /** @param {Findable} it */
  const rank = ({ title }) => (wordsOf(title).join() === wanted.join() ? 0 : has(title) ? 1 : 2);
  return findables
    .filter((it) => has(`${it.title} ${it.also} ${it.about} ${it.kind}`))
    .sort((a, b) => rank(a) - rank(b));
}

/** @param {Findable} it */
const resultRow = ({ kind, title, about, href }) =>
  el("li", {}, el("small", {}, kind), el("a", { href }, title), el("span", {}, about));

function showSearch() {
  const { findables } = /** @type {{findables?: Findable[]}} */ (state.page);
  if (!findables) return;
  const offered = findables.filter(({ served }) => !(served && document.body.dataset.saved));
  const named = { placeholder: LABEL, "aria-label": LABEL, maxlength: 100 };
  const box = el("input", { type: "search", inputmode: "search", ...named, input: search });
  const [status, results] = [el("p", { role: "status" }), el("ul", { id: "results" })];
  function search() {
    const asking = Boolean(box.value.trim());
    const found = wordsOf(box.value).length ? matching(offered, box.value) : [];
    results.replaceChildren(...found.slice(0, MOST_RESULTS).map(resultRow));
    let said = tr("{count} found.", { count: found.length });
    if (found.length > MOST_RESULTS)
      said = tr("The best {most} of {count}.", { most: MOST_RESULTS, count: found.length });
    if (!found.length) said = tr("Nothing has all of those words. Try fewer.");
    setText(status, asking ? said : "");
  }
  byId("search").replaceChildren(box, status, results);
}

listen("mounted", showSearch);
