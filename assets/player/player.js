// Plays any lab's scenes. The last value always wins.
//
// It announces "settings" when values or controls change, "picture" for each picture to show,
// "refused" with the {values, error} of a request that the server would not take, and "busy" when
// it starts or stops waiting. On "changing" {before, values}, a listener may still edit the values.

import { Choices } from "./choices.js";
import { announce } from "./dom.js";
import { tr } from "./language.js";
import { leaveLink, showLink, writeLink } from "./link.js";
import { notify } from "./notices.js";
import { PendingRequests } from "./pending.js";
import { nearestFrame, nextRequest } from "./plan.js";
import { differing, listed, withChanges } from "./query.js";
import { fetchScene } from "./requests.js";
import { openScene } from "./scene.js";
import { backOff, messageOf, Refusal } from "./trouble.js";

/** @import { PendingRequest } from "./pending.js" */
/** @import { Link } from "./link.js" */
/** @import { Scene } from "./plan.js" */
/** @import { Texts } from "./query.js" */
/** @import { Page, Setting } from "./requests.js" */
/** @import { ControlJson, Picture } from "./scene.js" */
/**
 * @typedef {object} State
 * @property {Page} page
 * @property {string} path
 * @property {Texts} values the settings that are not at their defaults
 * @property {Texts} options
 * @property {Scene | null} scene
 * @property {Picture | null} picture
 * @property {string | null} held the key of the slider that is moving
 * @property {boolean} framesDeferred the other frames wait until the user reaches for their slider
 * @property {boolean} busy
 * @property {boolean} leaving the next page is on its way
 */

/** @type {State} */
export const state = {
  page: { name: "", title: "", windowTitle: "" },
  path: "",
  values: {},
  options: {},
  scene: null,
  picture: null,
  held: null,
  framesDeferred: false,
  busy: true,
  leaving: false,
};

/** @type {Map<Page, Texts>} */
const uploads = new Map();
let choices = new Choices({}, {});
const pending = new PendingRequests();
/** @type {Scene | null} */
let pictured = null;
let retry = 0;
let failures = 0;

/** @param {string} key a setting of the lab in hand */
export const settingOf = (key) => /** @type {Setting} */ (state.page.settings?.[key]);

/**
 * A control in the scene in hand. Which of its fields it has depends on its kind.
 * @param {string} key
 */
export const controlOf = (key) => /** @type {Required<ControlJson>} */ (state.scene?.controls[key]);

/** @type {(page: Page, link: Link) => void} */
export function start(page, link) {
  pending.abort();
  clearTimeout(retry);
  retry = 0;
  // No link holds an upload, so it waits here while the user is on other pages.
  const kept = Object.entries(state.values).filter(([key]) => settingOf(key).keptIn === "memory");
  uploads.set(state.page, Object.fromEntries(kept));
  const known = Object.entries(link.values).filter(([key]) =>
    Object.hasOwn(page.settings ?? {}, key),
  );
  const values = { ...Object.fromEntries(known), ...uploads.get(page) };
  if (page !== state.page) Object.assign(state, { scene: null, picture: null });
  Object.assign(state, { page, path: link.path, options: link.options, values, held: null });
  state.framesDeferred = false;
  choices = new Choices(page.settings ?? {}, values);
  for (const source of ["settings", "refusal", "picture"]) notify(source, []);
  advance();
}

/**
 * A setting's text as the lab uses it, which for a default or a clamped value the scene knows.
 * @param {string} key
 * @returns {string}
 */
export function current(key) {
  const control = controlOf(key);
  const given = state.values[key];
  const used = given === state.scene?.asked[key] ? control?.value : undefined;
  return used ?? given ?? control?.default ?? "";
}

/**
 * Change settings. Undefined returns one to its default.
 * @param {Partial<Texts>} changes
 */
export function set(changes) {
  const values = choices.change(state.values, changes, current, (key) => controlOf(key)?.default);
  const changed = differing(values, state.values);
  if (!changed.length) return;
  if (changed.includes("view")) leaveLink(link());
  const unedited = { ...values };
  announce("changing", { before: state.values, values });
  // A listener has put in the choices of another table or step, to which ours do not apply.
  if (differing(values, unedited).length) choices = new Choices(choices.settings, values);
  state.values = values;
  // A clicker or a finger gives no sign that it is about to move the slider.
  const unannounced = state.options.present || state.options.assignment;
  state.framesDeferred =
    !unannounced && !changed.some((key) => key === "view" || key === state.scene?.frameKey);
  notify("settings", []);
  notify("refusal", []);
  advance();
}

/** @param {Partial<Texts>} changes */
export function setOptions(changes) {
  state.options = withChanges(state.options, changes);
  advance();
}

/**
 * While a slider is held, pictures are drafts. Null lets go.
 * @param {string | null} key
 */
