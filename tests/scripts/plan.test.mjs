import { deepEqual, equal } from "node:assert/strict";
import test from "node:test";
import { nextRequest } from "../../assets/player/plan.js";

const [EARLIER, RUNNING] = [1, 2].map((done) => ({ done, total: 3, tally: {} }));
const SCENE = {
  asked: { k: "3" },
  frameKey: "k",
  frames: { 2: {}, 3: {} },
  controls: { k: { ladder: [1, 2, 3, 4, 5, 6, 7, 8] } },
  study: null,
  studyReads: ["k", "n"],
};
const next = (scene, values, held = null) =>
  nextRequest({ scene: { ...SCENE, ...scene }, values, held }, values.k);

test("a frame that is there needs no request", () => equal(next({}, { k: "2" }, "k"), null));

test("another slider asks for drafts, and for the whole scene when it is let go", () => {
  const values = { k: "3", n: "9" };
  deepEqual(next({}, values, "n"), { values, draft: true });
  equal(next({ draft: true, asked: values }, values, "n"), null);
  deepEqual(next({ draft: true, asked: values }, values), { values, draft: false });
});

test("frames that nobody has reached for are not fetched, unless a study needs them", () => {
  const values = { k: "3", n: "9" };
  const sparingly = (scene, held = null) =>
    nextRequest({ scene: { ...SCENE, ...scene }, values, held, framesDeferred: true }, "3");
  deepEqual(sparingly({}), { values, draft: true });
  equal(sparingly({ draft: true, asked: values }), null);
  deepEqual(sparingly({ draft: true, asked: values }, "k"), { values, draft: false });
  deepEqual(sparingly({ draft: true, asked: values, study: RUNNING }), { values, draft: false });
});

test("frames fill in undisturbed, unless the user stops far from them or between rungs", () => {
  const [scene, onward] = [{ study: RUNNING }, { values: { k: "3" }, study: RUNNING }];
  deepEqual(next(scene, { k: "2" }), onward);
  deepEqual(next(scene, { k: "4" }), onward);
  deepEqual(next(scene, { k: "8" }, "k"), onward);
  for (const k of ["8", "3.5"]) deepEqual(next(scene, { k }), { values: { k }, draft: false });
});

test("a study starts again only for a setting that it reads", () => {
  const values = { k: "3", fold: "2" };
  deepEqual(next({ study: RUNNING }, values), { values, study: RUNNING });
  deepEqual(next({ before: EARLIER }, { ...values, k: "2" }), { values, study: EARLIER });
  equal(next({ before: EARLIER }, { ...values, n: "9" }).study, undefined);
});

test("a refused study is not asked for again", () =>
  equal(next({ study: RUNNING, stopped: true }, { k: "3" }), null));
