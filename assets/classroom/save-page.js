// Share → Save as a web page. The server sends one scene at a time, and they are joined here.

import { save } from "../controls/actions.js";
import { showDialog, tickBox } from "../player/dialog.js";
import { el, onTool } from "../player/dom.js";
import { tr, trn } from "../player/language.js";
import { isOwnSeed, OWN_SAMPLE } from "../player/link.js";
import { current, settingOf, state } from "../player/player.js";
import { listed } from "../player/query.js";
import { fetchBody } from "../player/requests.js";
import { messageOf, withRetries } from "../player/trouble.js";

/** @import { Texts } from "../player/query.js" */
/**
 * As components/saving/routes.py answers.
 * @typedef {{entry: object, element: string}} Saved
 * @typedef {{offered: string[], kept: string[], live: Record<string, string[]>, whole: boolean,
 *   changes: object[], bytes: number}} Plan
 */

const MOST_TRIES = 8;
const ABOUT = tr(
  "One file that needs no server and no network: for a course site, slides or a USB " +
    "stick. Each control that stays live makes it larger.",
);
const OWN_DATA = tr(
  "The file will hold the points, rows and labels that it can show of these data. " +
    "Whoever has the file can read them.",
);

/** @type {(parts: string[], saved: Saved[]) => Blob} */
export function joined([head, middle, foot], saved) {
  const [first, ...others] = new Set(saved.map(({ element }) => element));
  return new Blob([head, first, middle, ...others, foot], { type: "text/html" });
}

/** The work of saving one view. */
export class Saving {
  /** @type {Map<string, Saved[]>} */
  made = new Map();

  /** @param {{name: string, values: Texts, options: Texts}} view */
  constructor(
    { name, values, options: { present, ...options } },
    stopping = new AbortController(),
  ) {
    this.name = name;
    // Each reader is to have her own sample, and not this browser's.
    this.values = isOwnSeed(values.seed) ? { ...values, seed: OWN_SAMPLE } : values;
    this.options = options;
    this.stopping = stopping;
  }

  /** @type {(step: string, more: object) => Promise<any>} A busy server is asked again. */
  async ask(step, more) {
    const { values, options, stopping } = this;
    const body = JSON.stringify({ values, options, ...more });
    const init = { method: "POST", body, signal: stopping.signal };
    const path = `save/${this.name}/${step}`;
    return withRetries(
      () => fetchBody(path, (reply) => reply.json(), init),
      MOST_TRIES,
      init.signal,
    );
  }

  /** @type {(changes: object, whole: boolean, report: (share: number) => void) => Promise<Saved[]>} */
  async scenes(changes, whole, report) {
    const key = JSON.stringify([changes, whole, this.options]);
    const known = this.made.get(key);
    if (known) return known;
    let answer = await this.ask("scene", { changes, whole });
    while (answer.study) {
      report(answer.study.done / answer.study.total);
      answer = await this.ask("scene", { changes, whole, study: answer.study });
    }
    this.made.set(key, answer.scenes);
    return answer.scenes;
  }

  /** @type {(report: (share: number) => void) => Promise<number>} The bytes of its own scene. */
  async measure(report) {
    const scenes = await this.scenes({}, true, report);
    return scenes.reduce((sum, { element }) => sum + element.length, 0);
  }

  /** @type {(plan: Plan, report: (share: number) => void) => Promise<Saved[]>} */
  async all({ changes, whole }, report) {
    /** @type {Saved[]} */
    const saved = [];
    for (const [done, change] of changes.entries()) {
      const part = (/** @type {number} */ share) => report((done + share) / changes.length);
      saved.push(...(await this.scenes(change, whole, part)));
      part(1);
    }
    return saved;
  }

  /** @type {(plan: Plan, report: (share: number) => void) => Promise<Blob>} */
  async file(plan, report) {
    const saved = await this.all(plan, report);
    const entries = saved.map(({ entry }) => entry);
    return joined((await this.ask("frame", { live: plan.live, entries })).parts, saved);
  }
}

