import assert from "node:assert/strict";
import test from "node:test";
import { Choices } from "../../assets/player/choices.js";

const setting = (kind, ...resets) => ({ kind, resets, keptIn: "query" });
const SETTINGS = {
  view: setting("choice"),
  task: setting("choice", "n"),
  table: setting("menu", "task", "n"),
  model: setting("menu"),
  n: setting("slider"),
};
const VIEWS = {
  fits: { models: ["spline", "knn", "line"], n: 50, high: 200 },
  rates: { models: ["knn", "qda"], n: 100, high: 120 },
  costs: { models: ["knn"], n: 80, high: 200, settled: true },
};

/** A lab's answer, as `Ask.controls` gives it. */
function sceneOf(asked) {
  const { models, n, high, settled } = VIEWS[asked.view ?? "fits"];
  const control = (key, start, value = asked[key]) => ({
    given: value !== undefined,
    value: value ?? start,
    default: start,
  });
  const rejection = asked.model && !models.includes(asked.model) ? "No such model." : undefined;
  const model = control("model", models[0]);
  const controls = {
    view: control("view", "fits"),
    task: control("task", "number"),
    table: control("table", "cars"),
    model: { ...model, options: models.map((name) => [name, name]), rejection },
    n: { ...control("n", `${n}`, asked.n && `${Math.min(asked.n, high)}`), low: 10, high, settled },
  };
  if (rejection) Object.assign(controls.model, { given: false, value: models[0] });
  return { asked, controls, notices: rejection ? [rejection] : [] };
}

/** The link, the controls' values and the notices after a link and some changes. */
function after(link, ...steps) {
  const choices = new Choices(SETTINGS, link);
  let [values, controls, notices] = [link, {}, []];
  const answer = () => {
    const scene = sceneOf({ ...values, ...choices.fallbacks(sceneOf(values)) });
    notices = choices.notices(scene);
    [values, controls] = [choices.adopt(scene), scene.controls];
  };
  answer();
  for (const changes of steps) {
    const of = (field) => (key) => controls[key][field];
    values = choices.change(values, changes, of("value"), of("default"));
    answer();
  }
  return { values, notices, model: controls.model.value, n: controls.n.value };
}

const [FITS, RATES, COSTS] = Object.keys(VIEWS).map((view) => ({ view }));

test("a choice outlasts a view in which it is the default", () => {
  assert.deepEqual(after({}, { model: "knn" }, RATES).values, RATES);
  assert.deepEqual(after({}, { model: "knn" }, RATES, FITS).values, { model: "knn" });
  assert.equal(after({}, { n: "100" }, RATES, FITS).n, "100");
  assert.equal(after({}, { n: "60" }, { n: "50" }, RATES).n, "50");
});

test("a choice that a view cannot use leaves the link quietly, and comes back", () => {
  const link = { model: "line", n: "150" };
  const { values, notices } = after(link, RATES);
  assert.deepEqual([values, notices], [{ view: "rates", n: "120" }, []]);
  assert.deepEqual(after(link, RATES, FITS).values, link);
});

test("each view shows the latest choice that it can use", () => {
  const steps = [{ model: "line" }, RATES, { model: "qda" }, FITS];
  assert.equal(after({}, ...steps).model, "line");
  assert.equal(after({}, ...steps, RATES).model, "qda");
});

test("a link's bad value is reported, and is not a choice", () => {
  assert.deepEqual(after({ model: "qda" }).notices, ["No such model."]);
  assert.equal(after({ model: "qda" }, RATES).model, "knn");
});

test("a view's default stays in that view, unless the view settles it", () => {
  assert.equal(after({}, RATES, FITS).n, "50");
  assert.equal(after({}, COSTS, FITS).n, "80");
  assert.equal(after({ n: "70" }, { n: undefined }, RATES).n, "100");
});

test("what an option resets comes back with that option, but not in another table", () => {
  const away = [{ n: "70" }, { task: "class" }];
  assert.equal(after({}, ...away).n, "50");
  assert.equal(after({}, ...away, { n: "90" }, { task: "number" }).n, "70");
  assert.equal(after({}, ...away, { n: "90" }, { task: "number" }, { task: "class" }).n, "90");
  assert.equal(after({}, ...away, { n: "90" }, { table: "wine" }, { task: "class" }).n, "50");
});

test("a refused value is not tried again", () => {
  const choices = new Choices(SETTINGS, { n: "70" });
  const change = (changes) => choices.change({ n: "70" }, changes, String, String);
  choices.withdraw(change({ model: "line", n: "20" }), { n: "70" });
  assert.deepEqual(change(RATES), { view: "rates", n: "70" });
});
