// Talking to a live class. Every call may be repeated, so one that fails is simply sent again.
import { api } from "../../player/requests.js";
import { Outage, Refusal } from "../../player/trouble.js";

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

// The server keeps a GET waiting for news, for up to 20 s.
const PATIENCE_MILLISECONDS = { GET: 26_000, POST: 45_000 };

/** The class has ended, or has been erased. */
export class Ended extends Refusal {}
/** The server answered, so it is there, but it cannot do this yet. */
export class NotYet extends Outage {}
/** It needs a secret or a key that was not given. */
export class Barred extends Refusal {}

/**
 * With no `fields`, a GET.
 * @type {(path: string, fields?: object, ...aborts: AbortSignal[]) => Promise<Response>}
 */
export async function request(path, fields, ...aborts) {
  const method = fields ? "POST" : "GET";
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MILLISECONDS[method]), ...aborts]);
  /** @type {RequestInit} */
  const init = { method, signal, cache: "no-store", body: JSON.stringify(fields) };
  const response = await fetch(new URL(`class/${path}`, api), init).catch(() => null);
  if (response?.ok) return response;
  const plain = response?.headers.get("Content-Type")?.startsWith("text/plain");
  const reason = plain && (await response?.text());
  if (!response || !reason) throw new Outage(response ?? undefined);
  if (response.status >= 500) throw Object.assign(new NotYet(response), { message: reason });
  throw new ({ 403: Barred, 410: Ended }[response.status] ?? Refusal)(reason);
}

/** @type {(...asked: Parameters<typeof request>) => Promise<any>} */
export const call = async (...asked) => (await request(...asked)).json();

/**
 * Runs `look` again and again, one at a time, while the page is in view.
 * @param {(interrupted: AbortSignal) => Promise<void>} look
 * @param {(taken: number) => number} wait milliseconds before the next, given those that it took
 */
export function watch(look, wait) {
  const stopped = new AbortController();
  /** @type {AbortController | null} */
  let running = null;
  let [timer, again] = [0, false];
  async function now() {
    clearTimeout(timer);
    again = Boolean(running);
    if (running || stopped.signal.aborted || document.hidden) return;
    running = new AbortController();
    const began = performance.now();
    await look(running.signal).finally(() => {
      running = null;
      timer = setTimeout(now, again ? 0 : wait(performance.now() - began));
    });
  }
  // A phone that wakes cannot tell whether its connection has lasted.
  function afresh() {
    running?.abort();
    now();
  }
  document.addEventListener("visibilitychange", afresh, { signal: stopped.signal });
  addEventListener("online", afresh, { signal: stopped.signal });
  timer = setTimeout(now);
  function stop() {
    stopped.abort();
    running?.abort();
  }
  return { now, stop };
}
