// The page on which she picks a week, a topic or a mixed revision, and looks after her progress.

import { save } from "../controls/actions.js";
import { closeDialogs, showDialog } from "../player/dialog.js";
import { el, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { go } from "../player/navigation.js";
import { messageOf } from "../player/trouble.js";
import { showDownloads } from "./download.js";
import { merged, readProgress, result, standing } from "./progress.js";
import { showQuizBanks } from "./quiz.js";

/** @import { Desk } from "./page.js" */
/** @import { Progress } from "./progress.js" */

export const MIXED = "mixed";
export const STANDINGS = {
  new: tr("not yet answered"),
  missed: tr("will come back"),
  right: tr("right"),
};
const SIGNS = { new: "", missed: "↺", right: "✓" };
const LARGEST_FILE = 1e6;
const ABOUT = tr(
  "Each exercise asks again and again with other data, and has hints and a worked " +
    "solution. What you miss at the first try comes back later.",
);

/** @type {(progress: Progress, id: string) => HTMLElement} */
export function dot(progress, id) {
  const kind = standing(progress, id);
  return el("i", { class: `dot ${kind}`, "aria-hidden": "true" }, SIGNS[kind]);
}

/** @type {(progress: Progress, ids: string[]) => string} */
export function countsOf(progress, ids) {
  const right = ids.filter((id) => standing(progress, id) === "right").length;
  return right === ids.length
    ? tr("All done. Go on for more.")
    : tr("{right} of {all} right", { right, all: ids.length });
}

/** @type {(desk: Desk, week: number) => string} */
export const weekTitle = ({ course }, week) =>
  tr("Week {week} · {title}", { week, title: course.weeks[week] });

/** @type {(desk: Desk, week: number) => HTMLElement} */
function weekCard({ course, store }, week) {
  const ids = course.exercises.flatMap((it) => (it.week === week ? [it.id] : []));
  const { progress } = store;
  const words = [
    el("small", {}, tr("Week {week}", { week })),
    " ",
    el("strong", {}, course.weeks[week]),
  ];
  if (!ids.length) {
    return el("li", { class: "card" }, el("div", {}, ...words), el("p", {}, tr("No exercises")));
  }
  const click = () => showDownloads(week, ids);
  const named = {
    class: "link",
    "data-week": week,
    "aria-label": tr("Download week {week}", { week }),
    click,
  };
  return el(
    "li",
    { class: "card" },
    el("a", { href: `./practice?week=${week}` }, ...words),
    el("div", { class: "dots" }, ...ids.map((id) => dot(progress, id))),
    el("p", {}, countsOf(progress, ids), course.saved ? "" : el("button", named, tr("Download"))),
  );
}

/** @param {Desk} desk */
function mixedCard({ course, store }) {
  const { progress } = store;
  const begun = course.exercises.filter(({ id }) => standing(progress, id) !== "new");
  const weeks = [...new Set(course.exercises.map(({ week }) => week))].sort((a, b) => a - b);
  const options = weeks.map((week) => new Option(tr("Up to week {week}", { week }), String(week)));
  const menu = el("select", { id: "mixed-weeks", "aria-label": tr("Weeks to revise") }, ...options);
  menu.value = String(Math.max(...(begun.length ? begun.map(({ week }) => week) : weeks)));
  const click = () => go(`./practice?week=${menu.value}&topic=${MIXED}`);
  const start = el("button", { id: "start-mixed", class: "primary", click }, tr("Start"));
  const words = [
    el("small", {}, tr("Before an exam")),
    " ",
    el("strong", {}, tr("Mixed revision")),
  ];
  const buttons = el("div", { class: "buttons" }, menu, start);
  return el("li", { class: "card mixed" }, el("div", {}, ...words), buttons);
}

/** @param {Desk} desk */
const forInstructors = ({ course }) => [
  el("h3", {}, tr("For instructors")),
  el("p", {}, tr("Set a week’s exercises as a quiz that Moodle or Canvas deals out and grades.")),
  el("button", { id: "make-quiz", click: () => showQuizBanks(course) }, tr("Make a quiz bank")),
];

/** @param {Desk} desk */
function wholeCourse(desk) {
  const { weeks, topics } = desk.course;
  const cards = Object.keys(weeks).map((week) => weekCard(desk, Number(week)));
  const links = Object.entries(topics).map(([name, title]) =>
    el("li", {}, el("a", { href: `./practice?topic=${name}` }, title)),
  );
  return [
    el("h2", { tabindex: -1 }, tr("Practice")),
    el("p", {}, ABOUT),
    el("ul", { id: "weeks" }, ...cards, mixedCard(desk)),
    el("h3", {}, tr("Or one topic")),
    el("ul", { id: "topics" }, ...links),
    ...(desk.course.saved ? [] : forInstructors(desk)),
  ];
}

/** @type {(desk: Desk, week: number) => HTMLElement[]} */
function oneWeek(desk, week) {
  const { progress } = desk.store;
  const rows = desk.course.exercises.map(({ id, title }) => {
    const link = el("a", { href: `./practice?topic=${id}` }, title);
    return el(
      "li",
      {},
      dot(progress, id),
      link,
      el("small", {}, STANDINGS[standing(progress, id)]),
    );
  });
  return [
    el("h2", { tabindex: -1 }, weekTitle(desk, week)),
    el("p", {}, ABOUT),
    el("ul", { id: "exercises" }, ...rows),
    el("a", { class: "start", href: `./practice?week=${week}` }, tr("Practise them all")),
  ];
}

/** @type {(desk: Desk, refresh: (news: string) => void) => HTMLElement[]} */
function keeping({ store, hosted, course }, refresh) {
  const title = el("h3", {}, tr("Your progress"));
  if (hosted) {
    const ids = course.exercises.map(({ id }) => id);
    const said = tr(
      "Your course site keeps it. Your score is {score}%: the share of the exercises in " +
        "which you have had a question right at the first try.",
      { score: result(store.progress, ids).score },
    );
    return [title, el("p", {}, said)];
  }
  const status = el("p", { id: "progress-status", role: "status", tabindex: -1 });
  const picker = el("input", { type: "file", accept: ".json", hidden: "", change: load });
  async function load() {
    const [file] = picker.files ?? [];
    if (!file) return;
    try {
      const loaded = readProgress(file.size > LARGEST_FILE ? "" : await file.text());
      store.update((own) => merged(own, loaded));
      refresh(tr("The file’s progress has been added to yours."));
    } catch (error) {
      setText(status, tr("{error} Nothing was changed.", { error: messageOf(error) }));
    }
    picker.value = "";
  }
  function saveFile() {
    const text = JSON.stringify(store.progress, null, 1);
    save(new Blob([text], { type: "application/json" }), "ucurve-progress.json");
  }
  function erase() {
    closeDialogs();
    store.erase();
    refresh(tr("Your progress has been erased."));
  }
  const confirm = () =>
    showDialog(
      tr("Erase your progress?"),
      el("p", {}, tr("This erases every week’s progress from this browser. It cannot be undone.")),
      el("button", { id: "really-erase", class: "primary", click: erase }, tr("Erase it")),
    );
  const buttons = el(
    "div",
    { class: "buttons" },
    el("button", { id: "save-progress", click: saveFile }, tr("Save to a file")),
    el("button", { id: "load-progress", click: () => picker.click() }, tr("Load from a file")),
    el("button", { id: "erase-progress", click: confirm }, tr("Erase")),
    picker,
  );
  const said = tr("It stays in this browser, and nobody else sees it. A file takes it to another.");
  return [title, el("p", {}, said), buttons, status];
}

/** @param {Desk} desk */
export function contents(desk) {
  const element = el("div", { id: "contents" });
  const week = desk.course.saved?.week;
  /** @param {string} news */
  function refresh(news) {
    const parts = keeping(desk, refresh);
    element.replaceChildren(...(week ? oneWeek(desk, week) : wholeCourse(desk)), ...parts);
    if (news) Object.assign(parts[parts.length - 1], { textContent: news }).focus();
  }
  refresh("");
  return element;
}
