// The page /practice: its contents, or a round of the exercises that its address names.

import { announce, byId, listen } from "../player/dom.js";
import { tr } from "../player/language.js";
import { notify } from "../player/notices.js";
import { state } from "../player/player.js";
import { contents, MIXED, weekTitle } from "./contents.js";
import { findHost } from "./host.js";
import { Illustration } from "./illustration.js";
import { Round } from "./round.js";
import { BROWSER, Store } from "./store.js";
import { Supply, shuffled } from "./supply.js";

/** @import { Texts } from "../player/query.js" */
/** @import { Page } from "../player/requests.js" */
/**
 * As components/practice/page.py and saved.py write them.
 * @typedef {{id: string, title: string, skill: string, week: number, topic: string}} Exercise
 * @typedef {{parcels: Record<string, string[]>, week: number | null, scorm: boolean}} Saved
 * @typedef {Page & {weeks: Texts, topics: Texts, exercises: Exercise[], saved?: Saved}} Course
 */
/**
 * What lasts for the whole visit.
 * @typedef {object} Desk
 * @property {Course} course
 * @property {Store} store
 * @property {boolean} hosted by a learning platform
 * @property {Supply} supply
 * @property {Illustration} illustration
 * @property {typeof wait} wait
 */

/** @type {Desk | undefined} */
let desk;
let shown = "";
let waiting = 0;

const isHere = () => state.page.name === "practice" && document.body.dataset.rail === "practice";

/**
 * The page is not at rest until this is done.
 * @param {Promise<unknown>} work
 */
function wait(work) {
  /** @param {number} by */
  const count = (by) => {
    waiting += by;
    if (!isHere()) return;
    state.busy = waiting > 0;
    announce("busy");
  };
  count(1);
  work.finally(() => count(-1));
}

/** @type {(course: Course) => Desk} */
function newDesk(course) {
  const host = course.saved?.scorm ? findHost(course.exercises.map(({ id }) => id)) : undefined;
  const [store, supply] = [new Store(host ?? BROWSER), new Supply(course)];
  return { course, store, hosted: !!host, supply, illustration: new Illustration(wait), wait };
}

/**
 * The title and the exercises that an address names.
 * @type {(desk: Desk, options: Texts) => [string, Exercise[]]}
 */
function chosen(desk, { week = "", topic = "" }) {
  const { exercises, topics } = desk.course;
  if (topic === MIXED) {
    const offered = exercises.filter((it) => !week || it.week <= Number(week));
    return [
      week ? tr("Mixed revision, up to week {week}", { week }) : tr("Mixed revision"),
      shuffled(offered),
    ];
  }
  if (!topic) return [weekTitle(desk, Number(week)), exercises.filter((it) => it.week === +week)];
  const offered = exercises.filter((it) => [it.topic, it.id].includes(topic));
  return [topics[offered[0]?.topic], offered];
}

function follow() {
  const { week = "", topic = "" } = state.options;
  if (!isHere() || (shown === `${week} ${topic}` && byId("practice").firstChild)) return;
  shown = `${week} ${topic}`;
  desk ??= newDesk(/** @type {Course} */ (state.page));
  const [title, exercises] = chosen(desk, state.options);
  const isAstray = (week || topic) && !exercises.length;
  notify(
    "practice",
    isAstray ? [tr("This link names no exercises. Pick some from the list.")] : [],
  );
  const round = exercises.length ? new Round(desk, title, exercises) : undefined;
  byId("practice").replaceChildren(round?.element ?? contents(desk));
  if (round) round.start();
  else byId("practice").querySelector("h2")?.focus({ preventScroll: true });
}

listen("page", () => notify("practice", []));
listen("settings", follow);
listen("mounted", follow);
