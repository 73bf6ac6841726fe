// The marking page outlives a reload. The export and the key stay with this tab. Points that are set
// by hand stay in this browser, under labels that name no student.
import { all, listen, targetOf } from "../player/dom.js";
import { keeper, remember, remembered } from "../player/memory.js";
import { set, state } from "../player/player.js";
import { withChanges } from "../player/query.js";

const MOST_KEPT = 10_000;
const UPLOADS = ["file", "key"];
const tab = keeper(() => sessionStorage, "ucurve-marking-");
/** @type {Record<string, string | undefined>} */
const stored = {};

const isOpen = () => state.page.name === "marking";
/** @type {() => Record<string, string>} */
const amended = () => JSON.parse(remembered("marks-1") ?? "{}");
const boxes = () => /** @type {HTMLInputElement[]} */ (all("input[data-mark]"));

const amendments = () =>
  Object.entries(amended())
    .map((pair) => pair.join(":"))
    .join() || undefined;

function show() {
  const points = amended();
  for (const box of boxes()) {
    const own = points[box.dataset.mark ?? ""];
    if (!box.matches(":focus")) box.value = own ?? box.defaultValue;
    box.classList.toggle("amended", own !== undefined);
  }
}

/** An empty box goes back to the rule. */
document.addEventListener("input", (event) => {
  const box = /** @type {HTMLInputElement} */ (targetOf(event));
  if (!box.dataset.mark || !box.validity.valid) return;
  const points = withChanges(amended(), { [box.dataset.mark]: box.value || undefined });
  const latest = Object.entries(points).slice(-MOST_KEPT);
  remember("marks-1", JSON.stringify(Object.fromEntries(latest)));
});
document.addEventListener("focusout", (event) => {
  if (targetOf(event).dataset.mark) queueMicrotask(show);
});
document.addEventListener("change", (event) => {
  const box = /** @type {HTMLInputElement} */ (targetOf(event));
  if (box.dataset.mark && box.reportValidity()) set({ amended: amendments() });
});
listen("shown", () => {
  if (!isOpen()) return;
  show();
  for (const key of UPLOADS) {
    const text = state.scene?.asked[key];
    if (text === undefined || text === stored[key]) continue;
    tab.keep(key, ""); // or one that is too large to keep would leave the one before it
    stored[key] = tab.keep(key, text);
  }
});
listen("page", ({ name, values }) => {
  if (name !== "marking") return;
  const kept = Object.fromEntries(UPLOADS.map((key) => [key, tab.kept(key) || undefined]));
  Object.assign(values, withChanges({}, { ...kept, amended: amendments() }));
});
