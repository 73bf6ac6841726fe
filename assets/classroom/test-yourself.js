// The way from a lab to its exercises.
import { byId, listen } from "../player/dom.js";
import { readLink } from "../player/link.js";
import { state } from "../player/player.js";

listen("mounted", () => {
  const href = `./practice?topic=${state.page.name}`;
  byId("test-yourself").setAttribute("href", href);
  // One saved page has no other to go to.
  byId("test-yourself").hidden = !(state.page.hasExercises && readLink(href));
});
