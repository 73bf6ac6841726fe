// Presses and drags on a figure become changes of settings.
import { nearestRung, numberText } from "../controls/controls.js";
import { hold, isWithheld, set, state } from "../player/player.js";

const CLICK_WITHIN_PIXELS = 6;

/** Where an event is, in the figure's data; `inside` is false in its margins. */
export function locate(view, event) {
  const box = view.graph.getBoundingClientRect();
  const { x, y } = view.scales();
  const [across, down] = [event.clientX - box.left, event.clientY - box.top];
  const within = (pixel, { start, length }) => pixel >= start && pixel <= start + length;
  return { x: x.toValue(across), y: y.toValue(down), inside: within(across, x) && within(down, y) };
}

function changes(view, pointer, place) {
  const result = { ...pointer.also };
  for (const axis of ["x", "y"]) {
    const key = pointer[axis];
    if (!key) continue;
    const { ladder, whole, low, high } = state.scene.controls[key];
    const value =
      whole || key === state.scene.frameKey
        ? ladder[nearestRung(ladder, place[axis], view.scales()[axis].toPixel)]
        : Math.min(high, Math.max(low, Number(place[axis].toFixed(2))));
    result[key] = numberText(value);
  }
  return result;
}

export function followPointer(view) {
  view.graph.addEventListener("pointerdown", (press) => {
    const usable = view.card.pointers.filter(
      ({ x, y, also }) => ![x, y, ...Object.keys(also)].some(isWithheld),
    );
    if (press.button || !usable.length || !view.drawn) return;
    const start = locate(view, press);
    if (!start.inside) return;
    const distance = (pointer) => Math.abs(pointer.near_x - start.x);
    const [pointer] = usable.sort((a, b) => distance(a) - distance(b));
    const move = (event) => set(changes(view, pointer, locate(view, event)));

    // Plotly covers the page during a press, so the rest is heard on the window.
    const over = new AbortController();
    const { signal } = over;
    if (pointer.drags) {
      hold(pointer.x ?? pointer.y);
      move(press);
      addEventListener("pointermove", move, { signal });
    }
    addEventListener("pointercancel", () => over.abort(), { signal });
    addEventListener(
      "pointerup",
      (release) => {
        over.abort();
        const travel = Math.hypot(release.clientX - press.clientX, release.clientY - press.clientY);
        if (!pointer.drags && travel < CLICK_WITHIN_PIXELS) move(press);
      },
      { signal },
    );
  });
}
