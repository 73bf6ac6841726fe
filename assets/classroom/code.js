// "Show the code": the view's script with U-Curve, and its data with scripts that do without it.

import { fileOf, save } from "../controls/actions.js";
import { copyButton, showDialog } from "../player/dialog.js";
import { el, onTool } from "../player/dom.js";
import { tr } from "../player/language.js";
import { notify } from "../player/notices.js";
import { state } from "../player/player.js";
import { messageOf } from "../player/trouble.js";

const WITH_DATA = tr("Download the data, and run this in the same folder.");
const TABS = [
  {
    key: "own",
    label: "U-Curve",
    file: "view.py",
    how: tr("Run this wherever U-Curve is installed."),
  },
  { key: "python", label: "scikit-learn", file: "analysis.py", how: WITH_DATA },
  { key: "r", label: "R", file: "analysis.R", how: WITH_DATA },
];

/** @type {(own: string, hasTakeaway: boolean) => void} */
function showCode(own, hasTakeaway) {
  /** @type {Record<string, string>} */
  const texts = { own };
  /** @type {Promise<unknown> | null} */
  let fetching = null;
  let chosen = TABS[0];
  const panel = el("div", { id: "code-panel" });
  const tabs = TABS.map((tab) =>
    el("button", { "data-code": tab.key, click: () => show(tab) }, tab.label),
  );

  /** @param {typeof chosen} tab */
  async function show(tab) {
    chosen = tab;
    for (const button of tabs) button.ariaPressed = String(button.dataset.code === tab.key);
    if (!(tab.key in texts)) {
      panel.replaceChildren(el("p", { role: "status" }, tr("Writing the script…")));
      fetching ??= fileOf("takeaway.json").then(async (file) =>
        Object.assign(texts, JSON.parse(await file.text())),
      );
      try {
        await fetching;
      } catch (error) {
        fetching = null;
        if (chosen === tab) panel.replaceChildren(el("p", { class: "notice" }, messageOf(error)));
        return;
      }
    }
    if (chosen !== tab) return;
    const code = texts[tab.key];
    const buttons = [
      copyButton(tr("Copy the code"), tr("The code"), () => code),
      saveButton(tr("Download the script"), tab.file, code),
    ];
    // With the mark by which Excel knows UTF-8.
    if (tab.key !== "own") {
      buttons.push(saveButton(tr("Download the data"), "data.csv", `\ufeff${texts.data}`));
    }
    panel.replaceChildren(
      el("p", {}, tab.how),
      el("pre", { id: "code", tabindex: 0 }, code),
      el("div", { class: "buttons" }, ...buttons),
    );
  }

  const row = {
    id: "code-tabs",
    class: "buttons",
    role: "group",
    "aria-label": tr("Kind of script"),
  };
  show(chosen);
  showDialog(tr("These numbers, in code"), hasTakeaway ? el("div", row, ...tabs) : "", panel);
}

/** @type {(label: string, name: string, text: string) => HTMLButtonElement} */
const saveButton = (label, name, text) =>
  el("button", { "data-file": name, click: () => save(new Blob([text]), name) }, label);

/**
 * The scene's own prints its labels in her language. A server gives the one that everyone gets.
 * @param {string} code
 */
async function inEnglish(code) {
  if (document.documentElement.lang === "en" || document.body.dataset.saved) return code;
  return (await fileOf("view.py")).text();
}

onTool("code", async () => {
  const { code, takeaway = false } = state.picture ?? {};
  try {
    if (code) showCode(await inEnglish(code), takeaway);
    else notify("refusal", [tr("This view has no numbers for a script to reproduce.")]);
  } catch (error) {
    notify("refusal", [messageOf(error)]);
  }
});
