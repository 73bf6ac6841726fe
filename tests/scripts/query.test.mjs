import { deepEqual } from "node:assert/strict";
import test from "node:test";
import { listed, readQuery, writeQuery } from "../../assets/player/query.js";

test("a damaged link still hides and locks", () => {
  for (const and of ["&", "&amp;", "&amp;amp;", "&AMP%3B"]) {
    deepEqual(readQuery(`?k=3${and}Hide=test`), { k: "3", hide: "test" });
  }
  deepEqual(readQuery("hide=test&hide=bayes&hide="), { hide: "test,bayes" });
  deepEqual(listed("noise,Hide."), ["noise", "hide"]);
});

test("a question comes back as it was written", () => {
  const texts = { question: "Bias &amp; variance, or 100% #1?" };
  deepEqual(readQuery(writeQuery(Object.entries(texts))), texts);
});
