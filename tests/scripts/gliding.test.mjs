import { deepEqual, equal } from "node:assert/strict";
import test from "node:test";
import { between } from "../../assets/figures/gliding.js";

const dots = (x) => ({ mode: "markers", name: "a", marker: { symbol: "circle" }, x, y: x });
const halfway = (from, to) => [...between([dots(from)], [dots(to)], 0.5)[0].x];

test("points move with the noise, and come and go with n", () => {
  deepEqual(halfway([0, 1, 2, 3], [2, 3, 4, 5]), [1, 2, 3, 4]);
  deepEqual(halfway([1, 2, 3, 4], [1, 2, 3, 4, 5, 6]), [1, 2, 3, 4, 5]);
  deepEqual(halfway([1, 2, 3, 4, 5, 6], [1, 2, 3, 4]), [1, 2, 3, 4, 5]);
});

test("a curve, or the dot that marks an error on it, is always the computed one", () => {
  for (const fresh of [dots([9]), { ...dots([5, 6, 7, 8]), mode: "lines" }]) {
    equal(between([{ ...fresh, x: fresh.x.map(() => 0) }], [fresh], 0.5)[0], fresh);
  }
});
