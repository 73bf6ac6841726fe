// The instructor's screen: it starts a class, leads the phones, and shows what the room sends.

import { save } from "../../controls/actions.js";
import { root } from "../../player/address.js";
import { closeDialogs, showDialog } from "../../player/dialog.js";
import { announce, byId, el, listen, setText } from "../../player/dom.js";
import { tr } from "../../player/language.js";
import { go, shellReady } from "../../player/navigation.js";
import { notify } from "../../player/notices.js";
import { link, settingOf, state } from "../../player/player.js";
import { messageOf, withRetries } from "../../player/trouble.js";
import { presented } from "../lecture.js";
import { reveal as revealInLab } from "../predict.js";
import { boardIsUp, clear, drawOnBoard, lowerBoard, raiseBoard } from "./board.js";
import { Barred, call, Ended, request, watch } from "./calls.js";
import { hearClicker } from "./clicker.js";
import { lobby } from "./lobby.js";
import { showMenu } from "./menu.js";
import { dropRole, placeOf, secretFor, spaced, tabRole, takeRole } from "./role.js";

/** @import { Bulletin } from "./calls.js" */
/** @import { Offer } from "./menu.js" */
/** @import { Place } from "./role.js" */
/** @typedef {Bulletin & {heading?: string, members: number, stamp: string, answers?: number, scene?: any}} Report */

const OPEN_MILLISECONDS = 400;
const IDLE_MILLISECONDS = 1000;
const QUIET_MILLISECONDS = 150;
const TRIES = 4;

/** @type {Place} */
let place;
/** @type {Report | null} */
let report = null;
/** @type {ReturnType<typeof watch> | undefined} */
let watching;
/** @type {Promise<unknown>} Changes are sent in the order in which they were made. */
let changes = Promise.resolve();
let [inLobby, leading, stepAnswered, hasAsked] = [false, false, false, false];
let [led, leadTimer, answers] = ["", 0, 0];

const chips = [0, 1].map(() => el("button", { "data-tool": "class", class: "class-chip" }));
const joined = el("strong", { id: "joined" });
const count = el("strong", { id: "answered" });
const joinHint = el("span", { class: "hint" });

/** @type {(action: string, fields?: object) => Promise<any>} */
const asInstructor = (action, fields) =>
  call(`${place.id}/${action}`, { secret: secretFor("teaching"), ...fields });

/** @type {{lecture: object, id: string, name: Promise<string>} | undefined} */
let kept;

/** Her view. Phones cannot reach a lecture in her browser, so the class is given a copy first. */
async function classLink() {
  const [lecture, { id }, { path, values, options }] = [presented(), place, state];
  if (!lecture) return link();
  if (kept?.lecture !== lecture || kept.id !== id) {
    kept = {
      lecture,
      id,
      name: withRetries(() => asInstructor("keep_lecture", { lecture }), TRIES),
    };
    kept.name.catch(() => (kept = undefined));
  }
  return link({ path, values, options: { ...options, tour: await kept.name } });
}

/** Starts a class, or returns to this browser's own; in one, opens its menu. */
export async function teach(key = "") {
  if (tabRole() === "teaching") return openMenu();
  if (tabRole()) return notify("class", [tr("Leave the class that you have joined first.")]);
  const before = placeOf("teaching");
  try {
    takeRole(
      "teaching",
      await withRetries(() => call("start", { secret: secretFor("teaching"), key }), 2),
    );
  } catch (error) {
    return error instanceof Barred ? askForKey(error.message) : notify("class", [messageOf(error)]);
  }
  closeDialogs();
  if (!state.page.settings) await go("./");
  inLobby = true;
  await resume();
  if (before?.id !== place.id) setLeading(true);
}

export async function resume() {
  const known = placeOf("teaching");
  if (!known) return dropRole("teaching");
  [place, report, led] = [known, null, ""];
  takeRole("teaching", place);
  await shellReady;
  byId("tools").prepend(chips[0]);
  byId("presenter").prepend(chips[1]);
  setText(
    joinHint,
    tr("Join at {address} with {code}", {
      address: `${root.host}${root.pathname}class`,
      code: spaced(place.code),
    }),
  );
  watching = watch(look, () => (report?.phase === "open" ? OPEN_MILLISECONDS : IDLE_MILLISECONDS));
}

