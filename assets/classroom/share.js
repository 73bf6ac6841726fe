// The view as a link or a QR code.

import { publicAddress, root } from "../player/address.js";
import { copy, showDialogOnTop } from "../player/dialog.js";
import { el, onTool } from "../player/dom.js";
import { tr } from "../player/language.js";
import { notify } from "../player/notices.js";
import { link, settingOf, state } from "../player/player.js";
import { fetchQr } from "../player/requests.js";
import { messageOf } from "../player/trouble.js";

const THIS_COMPUTER = /^((.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const LOCAL = tr(
  "This link points at your own computer, so phones cannot reach it. Start U-Curve " +
    "with “ucurve --host 0.0.0.0”, open the network address that it prints, and share " +
    "from there.",
);
const PRIVATE = tr("A link holds no table. Whoever opens it needs a copy of your file.");

/** Why the link may not give others this view. */
function linkWarnings() {
  const needsFile = Object.keys(state.values).some((key) => settingOf(key).keptIn === "memory");
  return [...(THIS_COMPUTER.test(root.hostname) ? [LOCAL] : []), ...(needsFile ? [PRIVATE] : [])];
}

export const warningLines = () => linkWarnings().map((text) => el("p", { class: "notice" }, text));

/** How the page is displayed here is no part of what is shared. */
export function sharedLink() {
  const { present, embed, ...options } = state.options;
  return publicAddress(link({ options }));
}

/** @type {(href: string, alt: string) => Promise<Node>} */
export const qrImage = async (href, alt) =>
  el("img", { src: `data:image/svg+xml,${encodeURIComponent(await fetchQr(href))}`, alt });

/** @param {string} href */
export async function showQr(href) {
  const picture = el("div", { id: "qr" });
  const address = el("p", { class: "address" }, href);
  showDialogOnTop(tr("Scan to open this view"), ...warningLines(), picture, address);
  try {
    picture.append(await qrImage(href, tr("A QR code of the link below")));
  } catch (error) {
    picture.append(el("p", { class: "notice" }, messageOf(error)));
  }
}

onTool("qr", () => showQr(sharedLink()));
onTool("copy-link", () => {
  notify("settings", linkWarnings());
  copy(tr("The link"), sharedLink());
});
