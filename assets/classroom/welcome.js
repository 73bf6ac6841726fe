// Ways in: a headline above the opening view, a first tour, and jumps down a page.
import { mainSlider } from "../controls/controls.js";
import { byId, listen, onClick } from "../player/dom.js";
import { readLink } from "../player/link.js";
import { go } from "../player/navigation.js";
import { state } from "../player/player.js";

/** Settled on arrival, so that the tabs do not jump when one is pressed. */
let atTheDoor = false;

function showWelcome() {
  if (!byId("welcome")) return;
  // Any option means that an instructor has set the scene: a tour, homework or a class.
  byId("welcome").hidden = !atTheDoor || Object.keys(state.options).some((key) => key !== "lang");
  byId("about-k").hidden = Boolean(state.scene) && mainSlider() !== "k";
}

listen("page", ({ path, values }) => {
  atTheDoor = path === "" && !("view" in values);
});
// The first tour locks what it hides, so leaving it starts afresh.
listen("left-tour", (name) => {
  const offered = byId("welcome")?.querySelector("a")?.href;
  if (offered && readLink(offered)?.options.tour === name) go("./", { record: "instead" });
});
// Buttons and not anchors, as a saved site keeps its address after the #.
onClick("[data-jump]", ({ dataset }) => {
  const heading = byId(dataset.jump);
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
});
listen("settings", showWelcome);
listen("mounted", showWelcome);
