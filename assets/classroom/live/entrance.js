// The page at /class: students join here, and an instructor may start here.

import { byId, el, listen } from "../../player/dom.js";
import { tr } from "../../player/language.js";
import { state } from "../../player/player.js";
import { messageOf } from "../../player/trouble.js";
import { join } from "./attend.js";
import { placeOf, spaced, tabRole } from "./role.js";

const trouble = el("p", { id: "join-trouble", class: "notice", role: "alert", hidden: "" });

/** @param {Parameters<typeof join>[0]} invitation */
async function enter(invitation) {
  /** @param {string} why */
  const say = (why) => Object.assign(trouble, { hidden: false, textContent: why });
  try {
    if (tabRole() === "teaching")
      throw new Error(tr("You are teaching here. Join from another tab."));
    if (await join(invitation, say)) showEntrance();
  } catch (error) {
    say(messageOf(error));
  }
}

function welcome() {
  return [
    el("p", {}, tr("You are in. In this class, you are")),
    el("h2", { id: "own-nickname" }, placeOf("attending")?.nickname ?? ""),
    el("p", {}, tr("Keep this page open. Questions will appear on it.")),
    el("a", { href: "./" }, tr("Explore the labs meanwhile")),
  ];
}

function joining() {
  const code = el("input", {
    id: "join-code",
    inputmode: "text",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 12,
    required: "",
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    enter({ code: code.value });
  };
  const last = placeOf("attending");
  const again = () => last && enter({ id: last.id });
  return [
    el("h2", {}, tr("Join a class")),
    el("label", { for: "join-code" }, tr("Type the code that is on the projector.")),
    el("form", { submit }, code, el("button", { id: "join", class: "primary" }, tr("Join"))),
    trouble,
    last
      ? el(
          "button",
          { click: again },
          tr("Return to {code} as {nickname}", {
            code: spaced(last.code),
            nickname: last.nickname,
          }),
        )
      : "",
    el("p", { class: "hint" }, tr("You need no account, and you give no name.")),
  ];
}

function teaching() {
  const own = placeOf("teaching");
  const label = own
    ? tr("Return to class {code}", { code: spaced(own.code) })
    : tr("Start a class");
  const what = tr(
    "The room votes on a slider, fits a sample each, or tries to beat least squares, " +
      "and the projector shows it all beside the truth. You can also start from any lab " +
      "or tour, under Share.",
  );
  return [
    el("h2", {}, tr("Teaching?")),
    el("p", {}, what),
    el("button", { "data-tool": "class" }, label),
  ];
}

/** @param {string} [invitation] the class that a QR code named */
export function showEntrance(invitation) {
  if (state.page.name !== "class") return;
  trouble.hidden = true;
  const parts = tabRole() === "attending" && !invitation ? [welcome()] : [joining(), teaching()];
  byId("entrance").replaceChildren(...parts.map((part) => el("div", { class: "card" }, ...part)));
  if (invitation) enter({ id: invitation });
}

listen("class-left", () => showEntrance());
