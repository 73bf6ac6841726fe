// The fold-out note of the view in hand.
import { showMarkdown } from "./dash.js";
import { byId, listen } from "./dom.js";
import { current, state } from "./player.js";

function showNote() {
  const notes = byId("note")?.hasAttribute("open") && state.page.notes;
  showMarkdown("note-text", notes ? (notes[current("view")] ?? Object.values(notes)[0]) : "");
}

document.addEventListener("toggle", showNote, true);
listen("settings", showNote);
