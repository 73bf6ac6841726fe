// A sealed homework's page. components/classroom/homework/block.py reads what it copies.

import { copy } from "../player/dialog.js";
import { byId, el, listen } from "../player/dom.js";
import { tr } from "../player/language.js";
import { current, settingOf, start, state } from "../player/player.js";
import { withChanges } from "../player/query.js";
import {
  answerForm,
  askForId,
  draftOf,
  idBox,
  keepDraft,
  reason,
  showWhose,
  typedId,
} from "./answer-form.js";
import { checkFor, sampleFor } from "./identity.js";

const { name = "", samples } = byId("sealed").dataset;
/** Whose sample and draft are shown. */
let owner = "";

const slider = () => state.scene?.frameKey ?? "";
const sample = () => String(sampleFor(name, owner, Number(samples)));
const isHers = () => Boolean(owner) && owner === typedId() && current("sample") === sample();

function keep() {
  if (isHers()) keepDraft(name, owner, { level: state.values[slider()], reason: reason.value });
}

function follow() {
  if (!state.scene || !byId("answer-form")) return;
  showWhose(isHers(), `${settingOf(slider()).label}: ${current(slider())}`);
  keep();
}

function takeId() {
  if (!state.scene) return;
  const draft = draftOf(name, typedId());
  // What she wrote before she gave any ID is her own.
  if (draft || owner) reason.value = draft?.reason ?? "";
  owner = typedId();
  // Afresh, so that no level is left from another student.
  const changes = { sample: sample(), [slider()]: draft?.level };
  start(state.page, { ...state, values: withChanges({}, changes) });
}

function copyBlock() {
  if (!isHers()) return askForId();
  const [key, level] = [slider(), current(slider())];
  const lines = [
    `U-Curve answer 2, assignment ${name}`,
    `ID: ${owner}`,
    `Choice: ${key} = ${level}`,
    `Check: ${checkFor(name, owner, key, level)}`,
    `Reason: ${reason.value.trim()}`,
  ];
  copy(tr("Your answer"), lines.join("\n"));
}

idBox.addEventListener("input", follow);
idBox.addEventListener("change", takeId);
reason.addEventListener("input", keep);
// The address may still hold the last student's choice.
listen("page", (link) => (link.values = {}));
listen("settings", follow);
listen("hand-in", copyBlock);
listen("mounted", () => {
  const button = el(
    "button",
    { "data-tool": "copy-answer", class: "primary" },
    tr("Copy my answer"),
  );
  const prompt = el("p", {}, byId("sealed").textContent ?? "");
  byId("homework").replaceChildren(prompt, answerForm(button));
  showWhose(false, "");
  follow();
});
