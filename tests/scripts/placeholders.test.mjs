import { equal } from "node:assert/strict";
import test from "node:test";
import { filledIn } from "../../assets/player/placeholders.js";

test("a name is filled in as plain text, and a formula is left alone", () => {
  const values = { "test-error-2": "0.3", k: "*1*" };
  const filled = filledIn("{{test-error-2}} at {{k}}, $\\hat{{k}}$", (name) => values[name]);
  equal(filled, "0.3 at \\*1\\*, $\\hat{{k}}$");
});
