// Painting points on a figure, by mouse, finger or keyboard. They live in the link's fragment.

import { locate } from "../figures/pointer.js";
import { el, listen, onClick, targetOf } from "../player/dom.js";
import { tr } from "../player/language.js";
import { notify } from "../player/notices.js";
import { controlOf, current, hold, set } from "../player/player.js";
import { say } from "../player/speech.js";

/** @import { FigureView } from "../figures/figure.js" */
/** @typedef {{default: string, most: number, side: number, digits: number, empty: string}} Format */

const KEY = "points";
const FIGURE = "canvas";
const SPACING = 45;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {string[]} */
const earlier = [];

const format = () => /** @type {Format} */ (/** @type {unknown} */ (controlOf(KEY)));
const pointLength = () => 1 + 2 * format().digits;
const remember = () => earlier.push(current(KEY));
/** @param {number} value */
const within = (value) => Math.max(0, Math.min(format().side - 1, Math.round(value)));

/** @param {{x: number, y: number}} place */
function add({ x, y }) {
  const { most, digits, empty } = format();
  if (current(KEY).length >= empty.length + most * pointLength()) {
    return notify("refusal", [
      tr("A drawing holds up to {most} points. Undo some, or clear it.", { most }),
    ]);
  }
  const written = [x, y].map((value) => String(within(value)).padStart(digits, "0"));
  set({ [KEY]: current(KEY) + current("brush") + written.join("") });
}

/**
 * A longer key or caption must not move the canvas under the brush.
 * @type {(view: FigureView, until: AbortSignal) => void}
 */
function holdStill({ key, graph, header }, until) {
  const parts = [header, key, graph];
  const heights = parts.map((part) => part.getBoundingClientRect().height);
  for (const [place, { style }] of parts.entries()) {
    Object.assign(style, { flex: "none", height: `${heights[place]}px` });
    until.addEventListener("abort", () => Object.assign(style, { flex: "", height: "" }));
  }
}

/** @type {(view: FigureView, press: PointerEvent) => void} */
function stroke(view, press) {
  if (press.button || !view.drawn) return;
  let last = locate(view, press);
  if (!last.inside) return;
  const over = new AbortController();
  holdStill(view, over.signal);
  remember();
  hold(KEY);
  add(last);
  /** @param {PointerEvent} event */
  const move = (event) => {
    const place = locate(view, event);
    if (!place.inside || Math.hypot(place.x - last.x, place.y - last.y) < SPACING) return;
    last = place;
    add(place);
  };
  addEventListener("pointermove", move, { signal: over.signal });
  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, () => over.abort(), { signal: over.signal });
  }
}

/** @param {FigureView} view */
function followKeys(view) {
  const place = { x: format().side / 2, y: format().side / 2 };
  const cursor = view.graph.appendChild(el("span", { class: "cursor" }));
  const show = () => {
    const { x, y } = view.scales();
    Object.assign(cursor.style, {
      left: `${x.toPixel(place.x)}px`,
      top: `${y.toPixel(place.y)}px`,
    });
  };
  Object.assign(view.graph, { tabIndex: 0, role: "application" });
  view.graph.addEventListener("focus", () => view.drawn && show());
  view.graph.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!view.drawn || (!arrow && event.key !== "Enter")) return;
    event.preventDefault();
    if (arrow) {
      place.x = within(place.x + SPACING * arrow[0]);
      place.y = within(place.y + SPACING * arrow[1]);
      say(`${place.x}, ${place.y}`);
      return show();
    }
    remember();
    add(place);
  });
}

/** Takes back the last stroke. In a drawing that came from a link, it takes the last point. */
function undo() {
  const text = current(KEY);
  set({
    [KEY]:
      earlier.pop() ?? text.slice(0, Math.max(text.length - pointLength(), format().empty.length)),
  });
}

listen("figure", (/** @type {FigureView} */ view) => {
  if (view.graph.id !== FIGURE) return;
  view.graph.addEventListener("pointerdown", (press) => stroke(view, press));
  followKeys(view);
});
listen("page", () => earlier.splice(0));
onClick("#undo", undo);
// Heard before the click that clears, so that clearing can be undone.
document.addEventListener("click", (event) => targetOf(event).id === "clear" && remember(), true);
