// A week's files in one zip. The server is asked for one scene or question at a time.

import { Saving } from "../classroom/save-page.js";
import { savedTour } from "../classroom/save-tour.js";
import { sealedHomework } from "../classroom/sealing.js";
import { save } from "../controls/actions.js";
import { showDialog, tickBox } from "../player/dialog.js";
import { all, el, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { readLink } from "../player/link.js";
import { fetchTour } from "../player/requests.js";
import { messageOf } from "../player/trouble.js";
import { ask, weekFile } from "../practice/download.js";
import { bankFile, freshSeed } from "../practice/quiz.js";
import { zipped } from "../practice/zip.js";

/**
 * As components/course/page.py writes it.
 * @typedef {{title: string, tours: string[], labs: string[], exercises: string[],
 *   homework: {link: string, sealed: boolean}}} Kit
 */
/** @typedef {(report: (share: number) => void) => Promise<[string, Blob][]>} Job */

const VARIANTS = 10;
const ABOUT = tr(
  "One zip of files that need no server and no network. Hand out its folder " +
    "“students”. The folder “instructor” holds answers, so keep that to yourself. It " +
    "can take a few minutes.",
);
const PARTS = {
  tours: tr("The tour"),
  labs: tr("Each lab’s opening view"),
  practice: tr("Practice"),
  homework: tr("The homework"),
  moodle: tr("A quiz bank for Moodle, with {variants} variants of each exercise", {
    variants: VARIANTS,
  }),
  canvas: tr("A quiz bank for Canvas, with {variants} variants of each exercise", {
    variants: VARIANTS,
  }),
};

/** @type {(href: string) => NonNullable<ReturnType<typeof readLink>>} */
const viewAt = (href) => /** @type {any} */ (readLink(href));

/** @type {(week: number, kit: Kit, stopping: AbortController) => Record<string, Job[]>} */
function jobsOf(week, { title, tours, labs, exercises, homework }, stopping) {
  const { signal } = stopping;
  /** @type {(href: string, name: string) => Job} */
  const view = (href, name) => async (report) => {
    const saving = new Saving(viewAt(href), stopping);
    const plan = await saving.ask("plan", { bytes: await saving.measure(() => {}) });
    return [[`students/${name}.html`, await saving.file(plan, report)]];
  };
  /** @type {(name: string) => Job} */
  const tour = (name) => async (report) => {
    const path = `save-tour/${encodeURIComponent(name)}`;
    /** @type {(part: string, request: object) => Promise<any>} */
    const post = (part, request) =>
      ask(`${path}/${part}`, { method: "POST", body: JSON.stringify(request), signal });
    const file = await savedTour((await fetchTour(name)).steps, post, stopping, report);
    const plain = name.replace(/[^\w-]/g, (letter) => `_${letter.charCodeAt(0)}`);
    return [[`students/tour-${plain}.html`, file]];
  };
  /** @type {Job} */
  const practice = async (report) => {
    const file = await weekFile({ week, ids: exercises, scorm: false, signal }, report);
    return [["students/practice.html", file]];
  };
  /** @type {Job} */
  const sealed = async (report) => {
    const terms = { title, prompt: viewAt(homework.link).options.question };
    const [key, file] = await sealedHomework(homework.link, terms, { report, signal });
    return [
      [`students/${file[0]}`, file[1]],
      [`instructor/${key[0]}`, key[1]],
    ];
  };
  /** @type {(platform: string) => Job} */
  const bank = (platform) => async (report) => {
    const wanted = { week, exercises, variants: VARIANTS, platform, seed: freshSeed() };
    const file = await bankFile(wanted, signal, report);
    return [[`instructor/${file.name}`, file]];
  };
  return {
    tours: tours.map(tour),
    labs: labs.map((href) => view(href, `lab-${viewAt(href).name}`)),
    practice: [practice],
    homework: [homework.sealed ? sealed : view(homework.link, "homework")],
    moodle: [bank("moodle")],
    canvas: [bank("canvas")],
  };
}

/** @type {(week: number, title: string, paths: string[]) => string} Its aims, and its files. */
function frontPage(week, title, paths) {
  const page = document.implementation.createHTMLDocument(title);
  page.documentElement.lang = document.documentElement.lang;
  const viewport = { name: "viewport", content: "width=device-width, initial-scale=1" };
  page.head.prepend(el("meta", { charset: "utf-8" }), el("meta", viewport));
  page.body.style.cssText =
    "max-width:40rem;margin:2rem auto;padding:1rem;font:1.1rem/1.6 system-ui";
  const names = paths.flatMap((path) => path.match(/^students\/(.*)/)?.[1] ?? []);
  page.body.append(
    el("h1", {}, title),
    ...all(`#week-${week} ~ *`).map((part) => part.cloneNode(true)),
    el("h2", {}, tr("This week’s files")),
    el("ul", {}, ...names.map((href) => el("li", {}, el("a", { href }, href)))),
  );
  return `<!DOCTYPE html>${page.documentElement.outerHTML}`;
}

/** @type {(week: number, kit: Kit) => void} */
export function showKit(week, kit) {
  const stopping = new AbortController();
  const jobs = jobsOf(week, kit, stopping);
  const ticks = Object.entries(PARTS).map(([part, label]) => tickBox("part", part, true, label));
  const form = el(
    "form",
    { id: "kit" },
    el("fieldset", {}, el("legend", {}, tr("Put in")), ...ticks),
  );
  const status = el("p", { id: "saving-status", role: "status" });
  const bar = el("progress", { id: "saving-progress", "aria-label": tr("Progress"), hidden: "" });
  const button = el(
    "button",
    { id: "download-kit", class: "primary", click: make },
    tr("Download"),
  );
  /** @type {Map<Job, [string, Blob][]>} After a failure, only the rest is made again. */
  const made = new Map();

  async function make() {
    if (!bar.hidden) return;
    const chosen = new FormData(form).getAll("part").flatMap((part) => jobs[String(part)]);
    if (!chosen.length) return setText(status, tr("Tick at least one part."));
    [button.ariaDisabled, form.inert, bar.hidden] = ["true", true, false];
    try {
      for (const [done, job] of chosen.entries()) {
        setText(
          status,
          tr("Making part {number} of {all}. Closing this stops it.", {
            number: done + 1,
            all: chosen.length,
          }),
        );
        /** @param {number} share */
        const report = (share) => Object.assign(bar, { value: (done + share) / chosen.length });
        report(0);
        if (!made.has(job)) made.set(job, await job(report));
      }
      const files = Object.fromEntries(chosen.flatMap((job) => made.get(job) ?? []));
      const front = frontPage(week, kit.title, Object.keys(files));
      const zip = await zipped({ "students/index.html": front, ...files });
      const name = `ucurve-week-${week}-kit.zip`;
      save(zip, name);
      setText(
        status,
        tr("Saved as {name}, {size} MB.", { name, size: (zip.size / 1e6).toFixed(1) }),
      );
    } catch (error) {
      setText(status, tr("{error} Nothing was saved.", { error: messageOf(error) }));
    }
    [button.ariaDisabled, form.inert, bar.hidden] = [null, false, true];
  }

  const foot = el("div", { class: "buttons" }, button, bar);
  showDialog(kit.title, el("p", {}, ABOUT), form, foot, status);
  foot.closest("dialog")?.addEventListener("close", () => stopping.abort());
}
