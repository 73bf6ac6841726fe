// Modal dialogs, and copying text.

import { all, el } from "./dom.js";
import { tr } from "./language.js";
import { notify } from "./notices.js";

const BRIEFLY_MILLISECONDS = 2500;
let made = 0;
let confirmation = 0;

/**
 * A dialog in the place of any that is open.
 * @type {typeof showDialogOnTop}
 */
export function showDialog(title, ...body) {
  closeDialogs();
  showDialogOnTop(title, ...body);
}

/** Closed first, so that any work of theirs stops. */
export function closeDialogs() {
  for (const dialog of all("dialog")) {
    /** @type {HTMLDialogElement} */ (dialog).close();
    dialog.remove();
  }
}

/**
 * Closing this one returns to the dialog below it, as that was left.
 * @param {string} title
 * @param {(Node | string)[]} body
 */
export function showDialogOnTop(title, ...body) {
  const id = `dialog-title-${made++}`;
  const close = el("button", { "aria-label": tr("Close") }, "✕");
  const header = el("header", {}, el("h2", { id }, title), close);
  const dialog = el("dialog", { "aria-labelledby": id, closedby: "any" }, header, ...body);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

/**
 * Browsers lend the clipboard only to https and localhost. Elsewhere, the user copies by hand.
 * @param {string} what
 * @param {string} text
 * @param {Element} [button]
 */
export async function copy(what, text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const box = el("textarea", { readonly: "", rows: 8, "aria-label": what }, text);
    showDialogOnTop(what, el("p", {}, tr("The text is selected, ready for you to copy.")), box);
    box.focus();
    return box.select();
  }
  // A notice would lie behind a dialog.
  if (button) return button.replaceChildren(tr("Copied"));
  notify("copied", [tr("{what} is copied.", { what })]);
  clearTimeout(confirmation);
  confirmation = setTimeout(() => notify("copied", []), BRIEFLY_MILLISECONDS);
}

/** @type {(name: string, value: string, checked: boolean, ...label: (Node | string)[]) => Node} */
export function tickBox(name, value, checked, ...label) {
  const box = Object.assign(el("input", { type: "checkbox", name, value }), { checked });
  return el("label", {}, box, el("span", {}, ...label));
}

/** @type {(label: string, what: string, text: () => string) => HTMLButtonElement} */
export const copyButton = (label, what, text) =>
  el("button", { class: "primary", click: ({ target }) => copy(what, text(), target) }, label);
