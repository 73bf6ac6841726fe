// Ways in: a plain sentence above the opening view, a first tour, and the gallery's chapters.
import { mainSlider } from "../controls/controls.js";
import { byId, listen, onClick, onTool } from "../player/dom.js";
import { readLink } from "../player/link.js";
import { remember, remembered } from "../player/memory.js";
import { go } from "../player/navigation.js";
import { state } from "../player/player.js";

let dismissed = Boolean(remembered("welcomed"));

function showWelcome() {
  if (!byId("welcome")) return;
  const { path, values, options } = state;
  // Any option means that an instructor has set the scene: a tour, homework or a class.
  const alone = !Object.keys(options).length;
  byId("welcome").hidden = dismissed || !alone || path !== "" || "view" in values;
  byId("about-k").hidden = mainSlider() !== "k";
}

onTool("dismiss-welcome", () => {
  dismissed = Boolean(remember("welcomed", "1"));
  showWelcome();
});
// The first tour locks what it hides, so leaving it starts afresh.
listen("left-tour", (name) => {
  const offered = byId("welcome")?.querySelector("a")?.href;
  if (offered && readLink(offered)?.options.tour === name) go("./", { record: "instead" });
});
// Buttons and not anchors, as a saved site keeps its address after the #.
onClick("[data-chapter]", ({ dataset }) => {
  const heading = byId(`chapter-${dataset.chapter}`);
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
});
listen("settings", showWelcome);
listen("mounted", showWelcome);
