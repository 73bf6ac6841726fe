// Menus that correct how a file is read: beside a notice, and after a refusal.

import { all, appears, el, listen, targetOf } from "../player/dom.js";
import { tr } from "../player/language.js";
import { controlOf, set, settingOf, state } from "../player/player.js";

/** @import { Texts } from "../player/query.js" */
/** @import { Refusal } from "../player/trouble.js" */

const retry = el("div", { class: "retry" });

/**
 * A refused file never reaches the preview, so its corrections are offered below the upload.
 * @param {{values: Texts, error: Refusal}} refusal
 */
async function offerRetry({ values, error }) {
  const remedies = Object.entries(error.remedies);
  if (!remedies.length) return;
  // A link can be refused before there is a scene or a rail.
  const slot = await appears(() => state.scene && all("[data-upload]")[0]);
  const menus = remedies.map(([name, own]) => {
    const options = own ? Object.entries(own) : controlOf(name).options;
    const chosen = values[name] ?? "auto";
    const entries = options.map(
      ([value, label]) => new Option(label, value, false, value === chosen),
    );
    return el("select", { name, id: `retry-${name}` }, ...entries);
  });
  const again = () => {
    const dropped = Object.keys(state.values).map((key) => [key, undefined]);
    const mended = menus.map(({ name, value }) => [name, value === "auto" ? undefined : value]);
    set({ ...Object.fromEntries(dropped), ...values, ...Object.fromEntries(mended) });
  };
  retry.replaceChildren(
    ...menus.map((menu) => el("label", {}, settingOf(menu.name).label, menu)),
    el("button", { id: "retry", click: again }, tr("Try that file again")),
  );
  slot.append(retry);
}

document.addEventListener("change", (event) => {
  const menu = targetOf(event);
  if (menu instanceof HTMLSelectElement && menu.dataset.sets) {
    set({ [menu.dataset.sets]: menu.value });
  }
});
listen("refused", offerRetry);
listen("changing", () => retry.remove());
listen("page", () => retry.remove());
