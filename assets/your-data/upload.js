// A table comes in by choosing, dropping or pasting. It stays in this tab's memory.

import { all, el, listen, setText, targetOf } from "../player/dom.js";
import { tr } from "../player/language.js";
import { notify } from "../player/notices.js";
import { controlOf, set, settingOf, state } from "../player/player.js";

/** @typedef {{also: Record<string, string>, most: number, tooLarge: string}} UploadControl */

// The server takes this much in one request, which may have to hold the table and its test file.
const MOST_TOGETHER = 29 * 2 ** 20;
const MEGABYTE = 2 ** 20 * (4 / 3); // as base64
const slots = () => all("[data-upload]");
const bar = el("progress", { "aria-label": tr("Progress of the upload") });
const status = el("span");
const progress = el("div", { id: "sending", hidden: "" }, status, bar);

/** @type {(blob: Blob) => Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(new Blob([blob]));
  });
}

/** @type {(slot: HTMLElement, file: File | undefined) => Promise<unknown>} */
async function take(slot, file) {
  if (!file || !state.scene) return;
  const [key, table] = [slot, slots()[0]].map(({ dataset }) => String(dataset.upload));
  const { also, most, tooLarge } = /** @type {UploadControl} */ (
    /** @type {unknown} */ (controlOf(key))
  );
  if (file.size > most) return notify("refusal", [tooLarge]);
  const content = await base64(file).catch(() => null);
  if (content === null) {
    return notify("refusal", [
      tr("“{name}” could not be opened. Is it a folder, or in use?", { name: file.name }),
    ]);
  }
  if (key !== table && content.length + (state.values[table]?.length ?? 0) > MOST_TOGETHER) {
    return notify("refusal", [
      tr("A table and its test file may have 21 MB together. Save fewer rows."),
    ]);
  }
  const views = state.values.view === "draw" ? { view: undefined } : {};
  set({ [key]: `${content},${file.name}`, ...also, ...views });
}

/** @param {string} text */
const takeText = (text) => text.trim() && take(slots()[0], new File([text], tr("pasted table")));

/** A field of its own, because a phone pastes nowhere else. */
function pasteField() {
  const field = el("textarea", {
    id: "paste",
    rows: 1,
    placeholder: tr("or paste here"),
    "aria-label": tr("Paste a table here"),
    input: (/** @type {InputEvent} */ { inputType }) => {
      if (!inputType?.startsWith("insertFrom")) return;
      takeText(field.value);
      field.value = "";
    },
  });
  return field;
}

/** @type {(slot: HTMLElement, place: number) => void} */
function build(slot, place) {
  if (slot.querySelector("input")) return;
  const chooser = el("input", {
    type: "file",
    hidden: "",
    change: async () => {
      await take(slot, chooser.files?.[0]);
      chooser.value = "";
    },
  });
  const name = settingOf(String(slot.dataset.upload)).label;
  const label = place ? tr("Choose {name}", { name: name.toLowerCase() }) : tr("Choose a file");
  const choose = el("button", { click: () => chooser.click() }, label);
  slot.prepend(choose, chooser, ...(place ? [] : [pasteField(), progress]));
}

/** @param {{sent: number, total: number} | null} sending */
function showProgress(sending) {
  progress.hidden = !sending;
  if (!sending) return;
  const [sent, total] = [sending.sent, sending.total].map((size) => (size / MEGABYTE).toFixed(1));
  const isSent = sending.sent >= sending.total;
  setText(
    status,
    isSent ? tr("Reading the table…") : tr("Sending {sent} of {total} MB", { sent, total }),
  );
  if (isSent) bar.removeAttribute("value");
  else Object.assign(bar, { max: sending.total, value: sending.sent });
}

document.addEventListener("paste", (event) => {
  const [[slot], pasted] = [slots(), event.clipboardData];
  if (!slot || !pasted || targetOf(event).closest("input, textarea:not(#paste)")) return;
  event.preventDefault();
  // A spreadsheet offers its cells as text, and also as a picture of them.
  takeText(pasted.getData("text/plain")) || take(slot, pasted.files[0]);
});
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    if (!slots().length || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const slot = slots().find((one) => one.contains(targetOf(event))) ?? slots()[0];
    for (const one of slots())
      one.classList.toggle("inviting", one === slot && name === "dragover");
    if (name === "drop") take(slot, event.dataTransfer.files[0]);
  });
}
listen("mounted", () => slots().forEach(build));
listen("sending", showProgress);
