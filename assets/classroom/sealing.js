// Set homework → a sealed file and its key. The server sends one sample at a time.

import { save } from "../controls/actions.js";
import { el, listen } from "../player/dom.js";
import { tr } from "../player/language.js";
import { link } from "../player/player.js";
import { fetchBody } from "../player/requests.js";
import { messageOf, Refusal, withRetries } from "../player/trouble.js";

/** @typedef {{prompt: string, title?: string, points?: number, tolerance?: number}} Terms */

const MOST_TRIES = 8;
const ABOUT = tr(
  "One file that needs no server. Each student’s ID picks her sample, on which she " +
    "chooses by cross-validation. The truth is only in your key.",
);

/** @type {(step: string, request: object, signal?: AbortSignal) => Promise<any>} */
async function ask(step, request, signal = new AbortController().signal) {
  const init = { method: "POST", body: JSON.stringify(request), signal };
  const once = () => fetchBody(`seal/${step}`, (reply) => reply.json(), init);
  const answer = await withRetries(once, MOST_TRIES, signal);
  if (answer.refusal) throw new Refusal(answer.refusal);
  return answer;
}

/**
 * A sealed homework from a link and a prompt: the key and the students' file, by their names.
 * @param {string} href
 * @param {Terms} terms
 * @param {{report?: (share: number) => unknown, signal?: AbortSignal}} watching
 * @returns {Promise<[string, Blob][]>}
 */
export async function sealedHomework(href, terms, { report, signal } = {}) {
  const { link, samples } = await ask("task", { link: href }, signal);
  const [pool, elements] = /** @type {any[][]} */ ([[], []]);
  for (let place = 0; place < samples; place++) {
    /** @type {any} */
    let made = {};
    while (!made.sealed) made = await ask("sample", { link, terms, place, ...made }, signal);
    elements.push(made.sealed.element);
    pool.push({ ...made.sealed, element: "" });
    report?.(pool.length / samples);
  }
  const { parts, key } = await ask("files", { link, terms, pool }, signal);
  const [[head, middle, foot], [first, ...others]] = [parts, elements];
  const file = new Blob([head, first, middle, ...others, foot], { type: "text/html" });
  return [
    [`homework-${key.name}-key.json`, new Blob([JSON.stringify(key)])],
    [`homework-${key.name}.html`, file],
  ];
}

/** @param {{holder: HTMLElement, question: HTMLTextAreaElement}} dialog */
async function offerSealing({ holder, question }) {
  const [href, stopping] = [link().split("#")[0], new AbortController()];
  holder.closest("dialog")?.addEventListener("close", () => stopping.abort());
  const title = el("input", { name: "title", maxlength: 100, placeholder: tr("Homework 3") });
  /** @type {(name: string, value: number, min: number, max: number) => HTMLInputElement} */
  const number = (name, value, min, max) =>
    el("input", { type: "number", name, value, min, max, step: "any", required: "" });
  const [points, tolerance] = [number("points", 10, 0.5, 1000), number("tolerance", 1, 0, 5)];
  const start = el(
    "button",
    { id: "start-sealing", class: "primary" },
    tr("Make the file and key"),
  );
  const bar = el("progress", { "aria-label": tr("Progress of the homework"), hidden: "" });
  const status = el("p", { id: "sealing-status", role: "status" }, ABOUT);
  const again = el("div", { class: "buttons" });
  const fields = Object.entries({
    [tr("Title")]: title,
    [tr("Full points")]: points,
    [tr("Tolerance, in standard errors")]: tolerance,
  }).map(([label, box]) => el("label", { class: "field" }, label, box));
  const form = el("form", { id: "sealing" }, ...fields, start);
  holder.append(el("h3", {}, tr("Seal it, to mark it fairly")), status, form, bar, again);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const rule = { points: points.valueAsNumber, tolerance: tolerance.valueAsNumber };
    const terms = { prompt: question.value, title: title.value, ...rule };
    const report = (/** @type {number} */ value) => Object.assign(bar, { value, hidden: false });
    form.inert = true;
    report(0);
    status.replaceChildren(tr("Drawing the samples. Closing this stops it."));
    try {
      const files = await sealedHomework(href, terms, { report, signal: stopping.signal });
      const [[key], [file]] = files;
      status.replaceChildren(
        tr("Hand out {file}. Keep {key} to yourself: marking needs it.", { file, key }),
      );
      // A browser may let only the first of two downloads through, so each has a button too.
      for (const [name, blob] of files) save(blob, name);
      again.replaceChildren(
        ...files.map(([name, blob]) => el("button", { click: () => save(blob, name) }, name)),
      );
    } catch (error) {
      status.replaceChildren(messageOf(error));
    }
    [form.inert, bar.hidden] = [false, true];
  });
  await ask("task", { link: href }, stopping.signal).catch((error) => {
    status.replaceChildren(messageOf(error));
    form.remove();
  });
}

listen("homework-dialog", offerSealing);