export function hold(key) {
  if (key === state.held) return;
  state.held = key;
  if (key === state.scene?.frameKey) state.framesDeferred = false;
  if (!key && state.scene?.draft) adopt(state.scene);
  advance();
}

/**
 * The user is about to move this slider, so any frames that it has should be here.
 * @param {string} key
 */
export function prefetchFrames(key) {
  if (!state.framesDeferred || state.held || key !== state.scene?.frameKey) return;
  state.framesDeferred = false;
  advance();
}

/**
 * Whether the link, or a saved page, keeps this setting's control from the user.
 * @param {string | null} key
 */
export const isWithheld = (key) =>
  !!key && (listed(state.options.without).includes(key) || Boolean(controlOf(key)?.fixed));

/** @param {Partial<Link>} changes */
export const link = (changes = {}) => writeLink({ ...state, ...changes }, state.page.settings);

/** Whether the picture shows the settings in full, even if other frames are on their way. */
export const isFinal = () => Boolean(state.scene && !state.scene.study) && !isStale();

/** Whether the picture was drawn for other settings than those that the controls show. */
export function isStale() {
  const { scene, values, busy } = state;
  if (!scene || !busy) return false;
  const moved = differing(values, scene.asked).some((key) => key !== scene.frameKey);
  return moved || !(level() in scene.frames);
}

const level = () => (state.scene?.frameKey ? current(state.scene.frameKey) : "");
const wanted = () => (state.page.settings ? nextRequest(state, level()) : null);

function advance() {
  const { scene } = state;
  const next = wanted();
  // With nothing left to ask, an answer that is on its way could only undo the picture.
  if (!next && scene?.draft) pending.abort();
  const started = next && !retry && pending.start(next, Boolean(state.held && !scene?.study));
  if (started) request(started);
  state.busy = Boolean(next);
  announce("settings");
  if (scene) {
    if (level() in scene.frames) state.picture = scene.picture(level());
    // While a frame is being fetched, the picture on screen stays, unless there is a newer scene.
    else if (scene !== pictured) state.picture = scene.picture(nearestFrame(scene, level()).frame);
    pictured = scene;
    announce("picture");
  }
  showLink(link(), !state.held);
  announce("busy");
}

/** @param {PendingRequest} started */
async function request(started) {
  const { values, draft, study, controller } = started;
  const sent = draft ? { ...values, draft: "1" } : values;
  let outcome;
  try {
    const json = await fetchScene(state.page, sent, { study, signal: controller.signal });
    outcome = () => receive({ ...openScene(json), before: study, asked: values });
  } catch (error) {
    outcome = () => (error instanceof Refusal ? refused(error, values) : waitAndRetry(error));
  }
  if (pending.finish(started)) outcome();
}

/** @param {Scene} scene */
function receive(scene) {
  failures = 0;
  notify("connection", []);
  const fallbacks = choices.fallbacks(scene);
  if (Object.keys(fallbacks).length && !differing(state.values, scene.asked).length) {
    state.values = { ...state.values, ...fallbacks };
    return advance();
  }
  const notices = choices.notices(scene);
  if (notices.length) notify("settings", notices);
  state.scene = scene;
  // A drag corrects nothing for good: K, clamped by a small n, returns if the drag goes on.
  if (!(scene.draft && state.held)) adopt(scene);
  advance();
}

/**
 * Take over the corrections that the lab made to the values, unless the user has moved on.
 * @param {Scene} scene
 */
function adopt(scene) {
  const moved = differing(state.values, scene.asked);
  if (moved.some((key) => key !== scene.frameKey)) return;
  scene.asked = choices.adopt(scene);
  const since = Object.fromEntries(moved.map((key) => [key, state.values[key]]));
  state.values = withChanges(scene.asked, since);
}

/**
 * Go back to the last values that worked, so that bad input loses nothing.
 * @type {(error: Refusal, values: Texts) => void}
 */
function refused(error, values) {
  notify("connection", []);
  notify("refusal", [error.message]);
  announce("refused", { values, error });
  const { scene } = state;
  if (scene && differing(values, scene.asked).length === 0) {
    scene.stopped = true;
  } else if (!differing(values, state.values).length) {
    if (!scene && !Object.keys(values).length) return;
    state.values = scene?.asked ?? {};
    choices.withdraw(values, state.values);
  } else if (scene) {
    // It may be the tally that was refused, so the next request starts afresh.
    scene.studyReads = Object.keys(scene.controls);
  }
  advance();
}

/** @param {unknown} outage */
function waitAndRetry(outage) {
  notify("connection", [
    tr("{error} The picture may be out of date. Trying again…", { error: messageOf(outage) }),
  ]);
  retry = setTimeout(() => {
    retry = 0;
    if (!wanted()) notify("connection", []);
    advance();
  }, 1000 * backOff(outage, failures++));
}
