// What the projector shows while students join. Nothing here lets anyone control the class.
import { root } from "../../player/address.js";
import { el } from "../../player/dom.js";
import { fetchQr } from "../../player/requests.js";
import { messageOf } from "../../player/trouble.js";
import { warningLines } from "../share.js";
import { insist } from "./calls.js";
import { spaced } from "./role.js";

/** @type {(place: import("./role.js").Place, joined: Node) => Node} */
export function lobby({ id, code }, joined) {
  const picture = el("div", { id: "class-qr" });
  insist(() => fetchQr(new URL(`class?join=${id}`, root).href)).then(
    (svg) => {
      const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      picture.append(el("img", { src, alt: "A QR code that joins this class" }));
    },
    (error) => picture.append(messageOf(error)),
  );
  const words = el(
    "div",
    {},
    el("p", {}, "Scan the picture, or go to"),
    el("p", { id: "class-address" }, root.host, el("wbr"), `${root.pathname}class`),
    el("p", {}, "and type"),
    el("p", { id: "class-code" }, spaced(code)),
    el("p", { class: "joined", role: "status" }, joined, " joined"),
    el("p", { class: "hint" }, "No account, and no name."),
    ...warningLines(),
  );
  return el("div", { id: "lobby" }, picture, words);
}
