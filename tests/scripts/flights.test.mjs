import { equal, ok } from "node:assert/strict";
import test from "node:test";
import { Flights } from "../../assets/player/flights.js";

const draft = (n) => ({ values: { n: String(n) }, draft: true });

test("a drag has a few different drafts under way, and anything else waits its turn", () => {
  const flights = new Flights();
  ok(flights.start(draft(1), true));
  equal(flights.start(draft(1), true), null);
  equal(flights.start(draft(2), false), null);
  equal(flights.start({ values: { n: "2" } }, true), null);
  ok(flights.start(draft(2), true) && flights.start(draft(3), true));
  equal(flights.start(draft(4), true), null);
});

test("an answer that was overtaken does not count", () => {
  const flights = new Flights();
  const [first, second, third] = [1, 2, 3].map((n) => flights.start(draft(n), true));
  ok(flights.land(second));
  ok(!flights.land(first));
  ok(flights.land(third));
});

test("a study's batch is given up for a fresh request", () => {
  const flights = new Flights();
  const batch = flights.start({ values: {}, study: { done: 1 } }, false);
  ok(flights.start(draft(1), false));
  ok(batch.controller.signal.aborted && !flights.land(batch));
});
