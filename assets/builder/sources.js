// Where steps come from, besides the labs: a tour, a file or an exercise.

import { newStep, readDraft } from "../classroom/draft.js";
import { askBuilder, editing } from "../classroom/lecture.js";
import { closeDialogs, showDialog } from "../player/dialog.js";
import { el } from "../player/dom.js";
import { tr } from "../player/language.js";
import { field } from "./form.js";

/** @import { Lecture } from "../classroom/draft.js" */
/** @import { Offered, Restructure } from "./page.js" */

const VARIANTS = 600;
const EXERCISE = tr(
  "It becomes a step that you can edit, with its picture and its worked solution. Each time that " +
    "you add it, it has other numbers.",
);

/** @type {(lecture: Lecture, restructure: Restructure) => void} */
function take(lecture, restructure) {
  /** @param {boolean} replacing */
  const taken = (replacing) => {
    closeDialogs();
    restructure((draft) => {
      const steps = lecture.step.map(newStep);
      if (replacing) Object.assign(draft, lecture, { step: steps });
      else draft.step.push(...steps);
      editing.id = steps[0].id;
    });
  };
  if (!readDraft().step.length) return taken(true);
  const buttons = el(
    "div",
    { class: "buttons" },
    el(
      "button",
      { id: "append", class: "primary", click: () => taken(false) },
      tr("Add its steps"),
    ),
    el("button", { id: "replace", click: () => taken(true) }, tr("Replace my draft")),
  );
  showDialog(lecture.title, el("p", {}, tr("You already have a draft.")), buttons);
}

/** @type {(tour: string, restructure: Restructure) => Promise<void>} */
export const startFrom = async (tour, restructure) =>
  take(await askBuilder("start", { tour }), restructure);

/** @type {(file: File, restructure: Restructure) => Promise<void>} */
export const openFile = async (file, restructure) =>
  take(await askBuilder(`open?${new URLSearchParams({ name: file.name })}`, file), restructure);

/** @type {(offered: Offered, chosen: (name: string) => unknown) => void} */
export function chooseTour({ tours }, chosen) {
  const options = Object.entries(tours).map(([value, title]) => el("option", { value }, title));
  choose(
    tr("Start from a tour"),
    tr("Its steps become yours to edit."),
    tr("Tour"),
    options,
    chosen,
  );
}

/** @type {(offered: Offered, chosen: (id: string) => unknown) => void} */
export function chooseExercise({ weeks, exercises }, chosen) {
  const groups = Object.entries(weeks).map(([week, title]) => {
    const own = exercises.filter((it) => it.week === Number(week));
    const options = own.map((it) => el("option", { value: it.id }, `${it.title} (${it.skill})`));
    return el("optgroup", { label: tr("Week {week}: {title}", { week, title }) }, ...options);
  });
  const filled = groups.filter((group) => group.firstChild);
  choose(tr("Add an exercise"), EXERCISE, tr("Exercise"), filled, chosen);
}

/** @param {string} exercise */
export const exerciseStep = async (exercise) =>
  newStep(
    await askBuilder("exercise", { exercise, variant: Math.floor(Math.random() * VARIANTS) }),
  );

/** @type {(title: string, about: string, label: string, options: Node[], chosen: (value: string) => unknown) => void} */
function choose(title, about, label, options, chosen) {
  const menu = el("select", { id: "source" }, ...options);
  const click = () => {
    closeDialogs();
    chosen(menu.value);
  };
  const use = el("button", { id: "use-source", class: "primary", click }, tr("Use it"));
  showDialog(title, el("p", {}, about), field(label, menu), use);
}
