// A tour: a run of links, each with a text, and a question whose answer waits to be revealed.
import { showMarkdown } from "../player/dash.js";
import { byId, el, listen } from "../player/dom.js";
import { go, shellReady } from "../player/navigation.js";
import { notify } from "../player/notices.js";
import { setOptions, state } from "../player/player.js";
import { fetchTour } from "../player/requests.js";
import { messageOf, Refusal } from "../player/trouble.js";

/** @import { Step, Tour } from "../player/requests.js" */

/** @type {Tour | null} */
let tour = null;
let index = 0;

export const onTour = () => Boolean(tour);
export const restoreStep = () => tour && go(tour.steps[index].link, { record: "instead" });

/** @param {number} by */
export function moveStep(by) {
  if (!tour?.steps[index + by]) return;
  index += by; // at once, so that a quick second press goes on from here
  go(tour.steps[index].link);
}

function leave() {
  setOptions({ tour: undefined, step: undefined });
  show(null);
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
    button("restore-step", "Restore", "Restore this step (R)", restoreStep),
    button("previous-step", "‹", "Previous step (Page Up)", () => moveStep(-1), index > 0),
    el("span", { id: "step-count" }, `${index + 1} / ${count}`),
    button("next-step", "›", "Next step (Page Down)", () => moveStep(1), index < count - 1),
    button("leave-tour", "✕", "Leave the tour", leave),
  ];
}

/** @param {Step} step */
function question({ question, answer }) {
  const button = el("button", { "data-tool": "reveal", class: "primary" }, "Reveal the answer");
  const reply = el(
    "div",
    { id: "step-answer", "aria-live": "polite" },
    el("p", {}, answer),
    button,
  );
  return question ? [el("p", {}, question), answer ? reply : ""] : [];
}

/** @param {Tour | null} found */
function show(found) {
  tour = found;
  byId("tour").hidden = !tour;
  document.body.toggleAttribute("data-touring", Boolean(tour));
  const step = tour?.steps[index];
  showMarkdown("step-text", step?.text ?? "");
  if (!tour || !step) return;
  const focused = byId("step-head").querySelector(":focus")?.id;
  byId("step-head").replaceChildren(...head(tour));
  byId("step-question").replaceChildren(...question(step));
  if (focused) byId(focused).focus();
}

/** @param {import("../player/link.js").Link} target */
async function follow(target) {
  const { tour: name, step = "" } = target.options;
  await shellReady;
  if (!name) return show(null);
  let found = tour;
  try {
    if (found?.name !== name) found = await fetchTour(name);
  } catch (error) {
    const reason = error instanceof Refusal ? `There is no tour “${name}”.` : messageOf(error);
    notify("refusal", [reason]);
    return show(null);
  }
  if (state.options.tour !== name || (state.options.step ?? "") !== step) return;
  if (!found.steps[Number(step) - 1]) return go(found.steps[0].link, { record: "instead" });
  index = Number(step) - 1;
  show(found);
}

listen("page", follow);
listen("reveal", () => byId("step-answer")?.classList.add("revealed"));
