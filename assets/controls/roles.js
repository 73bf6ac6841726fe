// Dash calls its radio buttons and tick boxes options of a nameless list, which hides the real
// inputs from a screen reader. Without those roles, they speak for themselves.
import { byId } from "../player/dom.js";

const WRONG = ".dash-options-list[role], .dash-options-list-option:is([role], [aria-selected])";

export function mendRoles() {
  for (const place of ["rail", "tabs"].map(byId)) {
    new MutationObserver(() => {
      for (const element of place.querySelectorAll(WRONG)) {
        element.removeAttribute("role");
        element.removeAttribute("aria-selected");
      }
    }).observe(place, { subtree: true, childList: true, attributeFilter: ["aria-selected"] });
  }
}
