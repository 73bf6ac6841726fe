// A sample's points on their way from one answer to the next. Lines and numbers never glide.

/** @import { Part } from "../player/scene.js" */

const FEWEST_POINTS = 4;

/** @param {Part} trace */
const isSample = ({ mode, name, marker, x }) =>
  mode === "markers" && name && !marker.symbol.endsWith("-open") && x.length >= FEWEST_POINTS;

/**
 * The traces `to`, with their points a share of the way from where they were in `from`.
 * More noise moves each point, and a larger sample adds points after those of a smaller one.
 * @type {(from: Part[], to: Part[], share: number) => Part[]}
 */
export function between(from, to, share) {
  return to.map((trace) => {
    const before = isSample(trace) && from.find((t) => t.name === trace.name && isSample(t));
    if (!before || before === trace || share >= 1) return trace;
    const length = Math.round(before.x.length + share * (trace.x.length - before.x.length));
    /** @type {(old: number[], fresh: number[]) => Float64Array} */
    const along = (old, fresh) =>
      Float64Array.from(
        { length },
        (_, i) => (1 - share) * (old[i] ?? fresh[i]) + share * (fresh[i] ?? old[i]),
      );
    return { ...trace, x: along(before.x, trace.x), y: along(before.y, trace.y) };
  });
}
