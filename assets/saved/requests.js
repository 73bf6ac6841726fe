// What the player would ask of a server, answered from the page's own parcels.

import { listen } from "../player/dom.js";
import { tr } from "../player/language.js";
import { messageOf, Refusal } from "../player/trouble.js";
import { find } from "./finding.js";
import { narrowed } from "./narrowing.js";
import { unpacked } from "./unpacking.js";

/** @import { Texts } from "../player/query.js" */
/** @import { Page, Tour } from "../player/requests.js" */
/** @import { Found, View } from "./finding.js" */

const NOT_SAVED = tr(
  "This saved page does not hold those settings. It shows the nearest that it has.",
);
const SCENES_KEPT_OPEN = 120;

/** @type {Map<string, any>} */
const opened = new Map();
/** @type {{step: string, last?: Found}} */
let context = { step: "" };
/** @type {Texts} The CSV files of the latest scene. */
let files = {};

listen("page", ({ options }) => {
  context = { step: options.tour ? `${options.tour} ${options.step}` : "" };
});

/** @param {string | undefined} name */
async function parcel(name) {
  if (!name) throw new Refusal(tr("This saved page does not hold that."));
  try {
    return await window.openParcel(name);
  } catch (error) {
    throw new Refusal(messageOf(error));
  }
}

/** @param {string | undefined} name */
const parcelJson = async (name) => (await parcel(name)).json();

/** @param {string} name */
export async function fetchPage(name) {
  /** @type {Page} */
  const page = await parcelJson(window.savedContents.pages[name]);
  for (const file of page.scripts ?? []) window.useModule(file);
  return page;
}

/** @type {(name: string) => Promise<Tour>} */
export const fetchTour = (name) => parcelJson(window.savedContents.tours[name]);

/** @param {string} name */
async function savedScene(name) {
  if (opened.size > SCENES_KEPT_OPEN) opened.clear();
  if (!opened.has(name)) {
    opened.set(name, unpacked(new Uint8Array(await (await parcel(name)).arrayBuffer())));
  }
  return opened.get(name);
}

/** @type {typeof import("../player/requests.js").fetchScene} */
export async function fetchScene(page, values) {
  const found = find(/** @type {Page & {views: View[]}} */ (page).views, values, context);
  const saved = await savedScene(found.entry.parcel);
  if (saved.refusal) throw new Refusal(saved.refusal);
  const scene = narrowed(saved, found);
  const notices = found.exact || context.last ? [] : [NOT_SAVED];
  context.last = found;
  files = scene.files;
  return { ...scene, notices };
}

/** @type {(page: Page & {saved?: any}, exercise: string, variant: number) => Promise<any>} */
export const fetchQuestion = (page, exercise, variant) =>
  savedScene(page.saved.parcels[exercise][variant]);

/** @param {string} name */
export const hasFile = (name) => Object.hasOwn(files, name);

/** @type {typeof import("../player/requests.js").fetchFile} */
export async function fetchFile(_page, _values, name) {
  if (!hasFile(name)) throw new Refusal(tr("This saved page does not hold that file."));
  return new Blob(["\ufeff", files[name]], { type: "text/csv" });
}

/** Whatever calls these has no button in a saved page. */
export const fetchBody = () => Promise.reject(new Refusal(tr("That needs U-Curve’s server.")));
export const fetchQr = fetchBody;

/** @param {string} source */
export const imageAddress = (source) => source;