/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

function showSaving() {
  if (!state.scene) return;
  const saving = new Saving({ ...state, name: state.page.name });
  const { without = "" } = saving.options;
  // Also with no upload, as a table may come from an instructor's folder or a notebook.
  const takesData = Object.values(state.page.settings ?? {}).some((s) => s.keptIn !== "query");
  const mayLock = current("hide") && !listed(without).includes("hide");
  const ticks = el("fieldset", { hidden: "" }, el("legend", {}, tr("Keep these controls live")));
  const lock = tickBox(
    "lock",
    "1",
    false,
    tr("Leave the hidden answers out, so that none can be revealed"),
  );
  const form = el("form", { id: "saving" }, ticks, mayLock ? lock : "");
  const status = el("p", { id: "saving-status", role: "status" }, tr("Measuring this view…"));
  const bar = el("progress", { id: "saving-progress", "aria-label": tr("Progress of the saving") });
  const start = el("button", { id: "start-saving", class: "primary", disabled: "" }, tr("Save"));
  const warning = takesData ? el("p", { class: "notice" }, OWN_DATA) : "";
  const foot = el("div", { class: "buttons" }, start, bar);
  showDialog(tr("Save as a web page"), el("p", {}, ABOUT), warning, form, status, foot);
  form.closest("dialog")?.addEventListener("close", () => saving.stopping.abort());

  const report = (/** @type {number} */ share) => Object.assign(bar, { value: share });
  const measured = saving.measure(report);
  /** @type {Plan} */
  let plan;
  let turn = 0;

  /** @param {FormDataEntryValue[] | null} keep */
  async function replan(keep) {
    const mine = ++turn;
    start.disabled = true;
    const asked = measured.then((bytes) => saving.ask("plan", { bytes, keep }));
    const [{ value, reason }] = /** @type {any[]} */ (await Promise.allSettled([asked]));
    if (mine !== turn) return;
    bar.hidden = true;
    if (!value) return status.replaceChildren(messageOf(reason));
    plan = value;
    showPlan(ticks, plan);
    status.replaceChildren(tr("The file will be about {size}.", { size: megabytes(plan.bytes) }));
    start.disabled = false;
  }

  async function make() {
    const locked = new FormData(form).has("lock");
    saving.options.without = [without, locked && "hide"].filter(Boolean).join(",");
    if (!saving.options.without) delete saving.options.without;
    start.disabled = form.inert = true;
    Object.assign(bar, { hidden: false, value: 0 });
    status.replaceChildren(tr("Working. Closing this stops it."));
    try {
      const file = await saving.file(plan, report);
      save(file, `${saving.name}.html`);
      status.replaceChildren(
        tr("Saved as {name}.html, {size}.", { name: saving.name, size: megabytes(file.size) }),
      );
    } catch (error) {
      status.replaceChildren(tr("{error} Nothing was saved.", { error: messageOf(error) }));
    }
    start.disabled = form.inert = false;
    bar.hidden = true;
  }

  ticks.addEventListener("change", () => replan(new FormData(form).getAll("keep")));
  start.addEventListener("click", make);
  replan(null);
}

/** @type {(ticks: HTMLFieldSetElement, plan: Plan) => void} */
function showPlan(ticks, { offered, kept, live }) {
  if (ticks.hidden) {
    const hint = () => el("small", { class: "hint" });
    ticks.append(
      ...offered.map((k) => tickBox("keep", k, kept.includes(k), settingOf(k).label, hint())),
    );
    ticks.hidden = !offered.length;
  }
  for (const box of ticks.querySelectorAll("input")) {
    const count =
      box.value in live
        ? trn("{count} value", "{count} values", live[box.value].length)
        : tr("every value");
    box.parentElement?.querySelector(".hint")?.replaceChildren(box.checked ? count : "");
  }
}

onTool("save-page", showSaving);
