// A table comes in by choosing, dropping or pasting. It stays in this tab's memory.
import { el, listen } from "../player/dom.js";
import { notify } from "../player/notices.js";
import { set, state } from "../player/player.js";

const slot = () => document.querySelector("[data-upload]");
const retry = el("div", { class: "retry" });
let sent = null;

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(new Blob([blob]));
  });
}

function send(text, options = {}) {
  const key = slot().dataset.upload;
  const views = state.values.view === "draw" ? { view: undefined } : {};
  sent = text;
  retry.replaceChildren();
  set({ [key]: text, ...state.scene.controls[key].also, ...views, ...options });
}

async function take(file) {
  if (!file || !state.scene) return;
  const { most, tooLarge } = state.scene.controls[slot().dataset.upload];
  if (file.size > most) return notify("refusal", [tooLarge]);
  try {
    send(`${await base64(file)},${file.name}`);
  } catch {
    notify("refusal", [`“${file.name}” could not be opened. Is it a folder, or in use?`]);
  }
}

const takeText = (text) => text.trim() && take(new File([text], "pasted table"));

/** A refused file never reaches the preview, so its corrections are offered here. */
function offerRetry({ values }) {
  const key = slot()?.dataset.upload;
  if (!key || values[key] !== sent || sent === state.scene.asked[key]) return;
  const menus = state.scene.controls[key].retryWith.map((name) => {
    const options = state.scene.controls[name].options.map(([value, label]) =>
      Object.assign(new Option(label, value), { selected: value === values[name] }),
    );
    return el("select", { name, id: `retry-${name}` }, ...options);
  });
  const again = () => send(sent, Object.fromEntries(menus.map(({ name, value }) => [name, value])));
  retry.replaceChildren(
    ...menus.map((menu) => el("label", {}, state.page.settings[menu.name].label, menu)),
    el("button", { id: "retry", click: again }, "Try that file again"),
  );
}

function build() {
  if (!slot() || slot().firstChild) return;
  const chooser = el("input", {
    type: "file",
    hidden: "",
    change: async () => {
      await take(chooser.files[0]);
      chooser.value = "";
    },
  });
  // A field of its own, because a phone pastes nowhere else.
  const field = el("textarea", {
    id: "paste",
    rows: 1,
    placeholder: "or paste here",
    "aria-label": "Paste a table here",
    input: ({ inputType }) => {
      if (!inputType?.startsWith("insertFrom")) return;
      takeText(field.value);
      field.value = "";
    },
  });
  const choose = el("button", { click: () => chooser.click() }, "Choose a file");
  retry.replaceChildren();
  slot().append(choose, chooser, field, retry);
}

document.addEventListener("paste", (event) => {
  if (!slot() || event.target.closest?.("input, textarea:not(#paste)")) return;
  event.preventDefault();
  // A spreadsheet offers its cells as text, and also as a picture of them.
  takeText(event.clipboardData.getData("text/plain")) || take(event.clipboardData.files[0]);
});
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!slot() || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    slot().classList.toggle("inviting", name === "dragover");
    if (name === "drop") take(event.dataTransfer.files[0]);
  });
}
listen("mounted", build);
listen("refused", offerRetry);
