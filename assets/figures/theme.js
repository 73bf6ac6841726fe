// Figures name their colours as CSS variables and their sizes at a 14 px page. This makes them real.
import { announce, el } from "../player/dom.js";

/** @import { Part } from "../player/scene.js" */

const BASE_FONT_PIXELS = 14;
const TICK_PIXELS = 12;
const BACK_ROW_PIXELS = 18;
const SIZES = new Set(["size", "width", "ticklen", "standoff", "l", "r", "t", "b"]);
const swatch = document.body.appendChild(el("span", { id: "swatch", hidden: "" }));
/** @type {Map<string, string>} */
let colours;
/** @type {WeakMap<Part, Part>} */
let resolved;
let scale = 1;
let leastType = 0;

function forget() {
  colours = new Map();
  resolved = new WeakMap();
  const page = document.documentElement;
  const rem = parseFloat(getComputedStyle(page).fontSize);
  leastType = page.classList.contains("presenting") ? Math.min(rem, BACK_ROW_PIXELS) : 0;
  // Margins grow with the ticks that stand in them.
  scale = Math.max(rem / BASE_FONT_PIXELS, leastType / TICK_PIXELS);
}

export function restyle() {
  forget();
  announce("restyle");
}

export const pageScale = () => scale;
export const fontFamily = getComputedStyle(document.body).fontFamily;

/** @param {string} name */
function colour(name) {
  if (!colours.has(name)) {
    swatch.style.color = name;
    colours.set(name, getComputedStyle(swatch).color);
  }
  return colours.get(name);
}

/**
 * A fresh copy, which Plotly is free to write on.
 * @type {(value: any, key?: string) => any}
 */
export function themedCopy(value, key = "") {
  if (typeof value === "string") {
    return key.includes("color") && value.startsWith("var(--") ? colour(value) : value;
  }
  if (typeof value === "number") return SIZES.has(key) ? value * scale : value;
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item) => themedCopy(item, key));
  const copy = Object.fromEntries(Object.entries(value).map(([k, v]) => [k, themedCopy(v, k)]));
  if (key.endsWith("font") && copy.size < leastType) copy.size = leastType;
  return copy;
}

/** @param {Part} trace */
export function themed(trace) {
  if (!resolved.has(trace)) resolved.set(trace, themedCopy(trace));
  return /** @type {Part} */ (resolved.get(trace));
}

forget();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
addEventListener("resize", restyle);
// Text that was measured in a fallback font is laid out again.
document.fonts.load(`1em ${fontFamily}`).then(restyle, restyle);
