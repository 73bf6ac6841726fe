// Homework that can be marked: a student's ID sets her sample, and she hands in one short block.
// components/classroom/homework/block.py reads that block.
import { mainSlider } from "../controls/controls.js";
import { publicAddress } from "../player/address.js";
import { copy } from "../player/dialog.js";
import { el, listen, setText } from "../player/dom.js";
import { remember, remembered } from "../player/memory.js";
import { notify } from "../player/notices.js";
import { current, link, set, settingOf, state } from "../player/player.js";
import { fetchBody } from "../player/requests.js";
import { backOff, messageOf, Refusal } from "../player/trouble.js";

/** @type {(id: string, maxlength: number) => HTMLInputElement} */
const box = (id, maxlength) =>
  el("input", { id, maxlength, inputmode: "text", autocomplete: "off" });
const id = box("student-id", 80);
const answer = box("own-answer", 200);
const reason = el("textarea", { id: "own-reason", rows: 1, maxlength: 2000 });
const hint = el("span", { id: "assignment-hint", class: "hint", role: "status" });
/** @type {{assignment: string, id: string, seed: string} | null} */
let drawn = null;

const assignment = () => state.options.assignment;
const draftName = () => `draft-1-${assignment()}`;
const isDrawn = () => drawn?.assignment === assignment() && drawn?.id === id.value.trim();

function choice() {
  const key = state.scene && mainSlider();
  return key ? `${settingOf(key).label}: ${current(key)}` : "";
}

async function drawSample(failures = 0) {
  const asked = { assignment: assignment(), id: id.value.trim() };
  const isStale = () => asked.assignment !== assignment() || asked.id !== id.value.trim();
  remember("student-id", asked.id);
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
  document.body.toggleAttribute("data-needs-id", Boolean(assignment()) && !isDrawn());
  if (!assignment()) return;
  const said = `This sample is yours. Your choice is handed in too${choice() && ` (${choice()})`}.`;
  setText(hint, isDrawn() ? said : "Type your student ID first. It draws your own sample.");
  const seed = isDrawn() && state.page.settings?.seed && drawn?.seed;
  // Not while the player is still announcing its last change.
  if (seed && current("seed") !== seed) queueMicrotask(() => set({ seed }));
}

function copyBlock() {
  if (!isDrawn()) {
    id.focus();
    return notify("refusal", ["Type your student ID first."]);
  }
  const lines = [
    `U-Curve answer 1, assignment ${assignment()}`,
    `ID: ${id.value.trim()}`,
    `Link: ${publicAddress(link({ options: {} }))}`,
    `Answer: ${answer.value.trim()}`,
    `Reason: ${reason.value.trim()}`,
  ];
  copy("Your answer", lines.join("\n"));
}

/** @param {HTMLElement} panel the one that shows the question */
function addForm(panel) {
  if (!assignment()) return;
  [answer.value, reason.value] = JSON.parse(remembered(draftName()) ?? '["", ""]');
  id.value = remembered("student-id") ?? "";
  drawSample();
  /** @type {(label: string, field: Node) => Node} */
  const labelled = (label, field) => el("label", {}, label, field);
  const fields = [
    labelled("Student ID", id),
    labelled("Answer", answer),
    labelled("Reason", reason),
  ];
  const copyButton = panel.querySelector("button") ?? "";
  panel.append(el("div", { id: "answer-form" }, ...fields, copyButton, hint));
}

id.addEventListener("change", () => drawSample());
for (const field of [answer, reason]) {
  field.addEventListener("input", () =>
    remember(draftName(), JSON.stringify([answer.value, reason.value])),
  );
}
listen("settings", keepSample);
// The player goes back to the last values that worked; setting her seed again would never end.
listen("refused", ({ values }) => {
  if (values.seed === drawn?.seed && state.scene?.asked.seed !== values.seed) drawn = null;
});
listen("question", addForm);
listen("hand-in", copyBlock);
