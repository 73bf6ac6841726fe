// A scene may hand back something to send in place of a value, such as an excerpt for a large file.
// The server keeps nothing, so this is its only memory.

/** @import { Texts } from "./query.js" */
/** @import { SceneJson } from "./scene.js" */

/** @type {Map<string, {page: string, key: string, of: string | undefined, text: string}>} */
const kept = new Map();

/** @type {(page: string, values: Texts, scene: Pick<SceneJson, "controls">) => void} */
export function keepStandIns(page, values, { controls }) {
  for (const [key, { standIn }] of Object.entries(controls)) {
    if (standIn) kept.set(`${page} ${key}`, { page, key, of: values[key], text: standIn });
  }
}

/** @type {(page: string, values: Texts) => Texts} */
export function withStandIns(page, values) {
  const fitting = [...kept.values()].filter(
    (one) => one.page === page && one.of === values[one.key],
  );
  return { ...values, ...Object.fromEntries(fitting.map(({ key, text }) => [key, text])) };
}
