// The page /builder: the lecture's steps, the open one's fields, and what can be done with it all.

import * as drafts from "../classroom/draft.js";
import { askBuilder, editing } from "../classroom/lecture.js";
import { tabRole } from "../classroom/live/role.js";
import { save } from "../controls/actions.js";
import { present } from "../player/display.js";
import { byId, el, listen, setText } from "../player/dom.js";
import { tr } from "../player/language.js";
import { go } from "../player/navigation.js";
import { notify } from "../player/notices.js";
import { state } from "../player/player.js";
import { messageOf } from "../player/trouble.js";
import { field, StepForm, textBox } from "./form.js";
import { showHandout } from "./handout.js";
import { canRedo, canUndo, edit, notice, redo, undo } from "./history.js";
import { preview, previewPane } from "./preview.js";
import { chooseExercise, chooseTour, exerciseStep, openFile, startFrom } from "./sources.js";
import { viewOf } from "./views.js";
import { saveWebPage } from "./web-page.js";

/** @import { Draft, DraftStep, Lecture } from "../classroom/draft.js" */
/** @import { Texts } from "../player/query.js" */
/**
 * @typedef {import("../practice/page.js").Course & {tours: Texts, limits: string}} Offered
 * @typedef {(change: (draft: Draft) => unknown) => void} Restructure
 */

const EMPTY = tr(
  "Open any lab, set it up as you want to show it, and choose Share, then “Add to my lecture”. " +
    "Or start from one of the tours, and make it yours.",
);

const offered = () => /** @type {Offered} */ (state.page);
const isHere = () => state.page.name === "builder" && Boolean(byId("builder"));
let tourToStart = "";

/** @param {() => unknown} act whatever goes wrong is told, and changes nothing */
async function attempt(act) {
  notify("refusal", []);
  try {
    await act();
  } catch (error) {
    notify("refusal", [messageOf(error)]);
  }
}

/** @type {(id: string, label: string, act: () => unknown, enabled?: unknown) => HTMLButtonElement} */
const button = (id, label, act, enabled = true) =>
  Object.assign(el("button", { id, click: () => attempt(act) }, label), { disabled: !enabled });

/** @type {(act: () => unknown) => () => void} */
const thenShow = (act) => () => {
  act();
  show();
};

/** @type {Restructure} */
const restructure = (change) => attempt(thenShow(() => edit(change)));

/** @type {(change: (draft: Draft) => unknown, field?: string) => void} The fields stay as they are. */
const write = (change, field) =>
  attempt(() => {
    edit(change, field);
    const steps = drafts.readDraft().step;
    byId("undo").toggleAttribute("disabled", !canUndo());
    byId("redo").toggleAttribute("disabled", !canRedo());
    const open = steps.find(({ id }) => id === editing.id);
    if (open) setText(byId(`step-${open.id}`), open.title || tr("Untitled"));
    preview(open);
  });

/** @type {(use: (lecture: Lecture, steps: {link: string}[]) => unknown) => () => Promise<void>} */
const checked = (use) => async () => {
  const lecture = drafts.lectureOf(drafts.readDraft());
  await use(lecture, (await askBuilder("play", { lecture })).steps);
};

/** @type {(lecture: Lecture, ending: string) => string} */
function fileName({ title }, ending) {
  const words = title.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["lecture"];
  return `${words.join("-").slice(0, 60)}.${ending}`;
}

async function download() {
  const lecture = drafts.lectureOf(drafts.readDraft());
  const text = await askBuilder("write", { lecture });
  save(new Blob([text], { type: "application/toml" }), fileName(lecture, "toml"));
}

/** @param {Draft} draft */
function head(draft) {
  /** @type {(key: "title" | "summary") => Node} */
  const box = (key) => {
    const input = () => write((stored) => (stored[key] = made.value), `lecture ${key}`);
    const made = textBox({ id: `lecture-${key}`, value: draft[key], input });
    return made;
  };
  const presentAll = checked((_, [first]) => go(first.link).then(() => present(true)));
  const teach = checked(async (_, [first]) => {
    await go(first.link);
    if (tabRole() !== "teaching") await (await import("../classroom/live/teach.js")).teach();
  });
  const page = checked((lecture) => saveWebPage(lecture, fileName(lecture, "html")));
  const handout = checked((lecture) => showHandout(lecture, byId("builder"), show));
  const ready = draft.step.length;
  const uses = [
    Object.assign(button("present-lecture", tr("Present"), presentAll, ready), {
      className: "primary",
    }),
    button("teach-lecture", tr("Run a live class"), teach, ready),
    button("save-lecture", tr("Save as a web page"), page, ready),
    button("print-lecture", tr("Print a handout"), handout, ready),
    button("download-lecture", tr("Download"), download, ready),
  ];
  const fields = [field(tr("Lecture"), box("title")), field(tr("Summary"), box("summary"))];
  return el("header", {}, ...fields, el("div", { class: "buttons" }, ...uses));
}

