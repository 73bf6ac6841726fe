// A saved page is the player itself, with this folder's address.js, dash.js and requests.js in the
// place of the player's own. This adds the little that only a saved page does.
import { tr } from "../player/language.js";
import "../main.js";
import { showDialog } from "../player/dialog.js";
import { all, byId, el, listen } from "../player/dom.js";
import { notify } from "../player/notices.js";
import { state } from "../player/player.js";
import { messageOf } from "../player/trouble.js";
import { hasFile } from "./requests.js";

/** Plotly takes a moment to read, which the first picture should not wait for. */
async function loadPlotly() {
  const source = await (await window.openParcel(window.savedContents.plotly)).text();
  // Inline, as a learning platform may refuse any address that a saved page could give it.
  document.head.append(el("script", {}, source));
  byId("plotly-script").dispatchEvent(new Event("load"));
}

function showLicences() {
  const text = el("pre", { tabindex: 0 }, byId("licences").textContent ?? "");
  showDialog(tr("Licences of the scripts in this page"), text);
}

loadPlotly().catch((error) => notify("refusal", [messageOf(error)]));
for (const menu of all("#share-menu .sheet")) {
  menu.append(el("button", { type: "button", click: showLicences }, tr("Licences")));
}
// A link to a file on this disk is of no use to anyone else.
if (!location.protocol.startsWith("http")) all("[data-tool=copy-link]")[0]?.remove();
// The next step of a tour may show the same scene, and yet have other controls live.
listen("page", () => state.scene && Object.assign(state.scene, { draft: true }));
listen("rest", () => {
  for (const figure of all("#stage .figure")) {
    const [graph] = all(".graph", figure);
    for (const item of all("[data-format=csv], [data-format=table]", figure))
      item.hidden = !hasFile(`${graph.id}.csv`);
  }
});
