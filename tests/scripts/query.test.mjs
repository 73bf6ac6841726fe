import { deepEqual } from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { listed, readAddress, readQuery, writeQuery } from "../../assets/player/query.js";

test("every address is read as the server reads it", () => {
  const pages = { "": "classification", regression: "regression", "your-data": "your-data" };
  const cases = JSON.parse(readFileSync(new URL("../support/links.json", import.meta.url), "utf8"));
  for (const [address, path, texts] of cases) {
    const read = readAddress(address, pages);
    deepEqual(read.path ?? null, path, address);
    if (path !== null) deepEqual(read.texts, texts, address);
  }
});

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
