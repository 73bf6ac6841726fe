// Painting points on a figure, by mouse, finger or keyboard. They live in the link's fragment.

import { locate } from "../figures/pointer.js";
import { el, listen, onClick } from "../player/dom.js";
import { notify } from "../player/notices.js";
import { current, hold, set, state } from "../player/player.js";

const KEY = "points";
const FIGURE = "canvas";
const [VERSION_LENGTH, POINT_LENGTH, SIDE] = [2, 7, 1000];
const SPACING = 45;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const earlier = [];

const remember = () => earlier.push(current(KEY));
const within = (value) => Math.max(0, Math.min(SIDE - 1, Math.round(value)));

function add({ x, y }) {
  const { most } = state.scene.controls[KEY];
  if (current(KEY).length >= VERSION_LENGTH + most * POINT_LENGTH) {
    return notify("refusal", [`A drawing holds up to ${most} points. Undo some, or clear it.`]);
  }
  const digits = (value) => String(within(value)).padStart(3, "0");
  set({ [KEY]: current(KEY) + current("brush") + digits(x) + digits(y) });
}

function stroke(view, press) {
  let last = view.drawn && locate(view, press);
  if (press.button || !last?.inside) return;
  remember();
  hold(KEY);
  add(last);
  const over = new AbortController();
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

function followKeys(view) {
  const place = { x: SIDE / 2, y: SIDE / 2 };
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
    [KEY]: earlier.pop() ?? text.slice(0, Math.max(text.length - POINT_LENGTH, VERSION_LENGTH)),
  });
}

listen("figure", (view) => {
  if (view.graph.id !== FIGURE) return;
  view.graph.addEventListener("pointerdown", (press) => stroke(view, press));
  followKeys(view);
});
listen("page", () => earlier.splice(0));
onClick("#undo", undo);
// Heard before the click that clears, so that clearing can be undone.
document.addEventListener("click", ({ target }) => target.id === "clear" && remember(), true);
