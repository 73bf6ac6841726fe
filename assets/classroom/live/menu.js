// The instructor's menu: what she can ask the room from this view, and the class's own affairs.

import { showDialog } from "../../player/dialog.js";
import { el } from "../../player/dom.js";
import { tr } from "../../player/language.js";
import { messageOf } from "../../player/trouble.js";

/**
 * @typedef {object} Offer
 * @property {string} kind
 * @property {string} label
 * @property {string} detail
 * @property {Record<string, string>} options
 * @property {boolean} suggested
 */
/**
 * @typedef {object} Menu
 * @property {string} title
 * @property {boolean} leading
 * @property {(on: boolean) => void} setLeading
 * @property {() => Promise<Offer[]>} offers
 * @property {(offer: Pick<Offer, "kind" | "options">) => Promise<void>} ask
 * @property {() => void} showCode
 * @property {() => Promise<void>} download
 * @property {() => Promise<void>} end
 */

/** @param {Menu} menu */
export async function showMenu(menu) {
  const trouble = el("p", { class: "notice", role: "alert", hidden: "" });
  /** @param {unknown} error */
  const explain = (error) =>
    Object.assign(trouble, { hidden: false, textContent: messageOf(error) });
  /** @type {(act: () => unknown, attributes: Record<string, string>, ...words: (Node | string)[]) => HTMLButtonElement} */
  const button = (act, attributes, ...words) => {
    const click = async () => {
      made.disabled = true;
      await Promise.resolve(act()).catch(explain);
      made.disabled = false;
    };
    const made = el("button", { click, ...attributes }, ...words);
    return made;
  };

  const follow = el("input", { id: "follow", type: "checkbox" });
  follow.checked = menu.leading;
  follow.addEventListener("change", () => menu.setLeading(follow.checked));
  const question = el("textarea", { id: "own-question", rows: 1, maxlength: 200 });
  const choices = el("textarea", { id: "own-choices", rows: 3 }, tr("Yes\nNo"));
  const askOwn = () =>
    menu.ask({ kind: "question", options: { question: question.value, choices: choices.value } });
  const confirmEnd = () =>
    showDialog(
      tr("End the class?"),
      el(
        "p",
        {},
        tr("This erases it, with all of its answers. Download them first if you want them."),
      ),
      trouble,
      el(
        "div",
        { class: "buttons" },
        button(menu.download, {}, tr("Download the answers")),
        button(menu.end, { id: "confirm-end", class: "primary" }, tr("End and erase")),
      ),
    );
  const [main, others] = ["offers", "other-offers"].map((id) => el("div", { id }));
  showDialog(
    menu.title,
    trouble,
    el("h3", {}, tr("Ask the room")),
    main,
    others,
    el(
      "details",
      { id: "ask-own" },
      el("summary", {}, tr("A question of your own")),
      el("label", { class: "field" }, tr("The question, unless you will say it aloud"), question),
      el("label", { class: "field" }, tr("The choices, one on each line"), choices),
      button(askOwn, { id: "ask-own-question", class: "primary" }, tr("Ask it")),
    ),
    el("hr"),
    el("label", {}, follow, tr("Phones follow my view")),
    el(
      "div",
      { class: "buttons" },
      button(menu.showCode, { id: "show-code" }, tr("Show the QR code")),
      button(menu.download, { id: "download-answers" }, tr("Download the answers")),
      button(confirmEnd, { id: "end-class" }, tr("End the class…")),
    ),
  );

  for (const offer of await menu.offers().catch((error) => explain(error) && [])) {
    const words = [el("strong", {}, offer.label), el("span", { class: "hint" }, offer.detail)];
    const name = [offer.kind, ...Object.entries(offer.options).flat()].join("-");
    const chosen = button(() => menu.ask(offer), { "data-offer": name }, ...words);
    (offer.detail ? main : others).append(chosen);
  }
}
