// Plays any lab's scenes. It keeps one request in flight, and the last value always wins.
//
// It announces "settings" when values or controls change, "picture" for each picture to show,
// "refused" with values that the server would not take, and "busy" when it starts or stops waiting.
import { announce } from "./dom.js";
import { showLink, writeLink } from "./link.js";
import { notify } from "./notices.js";
import { askScene, backOff, Refusal } from "./requests.js";
import { openScene } from "./scene.js";

export const state = {
  page: null,
  path: "",
  values: {}, // link text by key, for the settings that are not at their defaults
  options: {},
  scene: null, // with `asked`: the values that it answers
  picture: null,
  held: null, // the key of the slider that is moving
  busy: true,
};

const uploads = new Map(); // by page
let flight = null;
let retry = null;
let failures = 0;

export function start(page, link) {
  flight?.abort();
  clearTimeout(retry);
  flight = retry = null;
  const samePage = page === state.page;
  const known = Object.entries(link.values).filter(([key]) => page.settings?.[key]);
  const values = Object.fromEntries(known);
  // No link holds an upload, so it waits here while the user is on other pages.
  const inMemory = ([key]) => state.page.settings[key].keptIn === "memory";
  uploads.set(state.page, Object.fromEntries(Object.entries(state.values).filter(inMemory)));
  Object.assign(values, uploads.get(page));
  Object.assign(state, { page, path: link.path, options: link.options, values, held: null });
  if (!samePage) Object.assign(state, { scene: null, picture: null });
  for (const source of ["settings", "refusal", "picture"]) notify(source, []);
  advance();
}

/** A setting's text as the lab uses it, which for a default or a clamped value the scene knows. */
export function current(key) {
  const control = state.scene?.controls[key];
  const given = state.values[key];
  const used = control && given === state.scene.asked[key] ? control.value : undefined;
  return used ?? given ?? control?.default;
}

/** Change settings, given as link text. Undefined returns one to its default. */
export function set(changes) {
  const values = { ...state.values };
  for (const [key, text] of Object.entries(changes)) {
    if (text === current(key)) continue;
    for (const [other, start] of state.page.settings[key].resets.map((to) => to.split("="))) {
      if (other in changes) continue;
      if (start === undefined) delete values[other];
      else values[other] = start;
    }
    if (text === undefined || text === state.scene?.controls[key].default) delete values[key];
    else values[key] = text;
  }
  if (!differing(values, state.values).length) return;
  state.values = values;
  notify("settings", []);
  notify("refusal", []);
  advance();
}

export function setOptions(changes) {
  const merged = Object.entries({ ...state.options, ...changes });
  state.options = Object.fromEntries(merged.filter(([, text]) => text !== undefined));
  advance();
}

/** While a slider is held, pictures are drafts. Null lets go. */
export function hold(key) {
  if (key === state.held) return;
  state.held = key;
  advance();
}

/** Whether the link keeps this setting's control from the user. */
export const isWithheld = (key) => (state.options.without ?? "").split(",").includes(key);

export const link = (changes = {}) => writeLink({ ...state, ...changes }, state.page.settings);

function differing(a, b) {
  return Object.keys({ ...a, ...b }).filter((key) => a[key] !== b[key]);
}

/** The next request, if the scene in hand is not the whole answer. */
function wanted() {
  const { scene, values, held, page } = state;
  if (!page.settings) return null;
  const drafting = Boolean(held) && held !== scene?.frameKey;
  const fresh = { values, draft: drafting };
  if (!scene) return fresh;
  if (differing(values, scene.asked).some((key) => key !== scene.frameKey)) return fresh;
  if (scene.frameKey && !(current(scene.frameKey) in scene.frames)) return fresh;
  if (drafting) return null;
  if (scene.draft) return fresh;
  return scene.study && { values: scene.asked, study: scene.study };
}

function advance() {
  const { scene } = state;
  const next = wanted();
  if (flight?.forStudy && next && !next.study) {
    flight.abort();
    flight = null;
  }
  if (next && !flight && !retry) request(next);
  state.busy = Boolean(next);
  announce("settings");
  if (scene) {
    const frame = scene.frameKey && current(scene.frameKey);
    const asked = scene.frameKey && scene.controls[scene.frameKey].value;
    const missing = !(frame in scene.frames);
    // While a frame is being fetched, the picture on screen stays.
    if (!missing || scene.unseen) state.picture = scene.picture(missing ? asked : frame);
    scene.unseen = false;
    announce("picture");
  }
  showLink(link(), !state.held);
  announce("busy");
}

async function request({ values, draft, study }) {
  const mine = Object.assign(new AbortController(), { forStudy: Boolean(study) });
  flight = mine;
  const sent = draft ? { ...values, draft: "1" } : values;
  const read = (response) => response.json();
  let outcome;
  try {
    const json = await askScene(state.page, sent, read, { study, signal: mine.signal });
    // With `before`, the server can rebuild this very scene for a download.
    outcome = () => receive({ ...openScene(json), before: study }, values);
  } catch (error) {
    outcome = () => (error instanceof Refusal ? refused(error, values) : waitAndRetry(error));
  }
  if (flight !== mine) return;
  flight = null;
  outcome();
}

function receive(scene, asked) {
  failures = 0;
  notify("connection", []);
  if (scene.notices.length) notify("settings", scene.notices);
  state.scene = Object.assign(scene, { asked, unseen: true });
  const moved = differing(state.values, asked);
  // A draft corrects nothing for good: K, squeezed by a small n, returns if the drag goes on.
  if (!scene.draft && moved.every((key) => key === scene.frameKey)) {
    scene.asked = asUsed(scene, asked);
    const values = { ...scene.asked };
    for (const key of moved) {
      if (key in state.values) values[key] = state.values[key];
      else delete values[key];
    }
    state.values = values;
  }
  advance();
}

/** The values as the lab took them: bad ones dropped, and the rest in their plain spelling. */
function asUsed(scene, asked) {
  const used = {};
  for (const [key, control] of Object.entries(scene.controls)) {
    const text = control.value ?? asked[key];
    if (control.given && text !== control.default) used[key] = text;
  }
  return used;
}

/** Go back to the last values that worked, so that bad input loses nothing. */
function refused(error, values) {
  notify("connection", []);
  notify("refusal", [error.message]);
  announce("refused", values);
  const { scene } = state;
  if (scene && !differing(values, scene.asked).length) {
    Object.assign(scene, { draft: false, study: null });
  } else if (!differing(values, state.values).length) {
    if (!scene && !Object.keys(values).length) return;
    state.values = scene?.asked ?? {};
  }
  advance();
}

function waitAndRetry(outage) {
  notify("connection", [`${outage.message} The picture may be out of date. Trying again…`]);
  retry = setTimeout(() => {
    retry = null;
    if (!wanted()) notify("connection", []);
    advance();
  }, 1000 * backOff(outage, failures++));
}
