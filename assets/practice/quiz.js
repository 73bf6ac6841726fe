// An instructor's quiz bank for Moodle or Canvas. The server sends one question at a time.

import { save } from "../controls/actions.js";
import { showDialog, showDialogOnTop, tickBox } from "../player/dialog.js";
import { all, el, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { messageOf } from "../player/trouble.js";
import { ask } from "./download.js";
import { zipped } from "./zip.js";

/** @import { Course, Exercise } from "./page.js" */
/**
 * As components/practice/quiz/routes.py reads and writes them.
 * @typedef {{week: number, exercises: string[], variants: number, platform: string, seed: string}} Bank
 * @typedef {{text: string, right: boolean, feedback: string, tolerance: string}} Answer
 */

const USUAL_VARIANTS = 30;
const MOST_VARIANTS = 100;
const ABOUT = tr(
  "The platform deals each student one variant of each exercise, and grades it. The " +
    "variants are drawn afresh for this bank. The file holds the answers, so keep it " +
    "from students.",
);

export const freshSeed = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/** @type {(kind: string, bank: Bank, at: number, signal: AbortSignal) => Promise<any>} */
const question = (kind, bank, at, signal) =>
  ask(`quiz/${kind}`, { method: "POST", body: JSON.stringify({ ...bank, at }), signal });

/** @param {string} html from the server, where anyone's text has been kept as text */
const prose = (html) => Object.assign(el("div", { class: "prose" }), { innerHTML: html });

/** @type {(bank: Bank, signal: AbortSignal, report: (share: number) => void) => Promise<File>} */
export async function bankFile(bank, signal, report) {
  /** @type {Record<string, Blob>} */
  const files = {};
  const size = bank.exercises.length * bank.variants;
  let [at, suffix] = [0, ""];
  do {
    const piece = await question("piece", bank, at, signal);
    for (const [path, part] of Object.entries(piece.parts)) {
      const bytes = Uint8Array.from(atob(part), (letter) => letter.charCodeAt(0));
      files[path] = new Blob([files[path] ?? "", bytes]);
    }
    suffix = piece.suffix;
    report(++at / size);
  } while (at < size);
  const parts = suffix === ".zip" ? [await zipped(files)] : Object.values(files);
  return new File(parts, `ucurve-week-${bank.week}-${bank.platform}${suffix}`);
}

/** @param {Answer} answer */
const answerRow = ({ text, right, feedback, tolerance }) =>
  el(
    "li",
    { class: right ? "right" : "wrong" },
    el("b", {}, right ? tr("Correct") : tr("Wrong")),
    tolerance ? el("div", {}, `${text} ± ${tolerance}`) : prose(text),
    prose(feedback),
  );

/** @type {(bank: Bank, title: string, signal: AbortSignal) => void} */
function showPreview(bank, title, signal) {
  const status = el("span", { role: "status" });
  const sheet = el("div", { id: "quiz-preview" });
  let asked = 0;
  async function next() {
    const turn = ++asked;
    const at = (turn - 1) % bank.variants;
    setText(status, tr("Setting a question…"));
    try {
      const item = await question("preview", bank, at, signal);
      if (turn !== asked) return;
      sheet.replaceChildren(
        prose(item.asked),
        el("h3", {}, tr("Answers and their feedback")),
        el("ul", {}, ...item.answers.map(answerRow)),
        el("h3", {}, tr("Worked solution")),
        prose(item.solution),
      );
      setText(status, tr("Variant {number} of {all}", { number: at + 1, all: bank.variants }));
    } catch (error) {
      setText(status, messageOf(error));
    }
  }
  const button = el("button", { id: "next-variant", click: next }, tr("Next variant"));
  showDialogOnTop(title, el("div", { class: "buttons quiz" }, button, status), sheet);
  next();
}

/** @param {Course} course */
export function showQuizBanks({ exercises, weeks }, first = 1) {
  const stopping = new AbortController();
  const { signal } = stopping;
  let seed = freshSeed();
  const offered = [...new Set(exercises.map((it) => it.week))].sort((a, b) => a - b);
  const options = offered.map(
    (at) => new Option(`${at} · ${weeks[at]}`, String(at), false, at === first),
  );
  const week = el("select", { id: "quiz-week", change: list }, ...options);
  const platforms = ["Moodle", "Canvas"].map((name) => new Option(name, name.toLowerCase()));
  const platform = el("select", { id: "quiz-platform" }, ...platforms);
  const limits = { min: 1, max: MOST_VARIANTS, value: USUAL_VARIANTS, required: "" };
  const variants = el("input", { id: "quiz-variants", type: "number", ...limits });
  const rows = el("ul", { id: "quiz-exercises", "aria-label": tr("Exercises") });
  const status = el("p", { id: "saving-status", role: "status" });
  const bar = el("progress", { id: "saving-progress", "aria-label": tr("Progress"), hidden: "" });
  const button = el(
    "button",
    { id: "download-quiz", class: "primary", click: make },
    tr("Download"),
  );

  /** @type {(ids: string[]) => Bank} */
  const bankOf = (ids) => ({
    week: Number(week.value),
    exercises: ids,
    variants: variants.valueAsNumber,
    platform: platform.value,
    seed,
  });

  /** @param {Exercise} exercise */
  function row({ id, title, skill }) {
    const click = () => variants.reportValidity() && showPreview(bankOf([id]), title, signal);
    const named = {
      class: "link",
      "data-exercise": id,
      "aria-label": tr("Preview: {title}", { title }),
      click,
    };
    const box = tickBox("exercise", id, true, title, " ", el("small", {}, skill));
    return el("li", {}, box, el("button", named, tr("Preview")));
  }

  function list() {
    rows.replaceChildren(...exercises.filter((it) => it.week === Number(week.value)).map(row));
  }

  async function make() {
    if (!bar.hidden || !variants.reportValidity()) return;
    const bank = bankOf(all(":checked", rows).map((box) => box.getAttribute("value") ?? ""));
    button.ariaDisabled = "true";
    Object.assign(bar, { hidden: false, value: 0 });
    setText(status, tr("Working. Closing this stops it."));
    try {
      const file = await bankFile(bank, signal, (value) => Object.assign(bar, { value }));
      save(file, file.name);
      const size = (file.size / 1e6).toFixed(1);
      setText(
        status,
        tr("Saved as {name}, {size} MB. Its secret seed is {seed}.", {
          name: file.name,
          size,
          seed: bank.seed,
        }),
      );
      seed = freshSeed();
    } catch (error) {
      setText(status, tr("{error} Nothing was saved.", { error: messageOf(error) }));
    }
    button.ariaDisabled = null;
    bar.hidden = true;
  }

  const fields = Object.entries({
    [tr("Week")]: week,
    [tr("For")]: platform,
    [tr("Variants of each")]: variants,
  });
  const labels = fields.map(([name, field]) => el("label", {}, name, field));
  const head = el("div", { class: "buttons quiz" }, ...labels);
  const foot = el("div", { class: "buttons" }, button, bar);
  list();
  showDialog(tr("Make a quiz bank"), el("p", {}, ABOUT), head, rows, foot, status);
  foot.closest("dialog")?.addEventListener("close", () => stopping.abort());
}
