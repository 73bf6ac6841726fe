// Her own lecture, seen from the labs: a view is added to it, and it plays as a tour.

import { closeDialogs, showDialog } from "../player/dialog.js";
import { all, el, listen, onTool } from "../player/dom.js";
import { tr } from "../player/language.js";
import { isOwnSeed, OWN_SAMPLE, readLink } from "../player/link.js";
import { go } from "../player/navigation.js";
import { notify } from "../player/notices.js";
import { link, setOptions, settingOf, state } from "../player/player.js";
import { withChanges } from "../player/query.js";
import { fetchBody } from "../player/requests.js";
import { messageOf, Refusal, withRetries } from "../player/trouble.js";
import { changeDraft, lectureOf, newStep, readDraft } from "./draft.js";
import { otherTours } from "./tour.js";

/** @import { Texts } from "../player/query.js" */
/** @import { DraftStep, Lecture } from "./draft.js" */

const DRAFT = ".draft";
const MOST_TRIES = 4;
const ELSEWHERE = tr(
  "This link is to a lecture that is kept in another browser. Here is its view.",
);
const PRIVATE = tr(
  "A step is a link, and a link holds no table. Use an example table, or drawn points.",
);

/** The step that the builder has open, and whether she left it to change its view. */
export const editing = { id: "", changingView: false };
/** @type {Lecture | undefined} */
let playing;

/** Her lecture as it was when she began to present it, if she is presenting it. */
export const presented = () => (state.options.tour === DRAFT ? playing : undefined);

/** @type {(action: string, sent: object, signal?: AbortSignal) => Promise<any>} */
export function askBuilder(action, sent, signal) {
  const init = { method: "POST", body: sent instanceof Blob ? sent : JSON.stringify(sent), signal };
  const ask = () => fetchBody(`builder/${action}`, (reply) => reply.json(), init);
  return withRetries(ask, MOST_TRIES, signal);
}

/** @type {(values: Texts) => Texts} Each reader is to have her own sample, and not this browser's. */
const forEveryone = (values) => (isOwnSeed(values.seed) ? { ...values, seed: OWN_SAMPLE } : values);

otherTours.set(/^\.draft$/, async () => {
  try {
    playing = lectureOf(readDraft());
    if (!playing.step.length) throw new Refusal(ELSEWHERE);
    return await askBuilder("play", { lecture: playing });
  } catch (error) {
    if (error instanceof Refusal) setOptions({ tour: undefined, step: undefined });
    throw error;
  }
});
otherTours.set(/^\.class-/, async (name) => (await import("./live/attend.js")).fetchLecture(name));

/** With nothing of how it is displayed, or of the tour or homework that it is in. */
function viewLink() {
  const options = withChanges({}, { without: state.options.without });
  const { search, hash } = new URL(link({ values: forEveryone(state.values), options }));
  return `./${state.path}${search}${hash}`;
}

/** @type {(step: DraftStep, href: string) => void} What it covers and asks for is the lab's. */
function giveView(step, href) {
  if (readLink(step.link)?.name !== state.page.name) [step.controls, step.conceal] = [[], []];
  step.link = href;
}

function addView() {
  const isPrivate = Object.keys(state.values).some((key) => settingOf(key).keptIn === "memory");
  if (isPrivate) throw new Refusal(PRIVATE);
  if (state.page.name === "marking")
    throw new Refusal(tr("Marking cannot be a step of a lecture."));
  const tab = all("#tabs label:has(input:checked)")[0]?.textContent;
  const added = newStep({ title: tab || state.page.title, link: viewLink() });
  changeDraft((draft) => draft.step.push(added));
  const { step: steps } = readDraft();
  const changed = editing.changingView ? steps.findIndex(({ id }) => id === editing.id) : -1;
  /** @param {string} id */
  const edit = (id) => {
    editing.id = id;
    closeDialogs();
    go("./builder");
  };
  const replace = () => {
    changeDraft((draft) => {
      draft.step = draft.step.filter(({ id }) => id !== added.id);
      for (const step of draft.step) if (step.id === editing.id) giveView(step, added.link);
    });
    edit(editing.id);
  };
  const instead = tr("Make it the view of step {step} instead", { step: changed + 1 });
  const buttons = el(
    "div",
    { class: "buttons" },
    el(
      "button",
      { id: "write-step", class: "primary", click: () => edit(added.id) },
      tr("Write it"),
    ),
    changed < 0 ? "" : el("button", { id: "replace-view", click: replace }, instead),
    el("button", { id: "keep-exploring", click: closeDialogs }, tr("Keep exploring")),
  );
  const said = tr("You can write its text and its question now, or later in the lecture builder.");
  showDialog(
    tr("This view is step {step} of your lecture", { step: steps.length }),
    el("p", {}, said),
    buttons,
  );
}

onTool("add-step", () => {
  try {
    addView();
  } catch (error) {
    notify("refusal", [messageOf(error)]);
  }
});
listen("page", ({ name }) => {
  if (name === "builder") editing.changingView = false;
});
