// Connects the keeper of each table's choices to the player.
import { listen } from "../player/dom.js";
import { settingOf, state } from "../player/player.js";
import { Keeper } from "./keeping.js";

const LAB = "your-data";
/** @type {Keeper | undefined} */
let keeper;

function keeperInHand() {
  if (state.page.name !== LAB) return undefined;
  keeper ??= new Keeper(settingOf("data").resets, ["model", ...settingOf("model").resets]);
  return keeper;
}

listen("changing", ({ before, values }) => keeperInHand()?.change(before, values));
listen("page", ({ name, values }) => {
  const before = keeperInHand() ? state.values : {};
  keeper?.navigate(before, name === LAB ? values : {});
});
