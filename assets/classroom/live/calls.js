// Talking to a live class. Every call may be repeated, so one that fails is simply sent again.
import { api } from "../../player/requests.js";
import { backOff, Outage, Refusal } from "../../player/trouble.js";

/**
 * @typedef {object} Task
 * @property {string} title
 * @property {string} how
 * @property {string} link
 * @property {string[]} keys
 * @property {boolean} own_sample
 * @property {string[]} choices
 */
/**
 * @typedef {object} Bulletin What every screen knows of the class.
 * @property {number} revision
 * @property {{link: string, answered: boolean} | null} view
 * @property {number} round
 * @property {"open" | "revealed" | "closed"} phase
 * @property {Task | null} task
 */

const PATIENCE_MILLISECONDS = { GET: 6000, POST: 45_000 };

/** The class has ended, or has been erased. */
export class Ended extends Refusal {}
/** It needs a secret or a key that was not given. */
export class Barred extends Refusal {}

/**
 * With no `fields`, a GET.
 * @type {(path: string, fields?: object) => Promise<Response>}
 */
export async function request(path, fields) {
  const method = fields ? "POST" : "GET";
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS[method]);
  const init = { method, signal, body: JSON.stringify(fields) };
  const response = await fetch(new URL(`class/${path}`, api), init).catch(() => null);
  if (response?.ok) return response;
  const plain = response?.headers.get("Content-Type")?.startsWith("text/plain");
  const reason = plain && (await response?.text())?.replace(/^[A-Z][a-z]+( [A-Z][a-z]+)*\. /, "");
  if (!response || !reason) throw new Outage(response ?? undefined);
  if (response.status >= 500) throw Object.assign(new Outage(response), { message: reason });
  throw new ({ 403: Barred, 410: Ended }[response.status] ?? Refusal)(reason);
}

/** @type {(path: string, fields?: object) => Promise<any>} */
export const call = async (path, fields) => (await request(path, fields)).json();

/** @param {number} seconds */
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/**
 * Tries until it is answered or refused, or for so many `tries`.
 * @template Result
 * @param {() => Promise<Result>} attempt
 * @param {number} tries
 */
export async function insist(attempt, tries = Number.POSITIVE_INFINITY) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refusal || failures + 1 >= tries) throw error;
      await pause(backOff(error, failures));
    }
  }
}

/**
 * Runs `look` again and again, one at a time, while the page is in view.
 * @param {() => Promise<void>} look
 * @param {() => number} wait milliseconds, from the end of one to the start of the next
 */
export function watch(look, wait) {
  let [timer, running, again, stopped] = [0, false, false, false];
  async function now() {
    clearTimeout(timer);
    again = running;
    if (running || stopped || document.hidden) return;
    running = true;
    await look().finally(() => {
      running = false;
      timer = setTimeout(now, again ? 0 : wait());
    });
  }
  document.addEventListener("visibilitychange", now);
  addEventListener("online", now);
  timer = setTimeout(now);
  return { now, stop: () => (stopped = true) };
}
