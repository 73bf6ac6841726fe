// What the projector shows while students join. Nothing here lets anyone control the class.

import { root } from "../../player/address.js";
import { el } from "../../player/dom.js";
import { tr } from "../../player/language.js";
import { messageOf, withRetries } from "../../player/trouble.js";
import { qrImage, warningLines } from "../share.js";
import { spaced } from "./role.js";

/** @type {(place: import("./role.js").Place, joined: Node) => Node} */
export function lobby({ id, code }, joined) {
  const [before, after] = tr("{members} joined").split("{members}");
  const picture = el("div", { id: "class-qr" });
  const { href } = new URL(`class?join=${id}`, root);
  withRetries(() => qrImage(href, tr("A QR code that joins this class"))).then(
    (image) => picture.append(image),
    (error) => picture.append(messageOf(error)),
  );
  const words = el(
    "div",
    {},
    el("p", {}, tr("Scan the picture, or go to")),
    el("p", { id: "class-address" }, root.host, el("wbr"), `${root.pathname}class`),
    el("p", {}, tr("and type")),
    el("p", { id: "class-code" }, spaced(code)),
    el("p", { class: "joined", role: "status" }, before, joined, after),
    el("p", { class: "hint" }, tr("No account, and no name.")),
    ...warningLines(),
  );
  return el("div", { id: "lobby" }, picture, words);
}
