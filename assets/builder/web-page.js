// The lecture as one web page.
import { askBuilder } from "../classroom/lecture.js";
import { savedTour } from "../classroom/save-tour.js";
import { save } from "../controls/actions.js";
import { showDialog } from "../player/dialog.js";
import { el } from "../player/dom.js";
import { messageOf } from "../player/trouble.js";

/** @import { Lecture } from "../classroom/draft.js" */

const ABOUT = "One file that needs no server and no network. It holds the answers too.";

/** @type {(lecture: Lecture, name: string) => Promise<void>} */
export async function saveWebPage(lecture, name) {
  const [stopping, max] = [new AbortController(), lecture.step.length];
  const status = el(
    "p",
    { id: "saving-status", role: "status" },
    "Working. Closing this stops it.",
  );
  const bar = el("progress", { id: "saving-progress", "aria-label": "Progress", max, value: 0 });
  showDialog("Save as a web page", el("p", {}, ABOUT), status, bar);
  bar.closest("dialog")?.addEventListener("close", () => stopping.abort());
  try {
    const file = await savedTour(
      lecture.step,
      (action, part) => askBuilder(action, { lecture, part }, stopping.signal),
      stopping,
      (share) => (bar.value = share * max),
    );
    save(file, name);
    status.replaceChildren(`Saved as ${name}, ${(file.size / 1e6).toFixed(1)} MB.`);
  } catch (error) {
    const step = Math.min(Math.floor(bar.value) + 1, max);
    status.replaceChildren(`Step ${step}: ${messageOf(error)} Nothing was saved.`);
  }
  bar.hidden = true;
}
