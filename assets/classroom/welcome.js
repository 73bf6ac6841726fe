// One plain sentence above the opening view, and the offer of a first tour.
import { mainSlider } from "../controls/controls.js";
import { byId, listen, onTool } from "../player/dom.js";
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
listen("settings", showWelcome);
listen("mounted", showWelcome);
