import { deepEqual, equal } from "node:assert/strict";
import test from "node:test";
import { find } from "../../assets/saved/finding.js";

/** @type {(noise: string, seed: string) => import("../../assets/saved/finding.js").Entry} */
const entry = (noise, seed) => ({
  parcel: `${noise} ${seed}`,
  frameKey: "k",
  hidings: ["", "test"],
  locked: false,
  values: { k: "15", model: "knn", noise, seed },
  defaults: { noise: "0.4", seed: "7" },
  hidden: [],
});
const live = { noise: ["0.4", "0.8"], seed: ["7", "8", "9"] };
const scenes = live.noise.flatMap((noise) => live.seed.map((seed) => entry(noise, seed)));
const view = { step: "", live, seeds: ["seed"], written: { model: "KNN" }, scenes };

/** @param {Record<string, string>} values */
function found(values) {
  const { entry, exact } = find([view], values, { step: "" });
  return [entry.parcel, exact];
}

test("a typed value goes to the nearest rung, and the main slider is free", () => {
  deepEqual(found({ noise: "0.7", k: "1" }), ["0.8 7", true]);
});

test("new samples go round in a circle", () => {
  deepEqual(found({ seed: "11" }), ["0.4 8", true]);
});

test("the link's own spelling is exact, and a setting that was not saved is not", () => {
  deepEqual(found({ model: "KNN" }), ["0.4 7", true]);
  deepEqual(found({ model: "tree" }), ["0.4 7", false]);
});

test("of two views that hold a scene, the tour's step has its own", () => {
  const second = { ...view, step: "week 2" };
  equal(find([view, second], {}, { step: "week 2" }).view, second);
});
