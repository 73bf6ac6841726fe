// The fold-out note of the view in hand.
import { showMarkdown } from "./dash.js";
import { byId, listen } from "./dom.js";
import { current, state } from "./player.js";

/** @param {Record<string, string>} notes */
function noteIn(notes) {
  const view = current("view");
  return notes[`${view} ${current("model")}`] ?? notes[view] ?? Object.values(notes)[0];
}

function showNote() {
  const notes = byId("note")?.hasAttribute("open") && state.page.notes;
  showMarkdown("note-text", notes ? noteIn(notes) : "");
}

document.addEventListener("toggle", showNote, true);
listen("settings", showNote);
