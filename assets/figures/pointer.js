// Presses and drags on a figure become changes of settings.
import { nearestRung, numberText } from "../controls/ladder.js";
import {
  controlOf,
  current,
  hold,
  isWithheld,
  prefetchFrames,
  set,
  state,
} from "../player/player.js";

/** @import { PointerJson } from "../player/scene.js" */
/** @import { FigureView } from "./figure.js" */
/** @typedef {{clientX: number, clientY: number}} Spot */

/** What a figure's pointers move: the lab's settings, unless its view is given others. */
export const LAB_SETTINGS = {
  /** @type {(key: string, value: number, toPixel: (value: number) => number) => number} */
  nearest(key, value, toPixel) {
    const { ladder, whole, low, high } = controlOf(key);
    return whole || key === state.scene?.frameKey
      ? ladder[nearestRung(ladder, value, toPixel)]
      : Math.min(high, Math.max(low, Number(value.toFixed(2))));
  },
  current,
  hold,
  isWithheld,
  set,
};

const CLICK_WITHIN_PIXELS = 6;
const GRAB_WITHIN_PIXELS = 36;
const DOUBLE_CLICK_MILLISECONDS = 450;
const TAPPED_TIP_MILLISECONDS = 2500;
const AXES = /** @type {const} */ (["x", "y"]);

/** @type {(view: FigureView, spot: Spot) => {x: number, y: number}} */
function pixelOf(view, { clientX, clientY }) {
  const box = view.graph.getBoundingClientRect();
  return { x: clientX - box.left, y: clientY - box.top };
}

/**
 * Where an event is, in the figure's data; `inside` is false in its margins.
 * @param {FigureView} view
 * @param {Spot} spot
 */
export function locate(view, spot) {
  const [pixel, scales] = [pixelOf(view, spot), view.scales()];
  const inside = AXES.every((axis) => {
    const { start, length } = scales[axis];
    return pixel[axis] >= start && pixel[axis] <= start + length;
  });
  return { x: scales.x.toValue(pixel.x), y: scales.y.toValue(pixel.y), inside };
}

/** @type {(view: FigureView, pointer: PointerJson, spot: Spot) => void} */
function moveTo(view, pointer, spot) {
  const [place, changes] = [locate(view, spot), { ...pointer.also }];
  for (const axis of AXES) {
    const key = pointer[axis];
    if (!key) continue;
    changes[key] = numberText(view.settings.nearest(key, place[axis], view.scales()[axis].toPixel));
  }
  view.settings.set(changes);
}

/** @type {(view: FigureView, spot: Spot) => PointerJson | undefined} */
function pointerAt(view, spot) {
  if (!view.drawn?.layout.xaxis) return undefined;
  const { x, inside } = locate(view, spot);
  const { current, isWithheld } = view.settings;
  const usable = view.card.pointers.filter(({ x, y, also }) => {
    const changed = Object.keys(also).filter((key) => also[key] !== current(key));
    return inside && ![x, y, ...changed].some(isWithheld);
  });
  return usable.sort((a, b) => Math.abs(a.nearX - x) - Math.abs(b.nearX - x))[0];
}

/**
 * Whether a finger is on the thing that moves up and down. Anywhere else, it scrolls the page.
 * @type {(view: FigureView, pointer: PointerJson | undefined, spot: Spot) => boolean}
 */
function grabs(view, pointer, spot) {
  if (!pointer?.drags || !pointer.y) return false;
  const [finger, { x, y }] = [pixelOf(view, spot), view.scales()];
  const { current } = view.settings;
  const across = x.toPixel(pointer.x ? Number(current(pointer.x)) : pointer.nearX);
  const down = y.toPixel(Number(current(pointer.y)));
  return Math.hypot(finger.x - across, finger.y - down) < GRAB_WITHIN_PIXELS;
}

/**
 * @param {FigureView} view
 * @param {PointerEvent} press
 * @param {(pointer?: PointerJson) => void} clicked
 */
function followPress(view, press, clicked) {
  const pointer = pointerAt(view, press);
  let dragging = false;
  /** @param {Spot} spot */
  const drag = (spot) => {
    if (!pointer?.drags) return;
    dragging = true;
    view.settings.hold(pointer.x ?? pointer.y);
    moveTo(view, pointer, spot);
  };
  if (press.pointerType === "mouse" || grabs(view, pointer, press)) drag(press);

  /** @param {PointerEvent} event */
  const move = (event) => {
    const across = Math.abs(event.clientX - press.clientX);
    const sideways =
      across > Math.max(CLICK_WITHIN_PIXELS, Math.abs(event.clientY - press.clientY));
    if (dragging || (pointer?.x && sideways)) drag(event);
  };
  /** @param {PointerEvent} event */
  const release = ({ clientX, clientY }) => {
    over.abort();
    const travel = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    if (!dragging && travel < CLICK_WITHIN_PIXELS) clicked(pointer);
  };
  // Plotly covers the page during a press, so the rest is heard on the window.
  const over = new AbortController();
  const { signal } = over;
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", () => over.abort(), { signal });
}

/** @param {FigureView} view */
export function followPointer(view) {
  const { graph } = view;
  let [firstClick, tipTimer] = [0, 0];

  /** @type {(press: PointerEvent, pointer?: PointerJson) => void} */
  function clicked(press, pointer) {
    const act = () => {
      firstClick = 0;
      if (pointer && view.card.pointers.length && graph.isConnected) moveTo(view, pointer, press);
    };
    if (!pointer && press.pointerType !== "mouse") {
      view.allowTips(true);
      tipTimer = setTimeout(() => view.allowTips(false), TAPPED_TIP_MILLISECONDS);
    }
    if (!view.zoomed) return act();
    // This may be half of the double click that undoes the zoom.
    firstClick = setTimeout(act, DOUBLE_CLICK_MILLISECONDS);
  }

  graph.addEventListener("pointerdown", (press) => {
    clearTimeout(tipTimer);
    view.allowTips(false);
    if (press.button) return;
    if (!firstClick) return followPress(view, press, (pointer) => clicked(press, pointer));
    clearTimeout(firstClick);
    firstClick = 0;
    addEventListener("pointerup", () => setTimeout(() => view.zoomOut()), { once: true });
  });
  graph.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType !== "touch" && !buttons && (movementX || movementY)) view.allowTips(true);
  });
  graph.addEventListener("pointerenter", () => {
    for (const { x } of view.card.pointers) prefetchFrames(x ?? "");
  });
  graph.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") view.allowTips(false);
  });
  /** @param {TouchEvent} event */
  const keepFromScrolling = (event) => {
    const [finger] = event.touches;
    if (event.cancelable && grabs(view, pointerAt(view, finger), finger)) event.preventDefault();
  };
  graph.addEventListener("touchstart", keepFromScrolling, { passive: false, capture: true });
}
