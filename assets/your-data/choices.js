// Connects the keeper of each table's choices to the player.
import { listen } from "../player/dom.js";
import { controlOf, settingOf, state } from "../player/player.js";
import { listed } from "../player/query.js";
import { Keeper } from "./keeping.js";

/** @import { Texts } from "../player/query.js" */

const LAB = "your-data";
const OF_SAMPLE = ["view", "data", "file", "outcome", "task", "kinds", "sheet", "header"];
/** @type {Keeper | undefined} */
let keeper;

function keeperInHand() {
  if (state.page.name !== LAB) return undefined;
  const resetBy = (/** @type {string} */ key) => settingOf(key).resets;
  keeper ??= new Keeper(resetBy("data"), resetBy("header"), resetBy("task"));
  return keeper;
}

/**
 * A model that was picked stays in the comparison when the user looks at another.
 * @type {(before: Texts, values: Texts) => void}
 */
function keepCompared(before, values) {
  const isSameSample = OF_SAMPLE.every((key) => before[key] === values[key]);
  const isExtra = controlOf("also")?.options.some(([name]) => name === before.model);
  if (isSameSample && isExtra && values.model !== before.model && !values.compare) {
    values.also = [...new Set([...listed(values.also), before.model])].join(",");
  }
}

listen("picture", () => {
  const inHand = keeperInHand();
  if (inHand) inHand.columns = controlOf("columns").default || inHand.columns;
});
listen("changing", ({ before, values }) => {
  if (!keeperInHand()) return;
  keepCompared(before, values);
  keeper?.change(before, values);
});
listen("page", ({ name, values }) => {
  const before = keeperInHand() ? state.values : {};
  keeper?.navigate(before, name === LAB ? values : {});
});
