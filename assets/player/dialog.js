// One modal dialog at a time, and copying text.
import { el } from "./dom.js";
import { notify } from "./notices.js";

const BRIEFLY_MILLISECONDS = 2500;
let dialog = null;
let confirmation;

export function showDialog(title, ...body) {
  dialog?.remove();
  const own = el(
    "dialog",
    { "aria-labelledby": "dialog-title", closedby: "any", close: () => own.remove() },
    el(
      "header",
      {},
      el("h2", { id: "dialog-title" }, title),
      el("button", { "aria-label": "Close", click: () => own.close() }, "✕"),
    ),
    ...body,
  );
  dialog = document.body.appendChild(own);
  dialog.showModal();
}

/** Browsers lend the clipboard only to https and localhost. Elsewhere, the user copies by hand. */
export async function copy(what, text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const box = el("textarea", { readonly: "", rows: 8, "aria-label": what }, text);
    showDialog(what, el("p", {}, "The text is selected, ready for you to copy."), box);
    box.focus();
    return box.select();
  }
  // A notice would lie behind a dialog.
  if (button) return button.replaceChildren("Copied");
  notify("copied", [`${what} is copied.`]);
  clearTimeout(confirmation);
  confirmation = setTimeout(() => notify("copied", []), BRIEFLY_MILLISECONDS);
}

export const copyButton = (label, what, text) =>
  el("button", { class: "primary", click: ({ target }) => copy(what, text(), target) }, label);
