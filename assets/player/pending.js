// The requests for scenes that are under way. An answer never replaces a newer one.
import { differing } from "./query.js";

/** @import { Request } from "./plan.js" */
/** @typedef {Request & {controller: AbortController}} PendingRequest */

// With one at a time, a drag would show a picture for each round trip and no more.
const MOST_IN_A_DRAG = 3;

export class PendingRequests {
  /** @type {PendingRequest[]} the oldest first */
  requests = [];

  /**
   * Sets a request off, or gives null if it must wait for those under way.
   * @param {Request} request
   * @param {boolean} overtaking whether it may follow other drafts closely
   */
  start(request, overtaking) {
    const last = this.requests.at(-1);
    if (last?.study && !request.study) this.abort();
    else if (last) {
      const isNews = last.draft && request.draft && differing(last.values, request.values).length;
      if (!overtaking || !isNews || this.requests.length >= MOST_IN_A_DRAG) return null;
    }
    const started = { ...request, controller: new AbortController() };
    this.requests.push(started);
    return started;
  }

  /**
   * Whether its answer still counts. If so, those that left before it no longer do.
   * @param {PendingRequest} started
   */
  finish(started) {
    return this.requests.splice(0, this.requests.indexOf(started) + 1).length > 0;
  }

  abort() {
    for (const { controller } of this.requests.splice(0)) controller.abort();
  }
}
