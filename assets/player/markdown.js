// Text with formulas. MathJax is large, so it loads only when a formula is first shown.
import { appears, byId, setProps } from "./dom.js";

const shown = new Map(); // an element's id -> its text
let typesetter = "absent";
let made = 0;

/** Each has a new id, because a dcc.Markdown that is reused keeps its earlier formulas. */
const component = (text, mathjax) => ({
  namespace: "dash_core_components",
  type: "Markdown",
  props: { id: `markdown-${made++}`, children: text, mathjax },
});

// A formula that waits for MathJax fails if it is gone by then, so one that stays does the waiting.
async function loadTypesetter() {
  typesetter = "loading";
  setProps("typesetter", { children: component("$x$", true) });
  await appears(() => byId("typesetter").querySelector("mjx-container"));
  typesetter = "ready";
  for (const [id, text] of shown) write(id, text);
}

function write(id, text) {
  if (typesetter === "absent" && text.includes("$")) loadTypesetter();
  setProps(id, { children: component(text, typesetter === "ready") });
}

/** Fills an element that is in view. Give it "" when it is hidden, as formulas need a size. */
export function showMarkdown(id, text) {
  if (text === (shown.get(id) ?? "")) return;
  shown.set(id, text);
  write(id, text);
}
