// A link with `assignment=`: a student's ID sets her sample, and she hands in one short block.
// components/classroom/homework/block.py reads that block.

import { mainSlider } from "../controls/controls.js";
import { publicAddress } from "../player/address.js";
import { copy } from "../player/dialog.js";
import { listen } from "../player/dom.js";
import { tr } from "../player/language.js";
import { remembered } from "../player/memory.js";
import { notify } from "../player/notices.js";
import { current, link, set, settingOf, state } from "../player/player.js";
import { listed } from "../player/query.js";
import { fetchBody } from "../player/requests.js";
import { backOff, messageOf, Refusal } from "../player/trouble.js";
import {
  answerForm,
  askForId,
  draftOf,
  idBox,
  keepDraft,
  reason,
  showWhose,
  textBox,
  typedId,
} from "./answer-form.js";

const answer = textBox("own-answer", 200);
/** @type {{assignment: string, id: string, seed: string} | null} */
let drawn = null;
/** Whose draft is shown. */
let owner = "";

const assignment = () => state.options.assignment;
const isDrawn = () => drawn?.assignment === assignment() && drawn?.id === typedId();
const keep = () => keepDraft(assignment(), owner, { answer: answer.value, reason: reason.value });

/** A draft of format 1 was kept for the browser, beside the last ID that was typed. */
function firstDraft() {
  const kept = remembered("student-id") === typedId() && remembered(`draft-1-${assignment()}`);
  const [answer, reason] = JSON.parse(kept || "[]");
  return kept ? { answer, reason } : undefined;
}

function takeId() {
  const draft = draftOf(assignment(), typedId()) ?? firstDraft();
  // What she wrote before she gave any ID is her own.
  if (draft || owner) [answer.value, reason.value] = [draft?.answer ?? "", draft?.reason ?? ""];
  owner = typedId();
  keep();
  drawSample();
}

async function drawSample(failures = 0) {
  const asked = { assignment: assignment(), id: typedId() };
  const isStale = () => asked.assignment !== assignment() || asked.id !== typedId();
  try {
    const init = { method: "POST", body: JSON.stringify(asked) };
    const found = asked.id && (await fetchBody("own-sample", (reply) => reply.json(), init));
    if (isStale()) return;
    drawn = found ? { ...asked, seed: String(found.seed) } : null;
    notify("assignment", []);
  } catch (error) {
    notify("assignment", [messageOf(error)]);
    const again = () => isStale() || drawSample(failures + 1);
    if (!(error instanceof Refusal)) setTimeout(again, 1000 * backOff(error, failures));
  }
  keepSample();
}

function keepSample() {
  if (!assignment()) return document.body.removeAttribute("data-needs-id");
  const key = state.scene && mainSlider();
  showWhose(isDrawn(), key ? `${settingOf(key).label}: ${current(key)}` : "");
  const seed = isDrawn() && state.page.settings?.seed && drawn?.seed;
  // Not while the player is still announcing its last change.
  if (seed && current("seed") !== seed) queueMicrotask(() => set({ seed }));
}

function copyBlock() {
  if (!isDrawn()) return askForId();
  // Or her own link would offer Reveal.
  const without = [...new Set([...listed(state.options.without), "hide"])].join();
  const lines = [
    `U-Curve answer 1, assignment ${assignment()}`,
    `ID: ${typedId()}`,
    `Link: ${publicAddress(link({ options: state.values.hide ? { without } : {} }))}`,
    `Answer: ${answer.value.trim()}`,
    `Reason: ${reason.value.trim()}`,
  ];
  copy(tr("Your answer"), lines.join("\n"));
}

/** @param {HTMLElement} panel the one that shows the question */
function addForm(panel) {
  const button = panel.querySelector("button");
  if (!assignment() || !button) return;
  owner = idBox.value = answer.value = reason.value = "";
  panel.append(answerForm(button, { Answer: answer }));
  keepSample();
}

idBox.addEventListener("change", takeId);
for (const field of [answer, reason]) field.addEventListener("input", keep);
listen("settings", keepSample);
// The player goes back to the last values that worked; setting her seed again would never end.
listen("refused", ({ values }) => {
  if (values.seed === drawn?.seed && state.scene?.asked.seed !== values.seed) drawn = null;
});
listen("homework", addForm);
listen("hand-in", copyBlock);
