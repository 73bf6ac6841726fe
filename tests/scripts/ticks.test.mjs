import { deepEqual } from "node:assert/strict";
import test from "node:test";
import { ticksOf } from "../../assets/figures/ticks.js";

const texts = (axis) => ticksOf({ nticks: 8, ...axis }).map(({ text }) => text);

test("ticks are round numbers within the range", () => {
  deepEqual(texts({ range: [0, 0.53] }), ["0", "0.1", "0.2", "0.3", "0.4", "0.5"]);
  deepEqual(texts({ range: [-2.7, 1.4] }), ["−2", "−1", "0", "1"]);
  deepEqual(texts({ range: [-1, 2.2], type: "log" }), ["0.1", "1", "10", "100"]);
});

test("named ticks keep their names, on an axis that runs backwards too", () => {
  const named = { tickvals: [1, 10, 500], ticktext: ["a", "b", "c"] };
  deepEqual(texts({ range: [2.3, -0.05], type: "log", ...named }), ["a", "b"]);
});
