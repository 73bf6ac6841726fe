// The two ways in which a request fails.
import { tr } from "./language.js";

/** The server understood, and said no. Asking again would not help. */
export class Refusal extends Error {
  /**
   * The menus that could help, each with its options if not its usual ones.
   * @type {Record<string, Record<string, string> | null>}
   */
  remedies = {};
}

/** The server is out of reach or busy. */
export class Outage extends Error {
  /** @param {Response} [response] */
  constructor(response) {
    super(
      response?.status === 503 ? tr("The server is busy.") : tr("The server cannot be reached."),
    );
    this.seconds = Number(response?.headers.get("Retry-After")) || 0;
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Seconds to wait after so many failures. The jitter keeps a class from returning all at once.
 * @param {any} outage what went wrong, with the `seconds` that the server asked for, if it did
 * @param {number} failures
 */
export const backOff = (outage, failures) =>
  Math.max(outage.seconds ?? 0, Math.min(0.25 * 2 ** failures, 4)) * (1 + Math.random() / 2);

/**
 * Tries until it is answered, refused or stopped, or for so many `tries`.
 * @template Result
 * @param {() => Promise<Result>} attempt
 * @param {number} tries
 * @param {AbortSignal} [stop]
 */
export async function withRetries(attempt, tries = Number.POSITIVE_INFINITY, stop = undefined) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refusal || stop?.aborted || failures + 1 >= tries) throw error;
      await new Promise((resume) => setTimeout(resume, 1000 * backOff(error, failures)));
    }
  }
}
