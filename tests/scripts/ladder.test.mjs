import { equal } from "node:assert/strict";
import test from "node:test";
import { nextRung, numberText, readTyped } from "../../assets/controls/ladder.js";

test("a number is written as the server writes it", () => {
  equal(numberText(10 ** -2.5), "0.00316227766");
  equal(numberText(1e-7), "0.0000001");
  equal(numberText(12000), "12000");
  equal(numberText(-0), "0");
});

test("a step from a typed value skips no rung, whichever way the ladder runs", () => {
  const falling = [21, 17, 13, 9];
  equal(nextRung(falling, "14", 1), "13");
  equal(nextRung(falling, "14", -1), "17");
  equal(nextRung(falling, "16", -1), "17");
  equal(nextRung(falling, "13", 1), "9");
  equal(nextRung(falling, "40", 1), "21");
  equal(nextRung(falling, "40", -1), undefined);
  equal(nextRung(falling, "9", 1), undefined);
  equal(nextRung([0.001, 10 ** -2.5, 0.01], "0.00316227766", 1), "0.01");
  equal(nextRung([0.001, 10 ** -2.5, 0.01], "0.00316227766", -1), "0.001");
});

test("a comma groups a count, and is the point of a decimal", () => {
  const [count, share] = [true, false].map((whole) => ({ low: -1, high: 2000, whole }));
  equal(readTyped("1,500", count), "1500");
  equal(readTyped(" −0,45", share), "-0.45");
  for (const typed of ["", "1.5", "2001", "many"]) equal(readTyped(typed, count), undefined);
});
