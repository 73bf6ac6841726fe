// A student's phone: it follows, asks, sends and shows her result.

import { announce, byId, el, listen, setText } from "../../player/dom.js";
import { sentences, tr } from "../../player/language.js";
import { readLink } from "../../player/link.js";
import { go, shellReady } from "../../player/navigation.js";
import { notify } from "../../player/notices.js";
import { current, setOptions, state } from "../../player/player.js";
import { messageOf, Refusal, withRetries } from "../../player/trouble.js";
import { drawOnBoard, lowerBoard, raiseBoard } from "./board.js";
import { call, Ended, NotYet, watch } from "./calls.js";
import { dropRole, keepInTab, keptInTab, placeOf, secretFor, takeRole } from "./role.js";

/** @import { Texts } from "../../player/query.js" */
/** @import { Bulletin, Task } from "./calls.js" */
/** @import { Place } from "./role.js" */

// A phone asks no more often than this, however soon it is answered.
const PACE_MILLISECONDS = 1000;

/** @type {Place} */
let place;
/** @type {Bulletin | null} */
let bulletin = null;
/** @type {ReturnType<typeof watch> | undefined} */
let watching;
/** @type {{round: number, values: Texts} | null} The answer that waits to be acknowledged. */
let unsent = null;
let sent = "";
/** Why the last look for news failed, if it did. */
let trouble = "";
let joining = new AbortController();

const name = el("strong", { id: "nickname" });
const status = el("span", { id: "class-status", role: "status" });
const question = el("p", { id: "class-question" });
/** @type {Map<string, string>} A round is stored in English. These are its words in her language. */
let words = new Map();
/** @param {string} text */
const said = (text) => words.get(text) ?? text;
const choices = el("div", { id: "class-choices" });
const sendButton = el("button", { id: "send", class: "primary", click: sendSettings });
const leaveButton = el(
  "button",
  { id: "leave-class", class: "link", click: () => leave() },
  tr("Leave"),
);
const bar = el(
  "aside",
  { id: "class-bar", "aria-label": tr("Live class") },
  el("div", {}, question, el("p", {}, name, " · ", status)),
  sendButton,
  leaveButton,
  choices,
);

/** @type {(action: string, fields?: object) => Promise<any>} */
const asMember = (action, fields) =>
  call(`${place.id}/${action}`, { token: secretFor("attending"), ...fields });

/** @type {(name: string) => Promise<import("../../player/requests.js").Tour>} */
export async function fetchLecture(name) {
  const known = placeOf("attending");
  if (!known) throw new Refusal(tr("That lecture was shown only to its live class."));
  place = known;
  return withRetries(() => asMember("lecture", { id: name }), 6);
}

/** @param {unknown} error */
const waitingFor = (error) =>
  error instanceof NotYet
    ? sentences(error.message, tr("Trying again…"))
    : tr("Out of reach. Trying again…");

/**
 * Tries until it is answered or refused, and meanwhile says why it waits.
 * @type {(attempt: () => Promise<any>, say: (why: string) => void, stop?: AbortSignal) => Promise<any>}
 */
function patiently(attempt, say, stop) {
  /** @param {unknown} error */
  function explain(error) {
    if (!(error instanceof Refusal || stop?.aborted)) say(waitingFor(error));
    throw error;
  }
  return withRetries(() => attempt().catch(explain), Number.POSITIVE_INFINITY, stop);
}

/**
 * It lasts until she is in, is refused, or tries another code.
 * @param {{id: string} | {code: string}} invitation
 * @param {(why: string) => void} say
 * @returns {Promise<boolean>} whether she is in
 */
export async function join(invitation, say) {
  joining.abort();
  joining = new AbortController();
  const [fields, { signal }] = [{ token: secretFor("attending"), ...invitation }, joining];
  try {
    takeRole("attending", await patiently(() => call("join", fields, signal), say, signal));
  } catch (error) {
    if (signal.aborted) return false;
    throw error;
  }
  keepInTab("led-to", "");
  await resume();
  return true;
}

export async function resume() {
  const known = placeOf("attending");
  if (!known) return dropRole("attending");
  [place, bulletin] = [known, null];
  takeRole("attending", place);
  await shellReady;
  setText(name, place.nickname ?? "");
  byId("work").after(bar);
  showBar();
  watching?.stop();
  watching = watch(look, (taken) => PACE_MILLISECONDS - taken);
}

/** @param {string[]} why */
function leave(why = []) {
  watching?.stop();
  [bulletin, unsent] = [null, null];
  dropRole("attending");
  lowerBoard();
  bar.remove();
  release();
  notify("class", why);
  announce("class-left");
}

/** @param {AbortSignal} interrupted */
async function look(interrupted) {
  try {
    // After a failure it asks for an answer at once, so that it can say that it is back.
    const after = trouble ? -1 : (bulletin?.revision ?? -1);
    /** @type {Bulletin} */
    const latest = await call(`${place.id}?after=${after}`, undefined, interrupted);
    trouble = "";
    // Of two servers, one may be a moment behind.
    if (bar.isConnected && latest.revision > (bulletin?.revision ?? -1)) await take(latest);
  } catch (error) {
    if (error instanceof Ended) return leave([error.message]);
    if (!interrupted.aborted) trouble = waitingFor(error);
  }
  showBar();
}