/** @param {string} reason */
function askForKey(reason) {
  const key = el("input", {
    id: "class-key",
    type: "password",
    autocomplete: "off",
    autofocus: "",
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    teach(key.value);
  };
  const start = el("button", { class: "primary" }, tr("Start the class"));
  const form = el("form", { submit }, el("label", { class: "field" }, reason, key), start);
  showDialog(tr("Start a live class"), form);
}

async function look() {
  /** @type {Report} */
  let latest;
  try {
    latest = await asInstructor("board", { seen: report?.stamp ?? "" });
  } catch (error) {
    if (error instanceof Ended || error instanceof Barred) return finish(error.message);
    return notify("class-connection", [tr("{error} Trying again…", { error: messageOf(error) })]);
  }
  if (tabRole() !== "teaching") return;
  notify("class-connection", []);
  const before = report;
  [report, answers] = [latest, latest.answers ?? answers];
  if (!before) leading ||= Boolean(latest.view);
  if (before?.round !== latest.round) clear();
  if (before?.round !== latest.round || before.phase !== latest.phase) showBoard();
  const members = tr("{members} joined", { members: latest.members });
  for (const chip of chips) setText(chip, `${spaced(place.code)} · ${members}`);
  setText(joined, String(latest.members));
  setText(count, tr("{answers} of {members} have answered", { answers, members: latest.members }));
  lead();
  if (latest.scene && !inLobby) await drawOnBoard(latest.scene);
}

function showBoard() {
  const task = report?.task;
  /** @type {(id: string, label: string, click: () => unknown, style?: string) => Node} */
  const button = (id, label, click, style = "") => el("button", { id, click, class: style }, label);
  if (inLobby) {
    const buttons = [button("begin", tr("Continue"), onwards, "primary")];
    const content = lobby(place, joined);
    return raiseBoard({ heading: tr("Join the class"), beside: [], buttons, content, large: true });
  }
  if (!task) return lowerBoard();
  const back = (style = "") => button("close-round", tr("Back to the lab"), closeRound, style);
  const buttons =
    report?.phase === "open"
      ? [button("reveal-round", tr("Reveal"), onwards, "primary"), back()]
      : [back("primary")];
  raiseBoard({ heading: report?.heading ?? "", beside: [count, joinHint], buttons, large: true });
}

/** @param {boolean} shown */
function setLobby(shown) {
  inLobby = shown;
  if (report) report.stamp = "";
  showBoard();
  watching?.now();
}

/**
 * @param {string} action
 * @param {object} [fields]
 * @returns {Promise<boolean>} whether it was done
 */
function change(action, fields) {
  const done = changes
    .then(() => withRetries(() => asInstructor(action, fields), TRIES))
    .then(
      () => true,
      (error) => notify("class", [messageOf(error)]).then(() => false),
    );
  changes = done.then(() => watching?.now());
  return done;
}

/** The lobby gives way to the lab; an open round is revealed; a revealed one is closed. */
async function onwards() {
  if (inLobby) return setLobby(false);
  if (report?.phase === "open") await change("reveal", { round: report.round });
  else await closeRound();
}

async function closeRound() {
  if (inLobby) return setLobby(false);
  if (report?.phase === "revealed" && hasAsked) revealInLab();
  sendView();
  await change("close", { round: report?.round });
}

/** @param {Pick<Offer, "kind" | "options">} offer */
async function ask({ kind, options }) {
  notify("class", []);
  const fields = { round: (report?.round ?? 0) + 1, link: await classLink(), kind, options };
  await withRetries(() => asInstructor("ask", fields), TRIES);
  // Only a round that showed this view's answer gives it away in the lab too.
  hasAsked = kind !== "fits" && !("choices" in options);
  closeDialogs();
  inLobby = false;
  await watching?.now();
}

const isShareable = () =>
  Boolean(state.page.settings) &&
  state.page.name !== "marking" &&
  Object.keys(state.values).every((key) => settingOf(key).keptIn === "query");

/** @type {() => Promise<Offer[]>} */
const offers = () =>
  withRetries(
    async () => (isShareable() ? asInstructor("offers", { link: await classLink() }) : []),
    TRIES,
  );

/** What a clicker's blank-screen button does in a lab. */
async function askOrReveal() {
  try {
    const offer = !stepAnswered && (await offers()).find(({ suggested }) => suggested);
    if (offer) await ask(offer);
    else revealInLab();
  } catch (error) {
    notify("class", [messageOf(error)]);
    revealInLab();
  }
}

/** @param {boolean} on */
function setLeading(on) {
  leading = on;
  sendView();
}

function lead() {
  clearTimeout(leadTimer);
  if (tabRole() === "teaching" && report) leadTimer = setTimeout(sendView, QUIET_MILLISECONDS);
}

async function sendView() {
  if (leading && !isShareable()) return;
  const shown =
    leading && (await classLink().catch((error) => notify("class", [messageOf(error)])));
  if (leading && !shown) return;
  const view = shown ? { link: shown, answered: stepAnswered } : { link: "" };
  if (JSON.stringify(view) === led) return;
  led = JSON.stringify(view);
  if (!(await change("lead", view))) led = "";
}

async function download() {
  const fields = { secret: secretFor("teaching") };
  const response = await withRetries(() => request(`${place.id}/download`, fields), TRIES);
  save(await response.blob(), `class-${place.code}.csv`);
}

async function end() {
  await withRetries(() => asInstructor("end"), TRIES).catch((error) => {
    if (!(error instanceof Ended)) throw error;
  });
  finish();
  // The board may have heard of the end first, and said less.
  notify("class", [tr("The class has ended, and all that it held is erased.")]);
}

/** @param {string[]} why */
function finish(...why) {
  if (tabRole() !== "teaching") return;
  watching?.stop();
  [report, inLobby, leading] = [null, false, false];
  dropRole("teaching");
  for (const chip of chips) chip.remove();
  closeDialogs();
  lowerBoard();
  notify("class-connection", []);
  notify("class", why);
  announce("class-left");
}

function openMenu() {
  const showCode = () => {
    closeDialogs();
    setLobby(true);
  };
  const title = tr("Class {code}", { code: spaced(place.code) });
  showMenu({ title, leading, setLeading, offers, ask, showCode, download, end });
}

hearClicker({
  isOn: () => tabRole() === "teaching",
  boardIsUp,
  inLobby: () => inLobby,
  onwards,
  back: closeRound,
  askOrReveal,
  showCode: () => setLobby(!inLobby),
  openMenu,
});
listen("settings", lead);
listen("page", () => ([stepAnswered, hasAsked] = [false, false]));
listen("reveal", () => {
  stepAnswered = Boolean(state.options.tour);
  lead();
});
