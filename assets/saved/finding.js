// Which saved scene answers a request: the one with those very settings, or else the nearest.

/** @import { Texts } from "../player/query.js" */
/**
 * Written by components/saving/scenes.py.
 * @typedef {object} Entry
 * @property {string} parcel
 * @property {string} frameKey the slider for which it has every frame, or ""
 * @property {string[]} hidings the sets of hidden answers that it has
 * @property {boolean} locked whether the hidden answers were left out
 * @property {Texts} values
 * @property {Texts} defaults where they differ from its values
 * @property {string[]} hidden settings with no control in this scene
 */
/**
 * One saved link, with the scenes around it.
 * @typedef {object} View
 * @property {string} step its tour and step, if it is one
 * @property {Record<string, string[]>} live the values of each live control
 * @property {string[]} seeds the live controls that draw samples
 * @property {Texts} written the link's texts, where the lab spells them in another way
 * @property {Entry[]} scenes the link's own is first
 */
/** @typedef {{view: View, entry: Entry, values: Texts}} Found */

// What it costs a scene to differ from the request in one setting.
const JUST_CHANGED = 1000;
const ANOTHER_VALUE = 10;
const OFF_THE_LADDER = 0.1;
const UNSEEN = 1e-6;
const OTHER_ANSWERS = 1e6;

/** @param {Texts} values */
export const hidingOf = ({ hide = "" }) => hide.toLowerCase().match(/\w+/g)?.sort().join() ?? "";

/**
 * A text as the saved scenes have it. New sample goes round the few that are saved.
 * @type {(view: View, key: string, text: string) => string}
 */
function amongSaved({ live, seeds, written, scenes }, key, text) {
  if (text === written[key]) return scenes[0].values[key];
  if (!seeds.includes(key)) return text;
  const count = live[key].length;
  return live[key].at((Number(text) - Number(live[key][0])) % count) ?? text;
}

/** @type {(view: View, entry: Entry, values: Texts, before: Texts) => number} */
function distance(view, entry, values, before) {
  let sum = entry.hidings.includes(hidingOf(values)) ? 0 : OTHER_ANSWERS;
  for (const [key, saved] of Object.entries(entry.values)) {
    const asked = amongSaved(view, key, values[key] ?? entry.defaults[key] ?? saved);
    const gap = Math.abs(Number(asked) - Number(saved));
    if (key === entry.frameKey || asked === saved) continue;
    if (key in view.live && gap >= 0) sum += (OFF_THE_LADDER * gap) / (1 + gap);
    else if (entry.hidden.includes(key)) sum += UNSEEN;
    else sum += values[key] === before[key] ? ANOTHER_VALUE : JUST_CHANGED;
  }
  return sum;
}

/**
 * @param {View[]} views
 * @param {Texts} values
 * @param {{step: string, last?: Found}} context several views may hold the same scene
 * @returns {Found & {exact: boolean}}
 */
export function find(views, values, { step, last }) {
  const ranked = views.flatMap((view) =>
    view.scenes.map((entry, place) => {
      const level = values[entry.frameKey] ?? entry.defaults[entry.frameKey];
      const otherLevel = level !== undefined && level !== entry.values[entry.frameKey];
      const far = distance(view, entry, values, last?.values ?? values);
      const rank = [far, view.step !== step, view !== last?.view, place > 0, otherLevel];
      return { view, entry, rank: rank.map(Number) };
    }),
  );
  const { view, entry, rank } = ranked.reduce((best, next) => {
    const at = next.rank.findIndex((value, i) => value !== best.rank[i]);
    return next.rank[at] < best.rank[at] ? next : best;
  });
  return { view, entry, values, exact: rank[0] < ANOTHER_VALUE };
}
