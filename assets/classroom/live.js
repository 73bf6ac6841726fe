// The ways into a live class. The rest of it loads only for those who take one.
import { listen, onTool } from "../player/dom.js";
import { state } from "../player/player.js";
import { tabRole } from "./live/role.js";

const role = tabRole();
if (role === "teaching") import("./live/teach.js").then(({ resume }) => resume());
if (role === "attending") import("./live/attend.js").then(({ resume }) => resume());

onTool("class", async () => (await import("./live/teach.js")).teach());

let invitation = "";
listen("page", ({ values }) => (invitation = values.join ?? ""));
listen("mounted", async () => {
  if (state.page.name === "class") (await import("./live/entrance.js")).showEntrance(invitation);
});
