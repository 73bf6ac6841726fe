// A saved scene as the player should see it: nothing in it leads to a scene that was not saved.
import { nearestRung, numberText } from "../controls/ladder.js";
import { hidingOf } from "./finding.js";

/** @import { Texts } from "../player/query.js" */
/** @import { ControlJson, SceneJson, Tree } from "../player/scene.js" */
/** @import { Found } from "./finding.js" */
/** @typedef {SceneJson & {variants: Record<string, number>, files: Texts[]}} SavedScene */

/**
 * A damaged list hides all that can be hidden, as it does on the server.
 * @type {(saved: SavedScene, values: Texts) => string}
 */
function hidingIn({ variants }, values) {
  const asked = hidingOf(values);
  const intact = asked in variants && Boolean(asked) === Boolean(values.hide);
  return intact ? asked : (Object.keys(variants).at(-1) ?? "");
}

/** @type {(control: ControlJson, texts: string[] | undefined) => ControlJson} */
function withValues(control, texts) {
  const { low, high = 0, options } = control;
  if (low !== undefined) {
    const ladder = (texts ?? []).map(Number).filter((rung) => rung >= low && rung <= high);
    if (ladder.length > 1) return { ...control, ladder };
    return { ...control, ladder: [Number(control.value)], fixed: true };
  }
  if (!texts) return { ...control, fixed: true };
  const saved = texts.flatMap((text) => [text, ...text.split(",")]);
  return { ...control, options: options?.filter(([value]) => saved.includes(value)) };
}

/** @type {(saved: SavedScene, found: Found) => SceneJson["controls"]} */
function controlsOf(saved, { view, entry, values }) {
  /** @type {(key: string, control: ControlJson) => ControlJson} */
  const narrow = (key, control) => {
    if (key === "hide") {
      const value = hidingIn(saved, values);
      const asked = hidingOf(values) === value ? (values.hide ?? "") : value;
      return { ...control, value: asked, fixed: entry.locked };
    }
    if (key !== entry.frameKey) return withValues(control, view.live[key]);
    const ladder = levelsIn(saved).map(Number);
    const level = ladder[nearestRung(ladder, Number(values[key] ?? control.default))];
    return { ...control, value: level === undefined ? control.value : numberText(level) };
  };
  const each = Object.entries(saved.controls).map(([key, control]) => [
    key,
    { ...narrow(key, control), given: "value" in control || key in values },
  ]);
  return Object.fromEntries(each);
}

/** @type {(saved: SavedScene, variant?: number) => string[]} */
const levelsIn = ({ frames }, variant = 0) =>
  Object.keys(frames).flatMap((name) => name.match(`^${variant} (.*)`)?.[1] ?? []);

/**
 * A button that could do nothing goes, unless it is a table's cell. A link keeps only its content.
 * @type {(tree: Tree, works: (attributes: Texts) => boolean, inTable?: boolean) => Tree}
 */
function pruned(tree, works, inTable = false) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, ...all] = tree;
  const children = all.map((child) => pruned(child, works, inTable || tag === "tbody"));
  const { href, ...others } = attributes;
  if (href?.match(/^[./?]/)) return [tag, others, ...children];
  if (works(attributes)) return [tag, attributes, ...children];
  return inTable ? ["span", {}, ...children] : "";
}

/** @type {(saved: SavedScene, found: Found) => SceneJson & {files: Texts}} */
export function narrowed(saved, found) {
  const variant = saved.variants[hidingIn(saved, found.values)];
  const [controls, files, levels] = [
    controlsOf(saved, found),
    saved.files[variant],
    levelsIn(saved),
  ];
  const { view, entry } = found;
  /** @param {[string, string]} change */
  const isSaved = ([key, text]) =>
    (key === entry.frameKey ? levels : (view.live[key] ?? [entry.values[key]])).includes(text);
  /** @param {Texts} attributes */
  const works = ({ "data-set": set, "data-step": step, "data-download": download }) => {
    /** @type {[string, string][]} */
    const changes = Object.entries(JSON.parse(set ?? "{}"));
    if (set) return changes.every(isSaved) && changes.some(([key]) => !controls[key].fixed);
    return download ? download in files : !controls[step]?.fixed;
  };
  return {
    ...saved,
    controls,
    files,
    draft: "draft" in found.values,
    frames: Object.fromEntries(levels.map((at) => [at, saved.frames[`${variant} ${at}`]])),
    parts: saved.parts.map((part) =>
      Array.isArray(part) ? part.map((tree) => pruned(tree, works)) : part,
    ),
  };
}