/** @param {Bulletin} latest */
async function take(latest) {
  const { round, phase, task, view } = latest;
  const isNews = round !== bulletin?.round || phase !== bulletin.phase;
  const isReload = !bulletin;
  const needsOwn = isNews && task && (isReload || phase === "revealed");
  const mine = needsOwn ? await asMember("mine") : null;
  if (round !== bulletin?.round && task && document.documentElement.lang !== "en") {
    words = new Map(Object.entries(await asMember("words")));
  }
  if (round !== bulletin?.round) sent = "";
  if (mine?.round === round) sent = mine.choice ?? "";
  bulletin = latest;
  document.body.toggleAttribute("data-led", Boolean(task || view));
  if (!task) {
    lowerBoard();
    if (view) leadTo(view.link);
    else release();
    return showAnswer();
  }
  if (!isNews) return;
  notify("class", []);
  if (mine?.scene) return showResult(task, mine.scene);
  lowerBoard();
  choices.replaceChildren(
    ...task.choices.map((choice) =>
      el("button", { value: choice, click: () => send({ choice }) }, said(choice)),
    ),
  );
  if (task.link) leadTo(viewOf(task), `round ${round}`);
}

/** @param {Task} task */
const viewOf = (task) =>
  task.own_sample ? `${task.link.replace(/\bseed=\d+/, "")}&seed=${place.seed}` : task.link;

/**
 * A reload keeps what she has moved since, as that is in her own address.
 * @type {(href: string, occasion?: string) => void}
 */
function leadTo(href, occasion = href) {
  if (keptInTab("led-to") === occasion && state.page.settings) return;
  keepInTab("led-to", occasion);
  const isElsewhere = occasion !== href || readLink(href)?.path !== state.path;
  go(href, { record: "instead" });
  if (isElsewhere) scrollTo(0, 0);
}

function release() {
  if (keptInTab("led-to")) setOptions({ without: undefined });
  keepInTab("led-to", "");
  document.body.removeAttribute("data-led");
}

function showAnswer() {
  if (bulletin?.view?.answered && !bulletin.task) announce("reveal");
}

/** @type {(task: Task, scene: import("../../player/scene.js").SceneJson) => void} */
function showResult(task, scene) {
  const back = el("button", { click: lowerBoard }, tr("Back to the lab"));
  raiseBoard({ heading: said(task.title), beside: [], buttons: [back] });
  drawOnBoard(scene);
}

/** @param {Task} task */
function isIn(task) {
  const asked = readLink(task.link);
  return asked?.path === state.path && asked.options.without === state.options.without;
}

function sendSettings() {
  const task = bulletin?.task;
  if (!task) return;
  if (!isIn(task)) return go(viewOf(task));
  send(Object.fromEntries(task.keys.map((key) => [key, current(key)])));
}

/**
 * One at a time, so that the last one pressed is the one that counts.
 * @param {Texts} values
 */
async function send(values) {
  const isSending = Boolean(unsent);
  unsent = { round: bulletin?.round ?? 0, values };
  showBar();
  while (!isSending && unsent) {
    /** @type {{round: number, values: Texts}} */
    const answer = unsent;
    try {
      const { choice } = await patiently(
        () => asMember("answer", answer),
        (why) => notify("class", [sentences(tr("Not sent yet."), why)]),
      );
      if (answer.round === bulletin?.round) sent = choice;
      notify("class", []);
    } catch (error) {
      if (error instanceof Refusal) notify("class", [messageOf(error)]);
    }
    if (unsent === answer) unsent = null;
    showBar();
  }
}

function showBar() {
  const task = bulletin?.phase === "open" ? bulletin.task : null;
  const inLab = task && !task.choices.length;
  setText(question, said(task?.title ?? ""));
  setText(status, statusOf(task));
  sendButton.hidden = !inLab;
  choices.hidden = !task?.choices.length;
  leaveButton.hidden = Boolean(task);
  if (inLab) {
    setText(
      sendButton,
      !isIn(task) ? tr("Go to the question") : sent ? tr("Send again") : tr("Send"),
    );
    sendButton.disabled = isIn(task) && !state.scene;
  }
  for (const button of choices.querySelectorAll("button")) {
    button.ariaPressed = String(button.value === sent);
  }
  document.body.style.setProperty("--class-bar", `${bar.offsetHeight}px`);
}

/** @param {Task | null} open */
function statusOf(open) {
  if (unsent) return tr("Sending…");
  if (trouble) return trouble;
  if (bulletin?.task && sent) return tr("✓ Sent: {sent}", { sent: said(sent) });
  if (open) return said(open.how);
  if (bulletin?.task) return tr("This round has closed.");
  return bulletin?.view ? tr("Following the projector") : tr("Free to explore");
}

listen("shown", () => bar.isConnected && showBar());
listen("mounted", () => bar.isConnected && showBar());
listen("rest", showAnswer);
