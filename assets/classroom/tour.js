// A tour: a run of links, each with a text, and a question whose answer waits to be revealed.

import { all, announce, byId, el, listen } from "../player/dom.js";
import { tr } from "../player/language.js";
import { readLink } from "../player/link.js";
import { go, shellReady } from "../player/navigation.js";
import { notify } from "../player/notices.js";
import { controlOf, current, isWithheld, setOptions, state } from "../player/player.js";
import { prose, showProse } from "../player/prose.js";
import { differing } from "../player/query.js";
import { fetchTour } from "../player/requests.js";
import { messageOf, Refusal } from "../player/trouble.js";
import { judge } from "./judge.js";
import { reveal } from "./predict.js";

/** @import { Outcome } from "./judge.js" */
/** @import { Step, Tour } from "../player/requests.js" */

/** @type {Tour | null} */
let tour = null;
let index = 0;
let revealed = false;
/** @type {(Outcome & {text: string}) | undefined} The choice that she picked, as HTML. */
let picked;
let unfoldedFor = "";
/** @type {Set<string>} By the user. The server may respell others, which is no change. */
let changed = new Set();

/** @type {Map<RegExp, typeof fetchTour>} By their names, tours that are no files of the server. */
export const otherTours = new Map();

export const onTour = () => Boolean(tour);
export const stepControls = () => tour?.steps[index].controls ?? [];
export const restoreStep = () => tour && go(tour.steps[index].link, { record: "instead" });

/** @param {number} by */
export function moveStep(by) {
  if (!tour?.steps[index + by]) return;
  index += by; // at once, so that a quick second press goes on from here
  go(tour.steps[index].link);
}

function leave() {
  const { name } = tour ?? {};
  setOptions({ tour: undefined, step: undefined });
  show(null);
  announce("left-tour", name);
}

/** @param {Tour} tour */
function head(tour) {
  const step = tour.steps[index];
  /** @type {(id: string, text: string, label: string, click: () => unknown, enabled?: boolean) => Node} */
  const button = (id, text, label, click, enabled = true) =>
    Object.assign(el("button", { id, "aria-label": label, title: label, click }, text), {
      disabled: !enabled,
    });
  const count = tour.steps.length;
  return [
    el("h2", {}, step.title),
    el("span", { class: "hint" }, tour.title),
    button("restore-step", tr("Restore"), tr("Restore this step (R)"), restoreStep),
    button("previous-step", "‹", tr("Previous step (Page Up)"), () => moveStep(-1), index > 0),
    el("span", { id: "step-count" }, `${index + 1} / ${count}`),
    button("next-step", "›", tr("Next step (Page Down)"), () => moveStep(1), index < count - 1),
    button("leave-tour", "✕", tr("Leave the tour"), leave),
  ];
}

/**
 * Whether the settings have left those of the step, in a way that it did not ask for.
 * @param {Step} step
 */
function hasStrayed({ link, controls }) {
  const linked = readLink(link)?.values ?? {};
  const free = ["hide", "reveal", ...controls];
  return [...changed].some(
    (key) =>
      !free.includes(key) &&
      controlOf(key) &&
      current(key) !== (linked[key] ?? controlOf(key).default),
  );
}

/**
 * What a readout or a setting now shows.
 * @param {string} name
 */
function shownAs(name) {
  const readout = state.picture?.readouts.find(({ id }) => id === name);
  return readout?.value ?? (controlOf(name) ? current(name) : "?");
}

/** @param {Step} step */
function choiceButtons({ correct, key }) {
  /** @param {number} at */
  function pick(at) {
    picked = { ...judge(key, at), text: key.options[at] };
    reveal();
  }
  return (correct ? key.options : []).map((html, at) =>
    el("button", { click: () => pick(at) }, prose("span", html, "")),
  );
}

