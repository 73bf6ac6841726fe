// The lecture as one web page.

import { askBuilder } from "../classroom/lecture.js";
import { savedTour } from "../classroom/save-tour.js";
import { save } from "../controls/actions.js";
import { showDialog } from "../player/dialog.js";
import { el } from "../player/dom.js";
import { tr } from "../player/language.js";
import { messageOf } from "../player/trouble.js";

/** @import { Lecture } from "../classroom/draft.js" */

const ABOUT = tr("One file that needs no server and no network. It holds the answers too.");

/** @type {(lecture: Lecture, name: string) => Promise<void>} */
export async function saveWebPage(lecture, name) {
  const [stopping, max] = [new AbortController(), lecture.step.length];
  const status = el(
    "p",
    { id: "saving-status", role: "status" },
    tr("Working. Closing this stops it."),
  );
  const bar = el("progress", {
    id: "saving-progress",
    "aria-label": tr("Progress"),
    max,
    value: 0,
  });
  showDialog(tr("Save as a web page"), el("p", {}, ABOUT), status, bar);
  bar.closest("dialog")?.addEventListener("close", () => stopping.abort());
  try {
    const file = await savedTour(
      lecture.step,
      (action, part) => askBuilder(action, { lecture, part }, stopping.signal),
      stopping,
      (share) => (bar.value = share * max),
    );
    save(file, name);
    status.replaceChildren(
      tr("Saved as {name}, {size} MB.", { name, size: (file.size / 1e6).toFixed(1) }),
    );
  } catch (error) {
    const step = Math.min(Math.floor(bar.value) + 1, max);
    status.replaceChildren(
      tr("Step {step}: {fault} Nothing was saved.", { step, fault: messageOf(error) }),
    );
  }
  bar.hidden = true;
}
