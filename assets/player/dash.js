// All that the scripts know of Dash. A page without Dash puts another module in this one's place.
//
// It announces "widget" with {key, value} when the user moves a slider, picks or ticks.

import { all, announce, appears, byId, scriptLoaded, targetOf } from "./dom.js";

/** @import { Page } from "./requests.js" */
/**
 * A slider's value is a place on its ladder. A switch is a list with the one option "1".
 * @typedef {{kind: "slider", value: number, max: number, disabled: boolean,
 *     label: string, text: string}
 *   | {kind: "choice", value: string, options?: [string, string][]}
 *   | {kind: "several", value: string[], options?: [string, string][]}} Widget
 */

const WRONG_ROLES =
  ".dash-options-list[role], .dash-options-list-option:is([role], [aria-selected])";

/** @type {Map<string, Record<string, unknown>>} The properties that each widget now has. */
let written = new Map();
/** @type {Page | undefined} */
let filling;
/** The key of the slider that a pointer is moving, behind Dash's back. Or "". */
let dragged = "";

/** @type {(id: string, props: object) => void} */
const setProps = (id, props) => window.dash_clientside.set_props(id, props);
/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
/** @param {string} key */
const thumbOf = (key) => document.querySelector(`[data-control="${key}"] [role=slider]`);

/**
 * The key of the slider whose track or thumb this is.
 * @param {Element} element
 */
export function sliderAt(element) {
  const control = element.closest(".dash-slider-root")?.closest("[data-control]");
  return control?.getAttribute("data-control") ?? undefined;
}

/** Draws the shell, and starts to watch the widgets. */
export async function startWidgets() {
  await scriptLoaded("dash-script", "DashRenderer");
  // No sooner, or it would take half of the line from what the first picture needs.
  byId("plotly-script").setAttribute("src", byId("plotly-script").dataset.src ?? "");
  /** @param {unknown} value */
  const changed = (value) => take(window.dash_clientside.callback_context.inputs_list[0].id, value);
  window.dash_clientside = { ...window.dash_clientside, ucurve: { changed } };
  window.startDash();
  // A callback would cost a slider 10 ms a step, so its thumb is watched instead.
  new MutationObserver((changes) => {
    for (const key of new Set(
      changes.map(({ target }) => sliderAt(/** @type {Element} */ (target))),
    )) {
      if (!key || key === dragged) continue;
      take(key, window.dash_component_api.getLayout(key)?.props.value ?? null);
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-valuenow"] });
  document.addEventListener("pointermove", drag, true);
  document.addEventListener("lostpointercapture", letGo);
  appears(() => byId("rail")).then(mendRoles);
}

/**
 * Dash would spend as long on each step as the picture does, so it hears only where a drag ends.
 * @param {PointerEvent} event
 */
function drag(event) {
  const target = targetOf(event);
  const [key, track] = [sliderAt(target), target.closest(".dash-slider-root")];
  const props = written.get(key ?? "");
  if (!key || !track || !props || props.disabled) return;
  if (!target.hasPointerCapture(event.pointerId)) return;
  event.stopPropagation();
  dragged = key;
  const { left, width } = track.getBoundingClientRect();
  const share = Math.min(Math.max((event.clientX - left) / width, 0), 1);
  take(key, Math.round(share * Number(props.max)));
}

function letGo() {
  const props = written.get(dragged);
  if (props) setProps(dragged, { value: props.value });
  dragged = "";
}

// Dash calls its radio buttons and tick boxes options of a nameless list, which hides the real
// inputs from a screen reader. Without those roles, they speak for themselves.
function mendRoles() {
  for (const place of ["rail", "tabs"].map(byId)) {
    new MutationObserver(() => {
      for (const element of all(WRONG_ROLES, place)) {
        element.removeAttribute("role");
        element.removeAttribute("aria-selected");
      }
    }).observe(place, { subtree: true, childList: true, attributeFilter: ["aria-selected"] });
  }
}

/**
 * Puts a page's controls or text in their places, and resolves once they are drawn.
 * @param {Page} page
 */
export async function fill(page) {
  filling = page;
  written = new Map();
  // Emptied first, or React would reuse one lab's controls for the next.
  const slots = Object.entries({ rail: page.rail, tabs: page.tabs, content: page.content });
  for (const [id] of slots) setProps(id, { children: [] });
  await appears(() => slots.every(([id]) => !byId(id).childElementCount));
  if (filling !== page) return;
  for (const [id, children] of slots) {
    if (children) setProps(id, { children: structuredClone(children) });
  }
  await appears(
    () =>
      byId(page.rail ? "rail" : "content").firstChild &&
      Object.entries(page.settings ?? {}).every(
        ([key, { kind }]) => kind !== "slider" || thumbOf(key),
      ),
  );
}

/**
 * A widget has a new value, which may be one that `showWidget` gave it.
 * @param {string} key
 * @param {unknown} value
 */
function take(key, value) {
  const props = written.get(key);
  if (!props || value === null || same(value, props.value)) return;
  props.value = value;
  announce("widget", { key, value });
}

/**
 * @param {string} key
 * @param {Widget} widget
 */
export function showWidget(key, widget) {
  /** @type {Record<string, unknown>} */
  const props = { value: widget.value };
  if (widget.kind === "slider") {
    Object.assign(props, { max: widget.max, disabled: widget.disabled });
    // dcc.Slider has no name of its own.
    thumbOf(key)?.setAttribute("aria-label", widget.label);
    thumbOf(key)?.setAttribute("aria-valuetext", widget.text);
  } else if (widget.options) {
    props.options = widget.options.map(([value, label]) => ({ value, label }));
  }
  const before = written.get(key) ?? {};
  const news = Object.entries(props).filter(([name, value]) => !same(value, before[name]));
  written.set(key, props);
  if (news.length) setProps(key, Object.fromEntries(news));
}
