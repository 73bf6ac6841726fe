// The fold-out note. MathJax is large, so nothing is typeset until the note is opened.
import { byId, listen, setProps } from "./dom.js";
import { current, state } from "./player.js";

let written = null;
let made = 0;

/** Each has a new id, because a dcc.Markdown that is reused keeps its earlier formulas. */
export const markdown = (text) => ({
  namespace: "dash_core_components",
  type: "Markdown",
  props: { id: `markdown-${made++}`, children: text, mathjax: text.includes("$") },
});

function showNote() {
  const { notes } = state.page;
  if (!notes || !byId("note")?.open) return;
  const text = notes[current("view")] ?? Object.values(notes)[0];
  if (text !== written) setProps("note-text", { children: markdown(text) });
  written = text;
}

document.addEventListener("toggle", showNote, true);
listen("settings", showNote);
