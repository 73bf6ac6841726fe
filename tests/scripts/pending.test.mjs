import { equal, ok } from "node:assert/strict";
import test from "node:test";
import { PendingRequests } from "../../assets/player/pending.js";

const draft = (n) => ({ values: { n: String(n) }, draft: true });

test("a drag has a few different drafts under way, and anything else waits its turn", () => {
  const pending = new PendingRequests();
  ok(pending.start(draft(1), true));
  equal(pending.start(draft(1), true), null);
  equal(pending.start(draft(2), false), null);
  equal(pending.start({ values: { n: "2" } }, true), null);
  ok(pending.start(draft(2), true) && pending.start(draft(3), true));
  equal(pending.start(draft(4), true), null);
});

test("an answer that was overtaken does not count", () => {
  const pending = new PendingRequests();
  const [first, second, third] = [1, 2, 3].map((n) => pending.start(draft(n), true));
  ok(pending.finish(second));
  ok(!pending.finish(first));
  ok(pending.finish(third));
});

test("a study's batch is given up for a fresh request", () => {
  const pending = new PendingRequests();
  const batch = pending.start({ values: {}, study: { done: 1 } }, false);
  ok(pending.start(draft(1), false));
  ok(batch.controller.signal.aborted && !pending.finish(batch));
});
