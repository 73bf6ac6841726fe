// The player's Choices for tests/components/test_walk.py: a call on each line, and its result.
import { createInterface } from "node:readline";
import { Choices } from "../../assets/player/choices.js";

let choices;
const calls = {
  start(settings) {
    choices = new Choices(settings, {});
  },
  change(values, changes, controls) {
    const of = (field) => (key) => controls[key][field];
    return choices.change(values, changes, of("value"), of("default"));
  },
};
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  console.log(JSON.stringify((calls[name] ?? choices[name].bind(choices))(...given) ?? null));
}
