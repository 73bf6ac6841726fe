import assert from "node:assert/strict";
import { test } from "node:test";
import { Keeper } from "../../assets/your-data/keeping.js";

const CHOICES = { outcome: "2", inputs: "1,3", model: "knn", k: "4" };
const MINE = { data: "own", file: "AAAA,mine.csv", ...CHOICES };

/** The values after each step, where a step gives what the player's own resets leave. */
function after(start, ...steps) {
  const columnKeys = Object.keys(CHOICES);
  const keeper = new Keeper([...columnKeys, "sheet", "test"], columnKeys, ["model", "k"]);
  keeper.columns = "names";
  return steps.reduce((before, step) => {
    const values = step(before);
    keeper.change(before, values);
    return values;
  }, start);
}

const upload = (file) => () => ({ data: "own", file });
const table = (data) => (before) => ({ data, ...(before.file && { file: before.file }) });
const draw = (before) => ({ ...before, view: "draw" });
const back = ({ view, ...rest }) => rest;

test("a link that waits for its file keeps its choices, also by way of an example", () => {
  const link = { data: "own", ...CHOICES };
  assert.deepEqual(after(link, upload(MINE.file)), MINE);
  assert.deepEqual(after(link, table("auto"), upload(MINE.file)), MINE);
});

test("another file gets the choices with the names they meant, but not the reading", () => {
  const [start, kept] = [{ ...MINE, sheet: "2" }, { ...MINE, columns: "names" }];
  const again = "BBBB,mine.csv";
  assert.deepEqual(after(start, upload(again)), { ...kept, sheet: "2", file: again });
  assert.deepEqual(after(start, upload("BBBB,new.csv")), { ...kept, file: "BBBB,new.csv" });
});

test("an example and the drawing go without the file, which comes back with its choices", () => {
  assert.deepEqual(after(MINE, table("auto")), { data: "auto" });
  assert.deepEqual(after(MINE, table("auto"), table("own")), MINE);
  assert.deepEqual(after(MINE, draw), { view: "draw" });
  assert.deepEqual(
    after(MINE, draw, (values) => ({ ...values, k: "1" }), back),
    MINE,
  );
});
