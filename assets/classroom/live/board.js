// The board covers the lab, which waits behind it as it was left.
import { plotlyLoaded } from "../../figures/figure.js";
import { restyle } from "../../figures/theme.js";
import { Cards, showReadouts } from "../../player/cards.js";
import { byId, el, listen, setText } from "../../player/dom.js";
import { openScene } from "../../player/scene.js";

/** @import { SceneJson } from "../../player/scene.js" */

const title = el("h2", { id: "board-title" });
const aside = el("div", { id: "board-aside" });
const body = el("div", { id: "board-body" });
const stage = el("div", { id: "board-stage" });
const readouts = el("div", { id: "board-readouts" });
const caption = el("p", { id: "board-caption", role: "status" });
const actions = el("div", { id: "board-actions", class: "buttons" });
const board = el(
  "section",
  { id: "board", "aria-labelledby": "board-title" },
  el("header", {}, title, aside),
  body,
  el("footer", {}, readouts, caption, actions),
);
const cards = new Cards(stage);

export const boardIsUp = () => board.isConnected;

/**
 * @param {object} parts
 * @param {string} parts.heading
 * @param {Node[]} parts.beside
 * @param {Node[]} parts.buttons
 * @param {Node} [parts.content] in the place of a picture
 * @param {boolean} [parts.large] for a projector
 */
export function raiseBoard({ heading, beside, buttons, content = stage, large = false }) {
  const hadFocus = board.contains(document.activeElement);
  setText(title, heading);
  aside.replaceChildren(...beside);
  actions.replaceChildren(...buttons);
  if (content !== stage) clear();
  if (body.firstChild !== content) body.replaceChildren(content);
  if (!boardIsUp()) byId("work").after(board);
  if (hadFocus) actions.querySelector("button")?.focus();
  document.body.toggleAttribute("data-board", true);
  enlarge(large);
}

export function lowerBoard() {
  clear();
  board.remove();
  document.body.toggleAttribute("data-board", false);
  enlarge(false);
}

/** @param {SceneJson} scene */
export async function drawOnBoard(scene) {
  const picture = openScene(scene).picture("");
  cards.show(picture.columns);
  showReadouts(readouts, picture.readouts);
  setText(caption, picture.caption);
  await cards.settle();
}

export function clear() {
  cards.clear();
  showReadouts(readouts, []);
  setText(caption, "");
}

/** @param {boolean} on */
function enlarge(on) {
  const { classList } = document.documentElement;
  if (classList.contains("projecting") === on) return;
  classList.toggle("projecting", on);
  restyle();
}

listen("resize", () => cards.settle());
listen("restyle", () => cards.settle(true));
plotlyLoaded.then(() => cards.settle());
