// Predict, then reveal.
import { isOffered } from "../controls/controls.js";
import { all, announce, byId, listen, onClick, onTool, setHidden } from "../player/dom.js";
import { current, isWithheld, set, state } from "../player/player.js";

const hidden = () => (state.scene ? current("hide").split(",").filter(Boolean) : []);
const mayChange = () => state.scene && !isWithheld("hide");

export function reveal() {
  if (mayChange()) set({ hide: undefined });
  // A lab may have a switch of its own for this.
  if (isOffered("reveal")) set({ reveal: "1" });
  announce("reveal");
}

/** @param {string} kind */
export function toggleHidden(kind) {
  if (!mayChange()) return;
  const others = hidden().filter((other) => other !== kind);
  set({ hide: (hidden().includes(kind) ? others : [...others, kind]).join(",") });
}

function showHidden() {
  if (!byId("predict")) return;
  const answers = state.scene?.answers ?? [];
  for (const button of all("[data-hide]")) {
    const { hide: kind = "" } = button.dataset;
    setHidden(button, !answers.includes(kind));
    button.ariaPressed = String(hidden().includes(kind));
  }
  const locked = isWithheld("hide");
  setHidden(byId("predict"), locked || !answers.length);
  setHidden(byId("reveal-answers"), locked || !hidden().length);
  // A script would print what the instructor has hidden.
  for (const button of all("[data-tool=code]")) setHidden(button, locked);
}

onClick("[data-hide]", ({ dataset }) => toggleHidden(dataset.hide));
onTool("reveal", reveal);
listen("settings", showHidden);
listen("mounted", showHidden);
