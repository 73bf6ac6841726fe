import { deepEqual, equal } from "node:assert/strict";
import test from "node:test";
import { plannedScales } from "../../assets/figures/scales.js";
import { openScene, plainText } from "../../assets/player/scene.js";

test("frames share their parts, and arrays are unpacked in rows", () => {
  const data = Buffer.from(new Float32Array([1, 2, 3, 4]).buffer).toString("base64");
  const frame = { columns: [[{ traces: [0], layout: 1 }]] };
  const scene = openScene({
    frames: { 1: frame, 2: frame },
    parts: [{ z: { array: 0 } }, {}],
    arrays: [{ bytes: 4, data, columns: [2] }],
  });
  const [first, second] = ["1", "2"].map((at) => scene.picture(at).columns[0][0].traces[0]);
  equal(first, second);
  deepEqual(first.z.map(String), ["1,2", "3,4"]);
});

test("a table is copied in rows and cells", () => {
  const row = (...cells) => ["tr", {}, ...cells.map((cell) => ["td", {}, ["b", {}, cell]])];
  const body = [
    ["table", {}, row("KNN", "0.2"), row("Line", "0.3")],
    ["p", {}, "Done."],
  ];
  equal(plainText(body), "KNN\t0.2\nLine\t0.3\nDone.");
});

test("a logarithmic axis that falls to the right maps both ways", () => {
  const { x, y } = plannedScales({
    xaxis: { type: "log", range: [2, 0] },
    yaxis: { range: [0, 1] },
    margin: { l: 10, r: 10, t: 0, b: 20 },
    width: 220,
    height: 120,
  });
  deepEqual([x.toPixel(10), x.toValue(210), y.toPixel(0.25)], [110, 1, 75]);
});