/** @param {Draft} draft */
function outline({ step: steps }) {
  /** @param {DraftStep} step */
  const item = ({ id, title }) => {
    const open = thenShow(() => (editing.id = id));
    const made = button(`step-${id}`, title || tr("Untitled"), open);
    return el("li", {}, Object.assign(made, { ariaCurrent: id === editing.id ? "step" : null }));
  };
  /** @param {string} exercise */
  const addExercise = async (exercise) => {
    const added = await exerciseStep(exercise);
    restructure(({ step }) => insert(step, added));
  };
  const picker = el("input", { id: "lecture-file", type: "file", accept: ".toml", hidden: "" });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) attempt(() => openFile(file, restructure)).then(() => (picker.value = ""));
  });
  const afresh = () => restructure((draft) => Object.assign(draft, drafts.emptyDraft()));
  return el(
    "nav",
    { "aria-label": tr("The lecture’s steps") },
    el(
      "div",
      { class: "buttons" },
      button("undo", tr("Undo"), thenShow(undo), canUndo()),
      button("redo", tr("Redo"), thenShow(redo), canRedo()),
    ),
    el("ol", { id: "steps" }, ...steps.map(item)),
    el("a", { href: "./" }, tr("Add a view from the labs")),
    button("add-exercise", tr("Add an exercise…"), () =>
      chooseExercise(offered(), (id) => attempt(() => addExercise(id))),
    ),
    button("start-from", tr("Start from a tour…"), () =>
      chooseTour(offered(), (name) => attempt(() => startFrom(name, restructure))),
    ),
    button("open-lecture", tr("Open a file…"), () => picker.click()),
    button("clear-lecture", tr("Start afresh"), afresh, steps.length),
    picker,
    el("p", { class: "hint" }, offered().limits),
  );
}

/** @param {DraftStep[]} steps */
const placeIn = (steps) => steps.findIndex(({ id }) => id === editing.id);

/** @type {(steps: DraftStep[], added: DraftStep) => void} After the open step, which it becomes. */
function insert(steps, added) {
  steps.splice(placeIn(steps) + 1, 0, added);
  editing.id = added.id;
}

/** @type {(step: DraftStep, at: number, count: number) => Node} */
function editor(step, at, count) {
  /** @type {(change: (steps: DraftStep[], at: number) => unknown) => () => void} */
  const rearranged = (change) => () =>
    restructure(({ step: steps }) => placeIn(steps) < 0 || change(steps, placeIn(steps)));
  /** @param {number} by */
  const move = (by) => rearranged((steps, at) => steps.splice(at + by, 0, ...steps.splice(at, 1)));
  const copy = rearranged((steps, at) => insert(steps, drafts.newStep(steps[at])));
  const remove = rearranged((steps, at) => {
    steps.splice(at, 1);
    editing.id = (steps[at] ?? steps.at(-1))?.id ?? "";
  });
  const changeView = () => {
    editing.changingView = true;
    const said = tr("Set the view up, and choose Share, then “Add to my lecture”.");
    return go(step.link).then(() => notify("settings", [said]));
  };
  const form = new StepForm(step, (changes, name) => {
    /** @param {Draft} draft */
    const change = (draft) => Object.assign(draft.step[placeIn(draft.step)] ?? {}, changes);
    write(change, name && `${step.id} ${name}`);
  });
  viewOf(step.link, true).then(
    (view) => form.offer(view),
    () => form.lists.replaceChildren(), // the preview says why
  );
  const presentHere = checked((_, steps) => go(steps[at].link).then(() => present(true)));
  const tools = el(
    "div",
    { class: "buttons" },
    button("move-up", tr("Move up"), move(-1), at > 0),
    button("move-down", tr("Move down"), move(1), at < count - 1),
    button("copy-step", tr("Copy"), copy),
    button("delete-step", tr("Delete"), remove),
    button("change-view", tr("Change its view"), changeView),
    button("present-here", tr("Present from here"), presentHere),
  );
  return el(
    "section",
    { id: "editor" },
    el("h2", {}, tr("Step {step}", { step: at + 1 })),
    tools,
    form.element,
  );
}

/** @param {unknown} error */
function unreadable(error) {
  const afresh = thenShow(() => {
    save(new Blob([drafts.storedDraft()], { type: "application/json" }), "draft.json");
    drafts.storeDraft("");
  });
  const way = button("rescue-draft", tr("Download it as it is, and start afresh"), afresh);
  return el("section", { class: "empty" }, el("p", {}, messageOf(error)), way);
}

function show() {
  if (!isHere()) return;
  notice();
  const focused = byId("builder").querySelector(":focus")?.id ?? "";
  try {
    const draft = drafts.readDraft();
    const at = Math.max(placeIn(draft.step), 0);
    const step = draft.step[at];
    editing.id = step?.id ?? "";
    const welcome = el("section", { class: "empty" }, el("h2", {}, tr("Build a lecture")), EMPTY);
    const parts = step ? [editor(step, at, draft.step.length), previewPane] : [welcome];
    byId("builder").replaceChildren(head(draft), outline(draft), ...parts);
    preview(step);
  } catch (error) {
    byId("builder").replaceChildren(unreadable(error));
  }
  if (focused) byId(focused)?.focus();
}

addEventListener("storage", ({ key }) => {
  if ([drafts.DRAFT_KEY, null].includes(key) && !byId("handout")) show();
});
listen("page", ({ name, values }) => {
  tourToStart = name === "builder" ? (values.start ?? "") : "";
  if (state.page.name === "builder" && name === "builder") setTimeout(show);
});
listen("mounted", () => {
  show();
  if (isHere() && tourToStart) attempt(() => startFrom(tourToStart, restructure));
});
