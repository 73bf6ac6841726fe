// Talking to the server.
import { root } from "./link.js";

const PATIENCE_MILLISECONDS = 60_000;
export const api = new URL(`${document.body.dataset.api}/`, root);

/** The server understood, and said no. Asking again would not help. */
export class Refusal extends Error {}

/** The server is out of reach or busy. */
export class Outage extends Error {
  constructor(response) {
    super(response?.status === 503 ? "The server is busy." : "The server cannot be reached.");
    this.seconds = Number(response?.headers.get("Retry-After")) || 0;
  }
}

export async function fetchBody(path, read, { signal, ...init } = {}) {
  const limit = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  let response;
  try {
    response = await fetch(new URL(path, api), {
      ...init,
      signal: signal ? AbortSignal.any([signal, limit]) : limit,
    });
    if (response.ok) return await read(response);
  } catch {
    throw new Outage();
  }
  if (response.status > 500 || response.status === 429) throw new Outage(response);
  const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Refusal(plain ? await response.text() : `The server answered ${response.status}.`);
}

/** A GET, which any cache may answer, unless there is private data or a study's tally to send. */
export function askScene(page, values, read, { study, signal } = {}) {
  const path = `scene/${page.name}`;
  const sorted = Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));
  const isPrivate = ([key]) => (page.settings[key]?.keptIn ?? "query") !== "query";
  if (!study && !sorted.some(isPrivate)) {
    return fetchBody(`${path}?${new URLSearchParams(sorted)}`, read, { signal });
  }
  const body = JSON.stringify({ values: Object.fromEntries(sorted), study });
  const headers = { "Content-Type": "application/json" };
  return fetchBody(path, read, { method: "POST", body, headers, signal });
}

/** Seconds to wait after so many failures. The jitter keeps a class from returning all at once. */
export const backOff = (outage, failures) =>
  Math.max(outage.seconds, Math.min(0.25 * 2 ** failures, 4)) * (1 + Math.random() / 2);
