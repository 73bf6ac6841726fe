// Messages over the page. Each source replaces its own, and any can be dismissed.
import { appears, byId, el } from "./dom.js";

const container = appears(() => byId("notices"));
const shown = new Map();

export async function notify(source, messages) {
  const signature = messages.join("\n");
  const before = shown.get(source);
  if ((before?.signature ?? "") === signature) return;
  const elements = messages.map((message) => {
    const close = el("button", { "aria-label": "Dismiss", click: () => notice.remove() }, "✕");
    const notice = el("div", { class: "notice" }, el("span", {}, message), close);
    return notice;
  });
  shown.set(source, { signature, elements });
  const parent = await container;
  for (const element of before?.elements ?? []) element.remove();
  parent.append(...elements);
}
