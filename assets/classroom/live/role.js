// A browser keeps its secrets between visits, but each tab has its own part in a class, or none.
import { keeper, remember, remembered } from "../../player/memory.js";

/** @typedef {"teaching" | "attending" | ""} Role */
/** @typedef {{id: string, code: string, nickname?: string, seed?: number}} Place */

const tab = keeper(() => sessionStorage, "ucurve-class-");

export const keepInTab = tab.keep;
/** @param {string} name */
export const keptInTab = (name) => tab.kept(name) ?? "";

export const tabRole = () => /** @type {Role} */ (keptInTab("role"));

/** @type {(role: Role) => Place | null} The class in which this browser last had that part. */
export const placeOf = (role) => JSON.parse(remembered(`class-1-${role}`) || "null");

/** @type {(role: Role, place: Place) => void} */
export function takeRole(role, place) {
  remember(`class-1-${role}`, JSON.stringify(place));
  keepInTab("role", role);
  document.body.dataset.role = role;
}

/** @param {Role} role */
export function dropRole(role) {
  remember(`class-1-${role}`, "");
  keepInTab("role", "");
  delete document.body.dataset.role;
}

/**
 * Made here, so that asking twice starts or joins a class only once.
 * @param {Role} role
 */
export function secretFor(role) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return remembered(`secret-${role}`) || remember(`secret-${role}`, fresh);
}

/** @param {string} code */
export const spaced = (code) => `${code.slice(0, 3)} ${code.slice(3)}`;
