// All that the scripts ask of the server. A saved page puts another module in this one's place.

import { root } from "./address.js";
import { tr } from "./language.js";
import { keepStandIns, withStandIns } from "./stand-ins.js";
import { transfer } from "./transfer.js";
import { Outage, Refusal } from "./trouble.js";

/** @import { Texts } from "./query.js" */
/** @import { SceneJson, StudyJson } from "./scene.js" */
/**
 * @typedef {object} Setting
 * @property {"slider" | "choice" | "menu" | "several" | "switch" | "none"} kind
 * @property {string} label
 * @property {string[]} resets
 * @property {"query" | "fragment" | "memory"} keptIn
 */
/**
 * A lab has `settings`, a rail and tabs. Any other page has `content`.
 * @typedef {object} Page
 * @property {string} name
 * @property {string} title
 * @property {string} windowTitle
 * @property {Record<string, Setting>} [settings]
 * @property {unknown} [rail]
 * @property {unknown} [tabs]
 * @property {unknown} [content]
 * @property {Record<string, string>} [notes] by view
 * @property {Record<string, string>} [glossary]
 * @property {string[]} [scripts]
 * @property {boolean} [hasExercises]
 */
/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} link
 * @property {string} text
 * @property {string} question
 * @property {string} answer
 * @property {string[]} choices
 * @property {string} correct
 * @property {import("../classroom/judge.js").Key} key
 * @property {string[]} controls the settings that it asks the student to change
 * @property {string[]} conceal readouts and cards that wait for the answer
 * @property {boolean} slide its lab is out of sight
 */
/** @typedef {{name: string, title: string, steps: Step[], prose: Texts}} Tour */

const PATIENCE_MILLISECONDS = 60_000;
const LARGE_BODY = 2 ** 20;
export const api = new URL(`${document.body.dataset.api}/`, root);

/** @param {Response} response */
const asJson = (response) => response.json();

/**
 * @template Body
 * @param {string} path below the release's own address
 * @param {(response: Response) => Promise<Body>} read
 * @param {RequestInit} init
 */
export async function fetchBody(path, read, { signal, ...init } = {}) {
  const [address, limit] = [new URL(path, api), AbortSignal.timeout(PATIENCE_MILLISECONDS)];
  let response;
  try {
    response = await (typeof init.body === "string" && init.body.length > LARGE_BODY
      ? transfer(address, init.body, PATIENCE_MILLISECONDS, signal)
      : fetch(address, { ...init, signal: signal ? AbortSignal.any([signal, limit]) : limit }));
    if (response.ok) return await read(response);
  } catch {
    throw new Outage();
  }
  if (response.status > 500 || response.status === 429) throw new Outage(response);
  const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
  const reason = plain
    ? await response.text()
    : tr("The server answered {status}.", { status: response.status });
  const remedies = JSON.parse(response.headers.get("Remedies") ?? "{}");
  throw Object.assign(new Refusal(reason), { remedies });
}

/**
 * A page, with the scripts that only it needs.
 * @param {string} name
 */
export async function fetchPage(name) {
  /** @type {Page} */
  const page = await fetchBody(`page/${name}`, asJson);
  await Promise.all((page.scripts ?? []).map((file) => import(`${api}static/${file}`)));
  return page;
}

/** @type {(name: string) => Promise<Tour>} */
export const fetchTour = (name) => fetchBody(`tour/${encodeURIComponent(name)}`, asJson);

/** @type {(page: Page, exercise: string, variant: number) => Promise<any>} */
export const fetchQuestion = (_page, exercise, variant) =>
  fetchBody(`question/${exercise}/${variant}`, asJson);

/** @typedef {{study?: StudyJson | null, signal?: AbortSignal}} Asking */

/**
 * A GET, which any cache may answer, unless there is private data or a study's tally to send.
 * @template Body
 * @param {Page} page
 * @param {Texts} values
 * @param {(response: Response) => Promise<Body>} read
 * @param {Asking} asking
 */
function askScene(page, values, read, { study, signal }) {
  const path = `scene/${page.name}`;
  const sorted = Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));
  if (!study && sorted.every(([key]) => (page.settings?.[key]?.keptIn ?? "query") === "query")) {
    return fetchBody(`${path}?${new URLSearchParams(sorted)}`, read, { signal });
  }
  const body = JSON.stringify({ values: Object.fromEntries(sorted), study });
  const headers = { "Content-Type": "application/json" };
  return fetchBody(path, read, { method: "POST", body, headers, signal });
}

/**
 * With stand-ins first. If those will not do, the values themselves are sent.
 * @type {typeof askScene}
 */
async function askLightly(page, values, read, asking) {
  const light = withStandIns(page.name, values);
  try {
    return await askScene(page, light, read, asking);
  } catch (error) {
    const replaced = Object.keys(values).some((key) => light[key] !== values[key]);
    if (!(error instanceof Refusal && replaced)) throw error;
    const added = Object.entries(light).filter(([key]) => !(key in values));
    return askScene(page, { ...values, ...Object.fromEntries(added) }, read, asking);
  }
}

/** @type {(page: Page, values: Texts, asking?: Asking) => Promise<SceneJson>} */
export async function fetchScene(page, values, asking = {}) {
  const scene = await askLightly(page, values, asJson, asking);
  keepStandIns(page.name, values, scene);
  return scene;
}

/** @type {(page: Page, values: Texts, name: string, study?: StudyJson | null) => Promise<Blob>} */
export const fetchFile = (page, values, name, study) =>
  askLightly(page, { ...values, download: name }, (response) => response.blob(), { study });

/** @type {(href: string) => Promise<string>} A link's QR code, in SVG. */
export const fetchQr = (href) =>
  fetchBody("qr", (response) => response.text(), { method: "POST", body: href });

/** @param {string} source an image's `data-src` */
export const imageAddress = (source) => new URL(source, api).href;
