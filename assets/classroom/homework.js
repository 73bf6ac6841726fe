// Making a homework link, showing its question, and copying a student's answer.
import { copy, copyButton, showDialog } from "../player/dialog.js";
import { byId, el, listen, onTool } from "../player/dom.js";
import { OWN_SAMPLE } from "../player/link.js";
import { notify } from "../player/notices.js";
import { current, link, state } from "../player/player.js";
import { sharedLink, showQr, warningLines } from "./share.js";

// With the rest of the link, this still fits the request line that servers accept.
const LONGEST_QUESTION = 400;
let shown;

const inUse = () =>
  Object.entries(state.page.settings).filter(
    ([key, { keptIn }]) =>
      key !== "hide" && keptIn === "query" && !state.scene.controls[key].hidden,
  );

function tick(name, value, label, checked = false) {
  const box = Object.assign(el("input", { type: "checkbox", name, value }), { checked });
  return el("label", {}, box, label);
}

const group = (legend, ticks) =>
  ticks.length ? el("fieldset", {}, el("legend", {}, legend), ...ticks) : "";

function homeworkLink(form) {
  const chosen = new FormData(form);
  const [hide, controls] = ["hide", "without"].map((name) => chosen.getAll(name));
  const given = (entries) => Object.fromEntries(Object.entries(entries).filter(([, text]) => text));
  const seed = chosen.has("own") ? OWN_SAMPLE : state.values.seed;
  const { hide: _, seed: __, ...others } = state.values;
  return link({
    values: { ...others, ...given({ seed, hide: hide.join(",") }) },
    options: given({
      without: [...controls, ...(hide.length ? ["hide"] : [])].join(","),
      embed: chosen.get("embed"),
      question: chosen.get("question").trim(),
    }),
  });
}

function showBuilder() {
  if (!state.scene) return;
  const { answers, controls } = state.scene;
  const hidden = current("hide").split(",");
  const question = el("textarea", { name: "question", rows: 2, maxlength: LONGEST_QUESTION });
  const result = el("textarea", { id: "homework-link", readonly: "", rows: 2 });
  const copying = copyButton("Copy the link", "The link", () => result.value);
  const update = () => {
    const href = homeworkLink(form);
    const frame = el("iframe", { src: href, title: "U-Curve", width: "100%", height: 680 });
    frame.allow = "clipboard-write; fullscreen";
    result.value = form.elements.embed.checked ? frame.outerHTML : href;
    copying.textContent = form.elements.embed.checked ? "Copy the HTML" : "Copy the link";
  };
  const form = el(
    "form",
    { input: update },
    el("label", { class: "field" }, "Your question, if you have one", question),
    controls.seed ? tick("own", "1", "Give each student a sample of their own") : "",
    tick("embed", "1", "Drop the page’s frame, to embed it in a course site"),
    group(
      "Hide these answers",
      controls.hide.options
        .filter(([kind]) => answers.includes(kind))
        .map(([kind, label]) => tick("hide", kind, label, hidden.includes(kind))),
    ),
    group(
      "Hide these controls",
      inUse().map(([key, { label }]) => tick("without", key, label)),
    ),
  );
  update();
  const qr = el("button", { click: () => showQr(homeworkLink(form)) }, "Show a QR code");
  showDialog(
    "Set homework, or embed this view",
    ...warningLines(),
    form,
    el("label", { class: "field" }, "To hand out", result),
    el("div", { class: "buttons" }, copying, qr),
  );
}

function answer() {
  const { picture, scene, page, options } = state;
  const spoken = (key) => {
    const labels = new Map(scene.controls[key].options);
    if (page.settings[key].kind === "switch") return current(key) === "1" ? "on" : "off";
    return current(key)
      .split(",")
      .map((text) => labels.get(text) ?? text)
      .join(", ");
  };
  const settings = inUse()
    .filter(([key]) => current(key))
    .map(([key, { label, kind }]) => `${kind === "none" ? key : label}: ${spoken(key)}`);
  const numbers = picture.readouts.map(({ label, value, hint }) =>
    [`${label}: ${value}`, hint && `(${hint})`].filter(Boolean).join(" "),
  );
  const heading = [`U-Curve: ${page.title}`, options.question && `Question: ${options.question}`];
  return [heading.filter(Boolean), settings, [...numbers, picture.caption], [sharedLink()]]
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function showQuestion() {
  const { question } = state.options;
  if (question === shown || !byId("homework")) return;
  shown = question;
  const button = el("button", { "data-tool": "copy-answer", class: "primary" }, "Copy my answer");
  byId("homework").replaceChildren(...(question ? [el("p", {}, question), button] : []));
}

onTool("homework", showBuilder);
onTool("copy-answer", () => {
  if (state.busy) return notify("refusal", ["The numbers are not final yet. Try again shortly."]);
  copy("Your answer", answer());
});
listen("settings", showQuestion);
listen("mounted", showQuestion);
