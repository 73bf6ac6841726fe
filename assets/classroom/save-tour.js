// A tour as one web page. Each step is planned and made like a saved view.
import { readLink } from "../player/link.js";
import { joined, Saving } from "./save-page.js";

/**
 * @param {{link: string}[]} steps
 * @param {(part: "plan" | "frame", request: object) => Promise<any>} ask see saving/routes.py
 * @param {AbortController} stopping
 * @param {(share: number) => void} report
 */
export async function savedTour(steps, ask, stopping, report) {
  const [saved, views] = /** @type {any[][]} */ ([[], []]);
  for (const [step, { link }] of steps.entries()) {
    const saving = new Saving(/** @type {any} */ (readLink(link)), stopping);
    const plan = await ask("plan", { step, bytes: await saving.measure(() => {}) });
    const scenes = await saving.all(plan, (share) => report((step + share) / steps.length));
    saved.push(...scenes);
    views.push({ live: plan.live, entries: scenes.map(({ entry }) => entry) });
  }
  return joined((await ask("frame", { views })).parts, saved);
}