function showVerdict() {
  const { right, feedback, text = "" } = picked ?? {};
  const verdict = right
    ? tr("“{choice}” is right.", { choice: text })
    : tr("“{choice}” is not right.", { choice: text });
  const html = picked ? `<strong>${verdict}</strong> ${feedback}` : "";
  byId("step-why").className = right ? "right" : "wrong";
  showProse("step-why", html, shownAs);
}

/** The parts of a step that follow the picture. */
function showWords() {
  const step = tour?.steps[index];
  const { text = "", question = "", answer = "", controls = [], conceal = [] } = step ?? {};
  const html = tour?.prose ?? {};
  showProse("step-text", html[text] ?? "", shownAs);
  showProse("step-asked", html[question] ?? "", shownAs);
  // Unseen, it keeps its room.
  showProse("step-said", html[answer] ?? "", revealed ? shownAs : () => "0.000");
  showVerdict();
  const hides =
    answer || step?.correct || conceal.length || (state.values.hide && !isWithheld("hide"));
  byId("step-answer").hidden = !step || !hides;
  const stillHides = state.values.hide && !answer && !picked;
  byId("step-answer").classList.toggle("revealed", revealed && !stillHides);
  byId("step-strayed").hidden = !(step && answer && revealed && hasStrayed(step));
  for (const part of all("#readouts .value, #stage :is(.graph, .body)")) {
    part.classList.toggle("concealed", !revealed && conceal.includes(part.id));
  }
  for (const control of all("[data-control]")) {
    control.classList.toggle("mentioned", controls.includes(control.dataset.control ?? ""));
  }
}

/** Brings the step's controls into view: once, and again if the rail changes its form. */
function unfoldMentioned() {
  const situation = `${tour?.name} ${index} ${document.documentElement.className}`;
  if (situation === unfoldedFor) return;
  unfoldedFor = situation;
  for (const folded of all("#more-controls:has(.mentioned)")) folded.toggleAttribute("open", true);
  const rail = byId("rail");
  for (const control of all(".mentioned")) {
    const below = control.getBoundingClientRect().bottom - rail.getBoundingClientRect().bottom;
    if (below > 0) rail.scrollBy(0, below + control.offsetHeight / 2);
  }
}

/** @param {Tour | null} found */
function show(found) {
  [tour, revealed, picked] = [found, false, undefined];
  byId("tour").hidden = !tour;
  document.body.toggleAttribute("data-touring", Boolean(tour));
  document.body.toggleAttribute("data-slide", Boolean(tour?.steps[index].slide));
  showWords();
  if (!tour) return;
  const focused = byId("step-head").querySelector(":focus")?.id;
  byId("step-head").replaceChildren(...head(tour));
  byId("step-choices").replaceChildren(...choiceButtons(tour.steps[index]));
  if (focused) byId(focused).focus();
}

/** @param {import("../player/link.js").Link} target */
async function follow(target) {
  const { tour: name, step = "" } = target.options;
  await shellReady;
  if (!name) return show(null);
  let found = tour;
  const [, other] = [...otherTours].find(([names]) => names.test(name)) ?? [];
  try {
    if (found?.name !== name) found = await (other ?? fetchTour)(name);
  } catch (error) {
    const isUnknown = error instanceof Refusal && !other;
    notify("refusal", [isUnknown ? tr("There is no tour “{name}”.", { name }) : messageOf(error)]);
    return show(null);
  }
  if (state.options.tour !== name || (state.options.step ?? "") !== step) return;
  if (!found.steps[Number(step) - 1]) return go(found.steps[0].link, { record: "instead" });
  index = Number(step) - 1;
  changed = new Set(differing(readLink(found.steps[index].link)?.values ?? {}, target.values));
  show(found);
}

listen("page", follow);
listen("changing", ({ before, values }) => {
  for (const key of differing(before, values)) changed.add(key);
});
listen("mounted", showWords);
listen("rest", unfoldMentioned);
listen("shown", () => tour && showWords());
listen("reveal", () => {
  revealed = true;
  showWords();
});
