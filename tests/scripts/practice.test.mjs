import { deepEqual, equal, match, ok, throws } from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { judge } from "../../assets/classroom/judge.js";
import * as progress from "../../assets/practice/progress.js";
import { readNumber } from "../../assets/practice/typed.js";

const { blank, merged, nextExercise, opened, readProgress, result, tried } = progress;
const read = (name) => readFileSync(new URL(`../support/${name}`, import.meta.url), "utf8");

test("an answer is judged as Python judges it", () => {
  const cases = JSON.parse(read("judged.json"));
  const outcomes = cases.outcomes.map(([low, high, right, feedback]) => ({
    low,
    high,
    right,
    feedback,
  }));
  for (const [answer, ...expected] of cases.answers) {
    const { right, feedback } = judge({ outcomes }, answer);
    deepEqual([right, feedback], expected, String(answer));
  }
});

test("a number is read as it is really typed", () => {
  const typed = [
    [0.25, "0.25", "0,25", ",25", ".25", "0,250", "25%", " 25 % ", "1/4", "1 / 4", "¼", "0, 25"],
    [0.25, "+0.25", "= 0.25", "2.5e-1", "2,5E-1", "０．２５", "2,5/10", "0.25\u00a0"],
    [-1.5, "-1.5", "−1,5", "– 1.5", "-3/2", "-1 1/2", "-1½", "-150%"],
    [1250, "1250", "1 250", "1\u202f250", "1'250", "1,250.0", "1.250,0", "1 250,0", "1250."],
    [1250000, "1,250,000", "1.250.000", "1 250 000"],
    [1.25, "1.250", "1,25", "1,2500"],
    [1250.125, "1250,125", "1 250,125", "1.250,125"],
  ];
  for (const [value, ...texts] of typed) {
    for (const text of texts) equal(readNumber(text), value, text);
  }
  for (const text of ["25", "25%", "25 %", "25,0"]) equal(readNumber(text, "%"), 25, text);
  equal(readNumber("3 Years", "years"), 3);
});

test("what is unreadable or ambiguous gets a prompt", () => {
  const unreadable = ["a", "1/0", "0/0", "1/", "1/2/3", "2 5", "2²", "1.2.3", "1,2,3", "--1", "-"];
  for (const text of [...unreadable, "%", "1e999", "0x10", "Infinity", "1+1", "0.2 0.3", "."]) {
    match(readNumber(text), /cannot be read/, text);
  }
  match(readNumber("  "), /Type a number/);
  for (const text of ["1,250", "-1,250", "1,250%", "5/1,250"]) {
    match(readNumber(text), /1\.250 or 1250/, text);
  }
  match(readNumber("1/4", "%"), /per cent/);
});

/** The exercises that are asked in so many turns, of a student who misses some. */
function asked(ids, turns, misses) {
  let [now, order] = [blank(), ""];
  for (let turn = 0; turn < turns; turn++) {
    const exercise = nextExercise(now, ids, now.open?.exercise);
    now = opened(now, { exercise, variant: 0, answers: [], hints: 0, over: false });
    now = tried(now, exercise, !misses(turn));
    order += exercise.at(-1);
  }
  return { now, order };
}
const IDS = [..."abcdefg"].map((name) => `lab/${name}`);

test("a mistake comes back after other questions, until it is put right", () => {
  equal(asked(IDS, 9, () => false).order, "abcdefgab");
  equal(asked(IDS, 9, (turn) => turn === 0).order, "abcdaefgb");
  equal(asked(IDS.slice(0, 2), 4, (turn) => turn === 1).order, "abab");
  equal(asked(IDS.slice(0, 1), 2, () => true).order, "aa");
  equal(new Set(asked(IDS, 12, () => true).order).size, IDS.length);
});

test("the score counts first tries, and never falls", () => {
  deepEqual(result(asked(IDS, 3, (turn) => turn === 0).now, IDS), { score: 29, complete: false });
  deepEqual(result(asked(IDS, 9, (turn) => turn > 6).now, IDS), { score: 100, complete: true });
});

test("progress of version 1 opens whole, and loading loses nothing", () => {
  const stored = readProgress(`\ufeff${read("progress-1.json")}`);
  deepEqual(stored, JSON.parse(read("progress-1.json")));
  const own = asked(IDS, 2, () => false).now;
  deepEqual(merged(own, stored).exercises, { ...own.exercises, ...stored.exercises });
  deepEqual(merged(stored, stored), stored);
  deepEqual(merged(own, asked(IDS, 1, () => true).now), own);
});

test("what is not progress is refused, with the reason", () => {
  for (const text of ["", "null", "[]", "{", "a,b"])
    throws(() => readProgress(text), /not U-Curve/);
  const changed = (changes) => () => readProgress(JSON.stringify({ ...blank(), ...changes }));
  throws(changed({ version: 2 }), /later version/);
  for (const exercises of [null, [], { "a/b": null }, { "a/b": { asked: "1" } }]) {
    throws(changed({ exercises }), /damaged/);
  }
  equal(changed({ open: { exercise: 3 } })().open, null);
});

test("a week of thirty exercises fits a platform's 4,096 characters", () => {
  const ids = Array.from({ length: 30 }, (_, at) => `${"x".repeat(60)}/${at + 10}`);
  const tally = { asked: 999, right: 999, missed: false, last: 9999 };
  const answers = Array(8).fill(-1.2345678901234567e-100);
  const open = { exercise: ids[0], variant: 9, answers, hints: 9, over: false };
  const exercises = Object.fromEntries(ids.map((id) => [id, tally]));
  ok(JSON.stringify({ ...blank(), turn: 9999, exercises, open }).length <= 4096);
});
