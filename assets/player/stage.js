// Shows the player's picture: cards, readouts, caption and a study's progress.

import { plotlyLoaded } from "../figures/figure.js";
import { Cards, showReadouts } from "./cards.js";
import { announce, byId, el, listen, setHidden, setText } from "./dom.js";
import { tr } from "./language.js";
import { notify } from "./notices.js";
import { isStale, state } from "./player.js";

/** @import { Scene } from "./plan.js" */
/** @import { Picture } from "./scene.js" */

// Long enough that a run of key presses is previewed without a full redraw between them.
const REST_MILLISECONDS = 140;
// Most answers come sooner, and marking their wait would only make the page flicker.
const STALE_MILLISECONDS = 400;
const RESHAPE_A_SAMPLE = ["noise", "n"];

const progressBar = el("progress", { "aria-label": tr("Progress of the study") });
const progressText = el("span");
const progress = el("aside", { id: "progress", hidden: "" }, progressText, progressBar);
/** @type {Cards | undefined} */
let cards;
/** @type {{picture: Picture, scene: Scene} | null} */
let shown = null;
/** @type {number | null} */
let frame = null;
let rest = 0;
let staleTimer = 0;
let unsettled = false;
let restyled = false;
let drawing = 0;

const stage = () => (cards ??= new Cards(byId("stage"), progress));

/** @param {Scene} scene */
function showProgress({ study, stopped }) {
  document.body.toggleAttribute("data-unfinished", Boolean(study));
  setHidden(progress, !study);
  if (!study) return;
  Object.assign(progressBar, { max: study.total, value: study.done });
  const counts = { done: study.done, total: study.total };
  setText(
    progressText,
    stopped ? tr("Stopped: {done} of {total}", counts) : tr("Working: {done} of {total}", counts),
  );
}

const markStale = () => document.body.toggleAttribute("data-stale", true);

function markFresh() {
  clearTimeout(staleTimer);
  staleTimer = 0;
  document.body.removeAttribute("data-stale");
}

function show() {
  frame = null;
  const { picture, scene } = state;
  if (!picture || !scene) return report();
  if (picture !== shown?.picture) {
    // A scene that arrives at rest is drawn in full. One frame after another is previewed.
    const moving = state.held || (shown && shown.scene === scene);
    const previewed = stage().show(picture.columns, RESHAPE_A_SAMPLE.includes(state.held ?? ""));
    if (scene !== shown?.scene) markFresh();
    shown = { picture, scene };
    showReadouts(byId("readouts"), picture.readouts);
    setText(byId("caption"), picture.caption);
    notify("picture", picture.notices);
    unsettled = true;
    announce("shown", picture);
    if (!moving || !previewed) settle();
  }
  showProgress(scene);
  settleAtRest();
}

function settleAtRest() {
  clearTimeout(rest);
  if (unsettled && !state.held) rest = setTimeout(settle, REST_MILLISECONDS);
  report();
}

async function settle() {
  clearTimeout(rest);
  const force = restyled;
  unsettled = restyled = false;
  drawing++;
  await stage().settle(force);
  drawing--;
  report();
}

/** Says whether the page is at rest, for assistive technology and for tests. */
function report() {
  const mounted = document.body.dataset.rail === state.page.name;
  const loaded = window.Plotly && document.fonts.status === "loaded";
  const drawn = loaded && !unsettled && !drawing && frame === null;
  if (shown && isStale()) staleTimer ||= setTimeout(markStale, STALE_MILLISECONDS);
  else if (staleTimer) markFresh();
  const busy = state.busy || state.leaving || !drawn || !mounted;
  const wasBusy = document.body.dataset.state === "busy";
  document.body.dataset.state = busy ? "busy" : "ready";
  byId("stage").setAttribute("aria-busy", String(busy));
  if (wasBusy && !busy) announce("rest");
}

export function clearStage() {
  stage().clear();
  shown = null;
  byId("caption").replaceChildren();
  showReadouts(byId("readouts"), []);
}

export function startStage() {
  const redraw = () => {
    unsettled = true;
    settleAtRest();
  };
  const showSoon = () => {
    frame ??= requestAnimationFrame(show);
    report();
  };
  listen("picture", showSoon);
  listen("busy", report);
  for (const end of ["loadingdone", "loadingerror"]) document.fonts.addEventListener(end, report);
  listen("resize", redraw);
  listen("restyle", () => {
    restyled = true;
    redraw();
  });
  showSoon();
  plotlyLoaded.then(settle);
}
