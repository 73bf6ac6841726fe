// A learning platform that has launched this page as a SCORM 1.2 package.
import { tr } from "../player/language.js";
import { readProgress, result } from "./progress.js";

/** @import { Place } from "./store.js" */

/**
 * The platform's functions are in a frame above this one, or above the window that opened it.
 * @param {any} frame
 * @returns {any}
 */
function apiFrom(frame) {
  if (!frame) return undefined;
  try {
    if (frame.API?.LMSInitialize) return frame.API;
  } catch {} // a frame of another origin
  return frame.parent === frame ? undefined : apiFrom(frame.parent);
}

/** @param {number} milliseconds */
const timespan = (milliseconds) =>
  [milliseconds / 3_600_000, (milliseconds / 60_000) % 60, (milliseconds / 1000) % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");

/**
 * Undefined if there is no platform.
 * @param {string[]} ids the package's exercises
 * @returns {Place | undefined}
 */
export function findHost(ids) {
  const api = apiFrom(window) ?? apiFrom(window.top?.opener);
  if (String(api?.LMSInitialize("")) !== "true") return undefined;
  /** @param {Record<string, string>} values */
  function send(values) {
    const always = { "core.exit": "suspend", "core.session_time": timespan(performance.now()) };
    const replies = Object.entries({ ...values, ...always }).map(([name, value]) =>
      api.LMSSetValue(`cmi.${name}`, value),
    );
    return [...replies, api.LMSCommit("")].every((reply) => String(reply) === "true");
  }
  // Left unset, the status would become "completed" as soon as she closed the page.
  const begun = api.LMSGetValue("cmi.core.lesson_status") !== "not attempted";
  send(begun ? {} : { "core.lesson_status": "incomplete" });
  addEventListener("pagehide", () => {
    send({});
    api.LMSFinish("");
  });
  let kept = api.LMSGetValue("cmi.suspend_data");
  return {
    read: () => kept,
    write(text) {
      kept = text;
      const { score, complete } = result(readProgress(text), ids);
      const taken = send({
        suspend_data: text,
        "core.score.min": "0",
        "core.score.max": "100",
        "core.score.raw": String(score),
        "core.lesson_status": complete ? "completed" : "incomplete",
      });
      if (!taken) throw new Error("The platform did not take it.");
    },
    trouble: tr(
      "Your course site is not taking your progress, so it will not be kept. You can go on " +
        "practising.",
    ),
  };
}
