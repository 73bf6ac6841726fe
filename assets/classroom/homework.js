// Set homework as a link, show its question, and copy a student's answer. See also sealing.js.

import { copy, copyButton, showDialog, tickBox } from "../player/dialog.js";
import { announce, byId, el, listen, onTool } from "../player/dom.js";
import { tr } from "../player/language.js";
import { isOwnSeed, OWN_SAMPLE } from "../player/link.js";
import { notify } from "../player/notices.js";
import { controlOf, current, isFinal, link, settingOf, state } from "../player/player.js";
import { listed, withChanges } from "../player/query.js";
import { plainText } from "../player/scene.js";
import { sharedLink, showQr, warningLines } from "./share.js";

/** @import { Picture } from "../player/scene.js" */

// With the rest of the link, this still fits the request line that servers accept.
const LONGEST_QUESTION = 400;
const BLOCKED = tr(
  "This address begins with http:, so a platform on https: will block the frame. " +
    "Serve U-Curve over HTTPS, or upload a saved page instead.",
);
/** @type {string | undefined} */
let shown;
/** @type {FormData | null} What the dialog held when it was last closed on this page. */
let draft = null;

const inUse = () =>
  Object.keys(state.page.settings ?? {}).filter(
    (key) => key !== "hide" && settingOf(key).keptIn === "query" && !controlOf(key).hidden,
  );

/** What the dialog opens with: its last entries, or else those of the link. */
function entries() {
  const { values, options } = state;
  const linked = new FormData();
  linked.set("question", options.question ?? "");
  if (isOwnSeed(values.seed)) linked.set("own", "1");
  for (const key of listed(options.without)) linked.append("without", key);
  const found = draft ?? linked;
  for (const kind of current("hide").split(",")) found.append("hide", kind);
  return found;
}

/** @type {(legend: string, ticks: Node[]) => Node | string} */
const group = (legend, ticks) =>
  ticks.length ? el("fieldset", {}, el("legend", {}, legend), ...ticks) : "";

/** @param {FormData} chosen */
function homeworkLink(chosen) {
  const [hide, controls] = ["hide", "without"].map((name) => chosen.getAll(name));
  const seed = chosen.has("own") ? OWN_SAMPLE : state.values.seed;
  const options = {
    without: [...controls, ...(hide.length ? ["hide"] : [])].join(",") || undefined,
    embed: chosen.has("embed") ? "1" : undefined,
    question: String(chosen.get("question")).trim() || undefined,
  };
  return link({
    values: withChanges(state.values, { seed, hide: hide.join(",") || undefined }),
    options: withChanges({}, options),
  });
}

function showBuilder() {
  if (!state.scene) return;
  const { answers } = state.scene;
  const before = entries();
  /** @type {(name: string, value: string, label: string) => Node} */
  const tick = (name, value, label) =>
    tickBox(name, value, before.getAll(name).includes(value), label);
  const question = el("textarea", {
    name: "question",
    form: "homework-form",
    rows: 2,
    maxlength: LONGEST_QUESTION,
  });
  question.value = String(before.get("question"));
  const result = el("textarea", { id: "homework-link", readonly: "", rows: 2 });
  const copying = copyButton(tr("Copy the link"), tr("The link"), () => result.value);
  const blocked = el("p", { id: "frame-blocked", class: "notice" }, BLOCKED);
  const holder = el("section");
  const form = el(
    "form",
    { id: "homework-form" },
    inUse().includes("seed") ? tick("own", "1", tr("Give each student a sample of their own")) : "",
    tick("embed", "1", tr("Drop the page’s frame, to embed it in a course site")),
    group(
      tr("Hide these answers"),
      controlOf("hide")
        .options.filter(([kind]) => answers.includes(kind))
        .map(([kind, label]) => tick("hide", kind, label)),
    ),
    group(
      tr("Hide these controls"),
      inUse().map((key) => tick("without", key, settingOf(key).label)),
    ),
  );
  const update = () => {
    draft = new FormData(form);
    const href = homeworkLink(draft);
    const frame = el("iframe", { src: href, title: "U-Curve", width: "100%", height: 680 });
    frame.allow = "clipboard-write; fullscreen";
    result.value = draft.has("embed") ? frame.outerHTML : href;
    copying.textContent = draft.has("embed") ? tr("Copy the HTML") : tr("Copy the link");
    blocked.hidden = !(draft.has("embed") && href.startsWith("http:"));
  };
  for (const part of [form, question]) part.addEventListener("input", update);
  const click = () => showQr(homeworkLink(new FormData(form)));
  showDialog(
    tr("Set homework, or embed this view"),
    el("label", { class: "field" }, tr("Your question, if you have one"), question),
    holder,
    el("h3", {}, tr("Or hand out a link, whose hiding is no lock")),
    ...warningLines(),
    form,
    el("label", { class: "field" }, tr("To hand out"), result),
    blocked,
    el("div", { class: "buttons" }, copying, el("button", { click }, tr("Show a QR code"))),
  );
  update();
  announce("homework-dialog", { holder, question });
}

/** @param {string} key */
function spoken(key) {
  if (settingOf(key).kind === "switch") return current(key) === "1" ? "on" : "off";
  const labels = new Map(controlOf(key).options);
  return current(key)
    .split(",")
    .map((text) => labels.get(text) ?? text)
    .join(", ");
}

/**
 * A picture's readouts or, where it has none, its tables.
 * @param {Picture} picture
 */
function numbers({ readouts, columns }) {
  if (!readouts.length) {
    return columns
      .flat()
      .flatMap((card) => ("body" in card ? [card.title, plainText(card.body)] : []));
  }
  return readouts.map(({ label, value, hint }) => `${label}: ${value}${hint && ` (${hint})`}`);
}

/** @param {Picture} picture */
function answer(picture) {
  const { page, options } = state;
  const settings = inUse()
    .filter(current)
    .map((key) => `${settingOf(key).kind === "none" ? key : settingOf(key).label}: ${spoken(key)}`);
  const heading = [
    `U-Curve: ${page.title}`,
    options.question && tr("Question: {question}", { question: options.question }),
  ];
  return [heading.filter(Boolean), settings, [...numbers(picture), picture.caption], [sharedLink()]]
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function showQuestion() {
  const { question = "", assignment = "" } = state.options;
  const asked = question || assignment ? `${assignment} ${question}` : undefined;
  if (asked === shown || !byId("homework")) return;
  shown = asked;
  const button = el(
    "button",
    { "data-tool": "copy-answer", class: "primary" },
    tr("Copy my answer"),
  );
  byId("homework").replaceChildren(...(asked ? [el("p", {}, question), button] : []));
  announce("homework", byId("homework"));
}

onTool("homework", showBuilder);
onTool("copy-answer", () => {
  if (!isFinal() || !state.picture) {
    return notify("refusal", [tr("The numbers are not final yet. Try again shortly.")]);
  }
  if (byId("answer-form")) return announce("hand-in");
  copy(tr("Your answer"), answer(state.picture));
});
listen("settings", showQuestion);
listen("mounted", showQuestion);
listen("page", () => (draft = null));
