// Underlines each term of jargon where it first appears, and explains it on hover or tap.
// The marks are highlights, so they change no element, and work in Dash's controls too.

import { showDialog } from "../player/dialog.js";
import { byId, el, listen, onTool } from "../player/dom.js";
import { tr } from "../player/language.js";
import { state } from "../player/player.js";

const PLACES = ["rail", "stage", "readouts", "caption"];
const SKIPPED = "svg, button, input, textarea, summary, label, .hint, .preview, .key";
const tip = document.body.appendChild(el("div", { id: "tip", "aria-hidden": "true", hidden: "" }));
const TAPPED_TIP_MILLISECONDS = 6000;
/** @type {Map<string, Range>} Where each entry's term first appears. */
let marks = new Map();
let tipTimer = 0;

const glossary = () => state.page.glossary ?? {};
const hideTip = () => tip.toggleAttribute("hidden", true);

/** @param {string} skipped */
function* visibleTexts(skipped) {
  for (const place of PLACES) {
    const walker = document.createTreeWalker(byId(place), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = /** @type {Text} */ (walker.currentNode);
      const parent = node.parentElement;
      if (!parent?.closest(skipped) && parent?.checkVisibility({ visibilityProperty: true }))
        yield node;
    }
  }
}

/**
 * @param {string} skipped
 * @param {Map<string, Range>} found
 */
function firstUses(skipped, found = new Map()) {
  const entries = new Map(
    Object.keys(glossary()).flatMap((entry) =>
      entry.split("|").map((spelling) => [spelling.toLowerCase(), entry]),
    ),
  );
  const longestFirst = [...entries.keys()].sort((a, b) => b.length - a.length);
  const spellings = longestFirst.join("|").replace(/[()[\]{}.*+?^$\\]/g, "\\$&");
  // Chinese puts no space between words.
  const [letter, han] = ["[\\p{sc=Latin}\\p{sc=Cyrillic}\\d_]", "\\p{sc=Han}"];
  const [begins, ends] = [`(?:(?<!${letter}|-)|(?=${han}))`, `(?:s?(?!${letter})|(?<=${han}))`];
  const terms = new RegExp(`${begins}(${spellings})${ends}`, "giu");
  for (const node of visibleTexts(skipped)) {
    for (const { 0: text, 1: term, index } of node.data.matchAll(terms)) {
      const entry = entries.get(term.toLowerCase());
      if (!entry || found.has(entry)) continue;
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      found.set(entry, range);
    }
  }
  return found;
}

function mark() {
  marks = state.page.glossary ? firstUses(SKIPPED) : new Map();
  CSS.highlights?.set("jargon", new Highlight(...marks.values()));
}

/** @param {PointerEvent} event */
function explain({ clientX: x, clientY: y, buttons, pointerType }) {
  if (buttons && tip.hidden) return;
  clearTimeout(tipTimer);
  if (pointerType === "touch") tipTimer = setTimeout(hideTip, TAPPED_TIP_MILLISECONDS);
  /** @param {DOMRect} box */
  const holds = ({ left, right, top, bottom }) =>
    x >= left && x <= right && y >= top && y <= bottom;
  const [entry, range] =
    (!buttons && [...marks].find(([, range]) => [...range.getClientRects()].some(holds))) || [];
  tip.hidden = !entry || Boolean(document.querySelector("dialog, .popup[open], #note[open]"));
  if (!entry || !range || tip.hidden) return;
  tip.textContent = glossary()[entry];
  const { top, bottom } = range.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  tip.style.left = `${Math.max(8, Math.min(x - width / 2, innerWidth - width - 8))}px`;
  tip.style.top = `${top > height + 16 ? top - height - 6 : bottom + 6}px`;
}

onTool("words", () => {
  const entries = [...firstUses("svg, .preview").keys()].sort((a, b) => a.localeCompare(b));
  const rows = entries.flatMap((entry) => [
    el("dt", {}, entry.split("|")[0]),
    el("dd", {}, glossary()[entry]),
  ]);
  showDialog(tr("Words on this page"), el("dl", { tabindex: 0 }, ...rows));
});
listen("rest", mark);
listen("page", () => marks.clear());
listen("shown", hideTip);
document.addEventListener("pointermove", explain);
document.addEventListener("click", explain);
for (const name of ["scroll", "keydown", "pointerdown"])
  document.addEventListener(name, hideTip, true);
