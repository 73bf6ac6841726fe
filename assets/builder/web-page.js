// The lecture as one web page. Its scenes are gathered a step at a time, as for a single view.
import { askBuilder, forEveryone } from "../classroom/lecture.js";
import { Saving } from "../classroom/save-page.js";
import { save } from "../controls/actions.js";
import { showDialog } from "../player/dialog.js";
import { el } from "../player/dom.js";
import { messageOf } from "../player/trouble.js";
import { linkOf } from "./views.js";

/** @import { Lecture } from "../classroom/draft.js" */

const ABOUT = "One file that needs no server and no network. It holds the answers too.";

/** @param {string[]} texts */
const lengthOf = (texts) => texts.reduce((sum, { length }) => sum + length, 0);

/** @type {(lecture: Lecture, stopping: AbortController, report: (steps: number) => void) => Promise<Blob>} */
async function pageOf(lecture, stopping, report) {
  /** @type {Set<string>} */
  const elements = new Set();
  const saved = [];
  for (const [done, step] of lecture.step.entries()) {
    const { name, values, options } = linkOf(step.link);
    const view = { name, values: forEveryone(values), options, stopping };
    const saving = Object.assign(new Saving(), view);
    const own = await saving.scenes({}, true, () => report(done));
    const plan = await saving.ask("plan", {
      bytes: lengthOf(own.map(({ element }) => element)),
      steps: lecture.step.length,
      asked: step.controls,
      spent: lengthOf([...elements]),
      ...(step.slide && { keep: [] }),
    });
    const scenes = await saving.gathered(plan, (share) => report(done + share));
    for (const { element } of scenes) elements.add(element);
    saved.push({ live: plan.live, entries: scenes.map(({ entry }) => entry) });
  }
  const [head, middle, foot] = await askBuilder("frame", { lecture, saved }, stopping.signal);
  const [first, ...others] = elements;
  return new Blob([head, first, middle, ...others, foot], { type: "text/html" });
}

/** @type {(lecture: Lecture, name: string) => Promise<void>} */
export async function saveWebPage(lecture, name) {
  const [stopping, max] = [new AbortController(), lecture.step.length];
  const status = el("p", { id: "saving-status", role: "status" }, "Working. Closing this stops it.");
  const bar = el("progress", { id: "saving-progress", "aria-label": "Progress", max, value: 0 });
  showDialog("Save as a web page", el("p", {}, ABOUT), status, bar);
  bar.closest("dialog")?.addEventListener("close", () => stopping.abort());
  try {
    const file = await pageOf(lecture, stopping, (steps) => (bar.value = steps));
    save(file, name);
    status.replaceChildren(`Saved as ${name}, ${(file.size / 1e6).toFixed(1)} MB.`);
  } catch (error) {
    const step = Math.min(Math.floor(bar.value) + 1, max);
    status.replaceChildren(`Step ${step}: ${messageOf(error)} Nothing was saved.`);
  }
  bar.hidden = true;
}
