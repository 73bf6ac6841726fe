// Messages over the page. Each source replaces its own, and any can be dismissed.

import { appears, byId, el } from "./dom.js";
import { tr } from "./language.js";

const container = appears(() => byId("notices"));
/** @type {Map<string, {signature: string, elements: HTMLElement[]}>} */
const shown = new Map();

/**
 * @param {string} source
 * @param {string[]} messages
 */
export async function notify(source, messages) {
  const signature = messages.join("\n");
  const before = shown.get(source);
  if ((before?.signature ?? "") === signature) return;
  const elements = messages.map((message) => {
    const notice = el("div", { class: "notice" }, el("span", {}, message));
    const click = () => {
      notice.remove();
      if (source === "refusal") shown.delete(source); // a second try must be told again
    };
    notice.append(el("button", { "aria-label": tr("Dismiss"), click }, "✕"));
    return notice;
  });
  shown.set(source, { signature, elements });
  const parent = await container;
  for (const element of before?.elements ?? []) element.remove();
  parent.append(...elements);
}
