// A week as one file or as a SCORM package. The server sends one question at a time.

import { save } from "../controls/actions.js";
import { showDialog } from "../player/dialog.js";
import { el, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { fetchBody } from "../player/requests.js";
import { messageOf, withRetries } from "../player/trouble.js";
import { zipped } from "./zip.js";

const MOST_TRIES = 8;
const ABOUT = tr(
  "The web page is one file, which needs no server and no network. The SCORM 1.2 " +
    "package is for a learning platform such as Moodle or Canvas, to which it reports a " +
    "score and completion.",
);

/** @type {(path: string, init: RequestInit & {signal: AbortSignal}) => Promise<any>} */
export const ask = (path, init) =>
  withRetries(() => fetchBody(path, (reply) => reply.json(), init), MOST_TRIES, init.signal);

/**
 * As components/practice/routes.py answers.
 * @param {{week: number, ids: string[], scorm: boolean, signal: AbortSignal}} wanted
 * @param {(share: number) => void} report
 */
export async function weekFile({ week, ids, scorm, signal }, report) {
  /** @type {Record<string, string[]>} */
  const parcels = {};
  const elements = new Set();
  for (const [done, id] of ids.entries()) {
    parcels[id] = [];
    for (let variant = 0, count = 1; variant < count; variant++) {
      const parcel = await ask(`question-parcel/${id}/${variant}`, { signal });
      parcels[id].push(parcel.name);
      elements.add(parcel.element);
      count = parcel.variants;
      report((done + (variant + 1) / count) / ids.length);
    }
  }
  const init = { method: "POST", body: JSON.stringify({ parcels, scorm }), signal };
  const { head, foot, page, others } = await ask(`practice-file/${week}`, init);
  const html = [head, ...elements, foot].join("");
  return scorm ? zipped({ ...others, [page]: html }) : new Blob([html], { type: "text/html" });
}

/** @type {(week: number, ids: string[]) => void} */
export function showDownloads(week, ids) {
  const stopping = new AbortController();
  const status = el("p", { id: "saving-status", role: "status" });
  const bar = el("progress", { id: "saving-progress", "aria-label": tr("Progress"), hidden: "" });
  const buttons = Object.entries({ html: tr("Web page"), zip: tr("SCORM package") }).map(
    ([kind, label]) =>
      el("button", { id: `download-${kind}`, class: "primary", click: () => make(kind) }, label),
  );

  /** @param {string} kind */
  async function make(kind) {
    if (!bar.hidden) return;
    const name = `ucurve-week-${week}.${kind}`;
    const wanted = { week, ids, scorm: kind === "zip", signal: stopping.signal };
    for (const button of buttons) button.ariaDisabled = "true";
    Object.assign(bar, { hidden: false, value: 0 });
    setText(status, tr("Working. Closing this stops it."));
    try {
      const file = await weekFile(wanted, (value) => Object.assign(bar, { value }));
      save(file, name);
      setText(
        status,
        tr("Saved as {name}, {size} MB.", { name, size: (file.size / 1e6).toFixed(1) }),
      );
    } catch (error) {
      setText(status, tr("{error} Nothing was saved.", { error: messageOf(error) }));
    }
    for (const button of buttons) button.ariaDisabled = null;
    bar.hidden = true;
  }

  const foot = el("div", { class: "buttons" }, ...buttons, bar);
  showDialog(tr("Download week {week}", { week }), el("p", {}, ABOUT), foot, status);
  foot.closest("dialog")?.addEventListener("close", () => stopping.abort());
}
