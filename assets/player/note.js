// The fold-out note of the view in hand.
import { byId, listen } from "./dom.js";
import { current, state } from "./player.js";
import { showProse } from "./prose.js";

/** @param {Record<string, string>} notes */
function noteIn(notes) {
  const view = current("view");
  return notes[`${view} ${current("model")}`] ?? notes[view] ?? Object.values(notes)[0];
}

function showNote() {
  const notes = byId("note")?.hasAttribute("open") && state.page.notes;
  showProse("note-text", notes ? noteIn(notes) : "");
}

document.addEventListener("toggle", showNote, true);
listen("settings", showNote);
