// A step's view, worked out to the end, as it stands before its answer is revealed or after.
import { tr } from "../player/language.js";
import { readLink } from "../player/link.js";
import { listed, withChanges } from "../player/query.js";
import { fetchPage, fetchScene } from "../player/requests.js";
import { openScene } from "../player/scene.js";
import { Refusal, withRetries } from "../player/trouble.js";

/** @import { Page } from "../player/requests.js" */
/** @import { Picture, SceneJson } from "../player/scene.js" */
/** @typedef {{page: Page, controls: SceneJson["controls"], picture: Picture}} View */

const MOST_TRIES = 6;
const VIEWS_KEPT = 100;
/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** @type {<Made>(key: string, make: () => Promise<Made>) => Promise<Made>} */
function once(key, make) {
  if (fetched.size > VIEWS_KEPT) fetched.clear();
  const coming = fetched.get(key) ?? make();
  fetched.set(key, coming);
  coming.catch(() => fetched.delete(key));
  return coming;
}

/** @param {string} href */
function linkOf(href) {
  const link = readLink(href);
  if (!link) throw new Refusal(tr("This step’s link is not to a lab."));
  return link;
}

/** @type {(href: string, answered: boolean) => Promise<View>} */
export async function viewOf(href, answered) {
  const { name, values, options } = linkOf(href);
  const page = await once(name, () => withRetries(() => fetchPage(name), MOST_TRIES));
  const reveals = answered && !listed(options.without).includes("hide");
  const changed = withChanges(values, {
    ...(reveals && { hide: undefined }),
    ...(answered && { reveal: "1" }),
  });
  const known = Object.entries(changed).filter(([key]) => page.settings?.[key]);
  const asked = { ...Object.fromEntries(known), draft: "1" };
  return once(JSON.stringify([name, asked]), async () => {
    /** @param {SceneJson["study"]} study */
    const batch = (study) => withRetries(() => fetchScene(page, asked, { study }), MOST_TRIES);
    let scene = await batch(null);
    while (scene.study) scene = await batch(scene.study);
    const { controls, frameKey } = scene;
    return { page, controls, picture: openScene(scene).picture(controls[frameKey]?.value ?? "") };
  });
}
