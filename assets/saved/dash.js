// The browser's own inputs in the place of Dash's. components/saving/trees.py writes their HTML.
import { announce, byId, el, fromTree, targetOf } from "../player/dom.js";

/** @import { Widget } from "../player/dash.js" */
/** @import { Page } from "../player/requests.js" */
/** @import { Tree } from "../player/scene.js" */

/** @param {ParentNode} within */
const inputsIn = (within) => [...within.querySelectorAll("input")];
/** @param {Element} element */
const keyAt = (element) => element.closest("[data-control]")?.getAttribute("data-control");

/** @param {Element} element */
export const sliderAt = (element) =>
  (element.matches("[type=range]") && keyAt(element)) || undefined;

export function startWidgets() {
  byId("opening").replaceWith(...window.savedContents.shell.map(fromTree));
  document.addEventListener("input", (event) => {
    const input = /** @type {HTMLInputElement} */ (targetOf(event));
    const key = keyAt(input);
    /** @type {Record<string, () => unknown>} */
    const values = {
      range: () => input.valueAsNumber,
      radio: () => input.value,
      checkbox: () => inputsIn(byId(input.name)).flatMap((box) => (box.checked ? [box.value] : [])),
    };
    const read = values[input.type];
    if (key && read) announce("widget", { key, value: read() });
  });
}

/** @param {Page} page */
export async function fill({ rail, tabs, content }) {
  for (const [id, trees = []] of Object.entries({ rail, tabs, content })) {
    byId(id).replaceChildren(.../** @type {Tree[]} */ (trees).map(fromTree));
  }
}

/** @type {(key: string, widget: Widget) => void} */
export function showWidget(key, widget) {
  const holder = byId(key);
  if (widget.kind === "slider") {
    const [slider] = inputsIn(holder);
    Object.assign(slider, { max: widget.max, value: widget.value, disabled: widget.disabled });
    Object.assign(slider, { ariaLabel: widget.label, ariaValueText: widget.text });
    slider.ariaValueNow = String(widget.value);
    return;
  }
  if (widget.options) showOptions(holder, widget.options);
  for (const input of inputsIn(holder)) input.checked = [widget.value].flat().includes(input.value);
}

/** @type {(list: HTMLElement, options: [string, string][]) => void} */
function showOptions(list, options) {
  const signature = JSON.stringify(options);
  if (list.dataset.options === signature) return;
  list.dataset.options = signature;
  const option = (/** @type {[string, string]} */ [value, label]) =>
    el(
      "label",
      { class: "dash-options-list-option" },
      el("input", { type: list.dataset.type ?? "", name: list.id, value }),
      el("span", { class: "dash-options-list-option-text" }, label),
    );
  list.replaceChildren(...options.map(option));
}
