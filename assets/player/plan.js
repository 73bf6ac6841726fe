// What to ask the server for next, given the scene in hand.
import { nearestRung, numberText } from "../controls/ladder.js";
import { differing, withChanges } from "./query.js";

/** @import { Texts } from "./query.js" */
/** @import { OpenScene, StudyJson } from "./scene.js" */
/**
 * @typedef {object} Received
 * @property {Texts} asked the values that the scene answers
 * @property {StudyJson | null} [before] the tally that was sent, from which it can be made again
 * @property {boolean} [stopped] the server refused to go on with it
 */
/** @typedef {OpenScene & Received} Scene */
/** @typedef {{values: Texts, draft?: boolean, study?: StudyJson | null}} Request */

// A study that fills frames in works outwards, so one this near to a frame is about to arrive.
const NEAR_RUNGS = 2;

/**
 * Of the frames that a scene has, the nearest to a level, and how many rungs away it is.
 * @param {Scene} scene
 * @param {string} level
 */
export function nearestFrame({ controls, frameKey, frames }, level) {
  const { ladder = [] } = controls[frameKey];
  /** @param {string} text */
  const place = (text) => nearestRung(ladder, Number(text));
  const found = Object.keys(frames).map((frame) => ({
    frame,
    rungs: Math.abs(place(frame) - place(level)),
  }));
  return found.sort((a, b) => a.rungs - b.rungs)[0];
}

/** @type {(scene: Scene, level: string, held: string | null) => boolean} */
function isOnItsWay(scene, level, held) {
  if (!scene.study || scene.draft || scene.stopped) return false;
  if (!scene.controls[scene.frameKey].ladder?.map(numberText).includes(level)) return false;
  return held === scene.frameKey || nearestFrame(scene, level).rungs <= NEAR_RUNGS;
}

/**
 * The next request, or null if the scene is all that is wanted.
 * @param {{scene: Scene | null, values: Texts, held: string | null, framesDeferred?: boolean}} state
 * @param {string} level the value of the slider with frames, or ""
 * @returns {Request | null}
 */
export function nextRequest({ scene, values, held, framesDeferred }, level) {
  // A study's batches go on from a whole scene.
  const canDefer = Boolean(framesDeferred && scene?.frameKey && !scene.study && !scene.before);
  const draft = held ? held !== scene?.frameKey : canDefer;
  const fresh = { values, draft };
  if (!scene || !(level in scene.frames || isOnItsWay(scene, level, held))) return fresh;
  const { asked, frameKey } = scene;
  const changed = differing(values, asked).filter((key) => key !== frameKey);
  if (changed.length) {
    const study = scene.draft || scene.stopped ? null : (scene.study ?? scene.before);
    if (!study || changed.some((key) => scene.studyReads.includes(key))) return fresh;
    return { values: withChanges(values, { [frameKey]: asked[frameKey] }), study };
  }
  if (draft || scene.stopped) return null;
  if (scene.draft) return fresh;
  return scene.study && { values: asked, study: scene.study };
}
