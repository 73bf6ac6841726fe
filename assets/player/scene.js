// A scene from the server: pictures that refer, by number, to the parts and arrays they share.
// Each type whose name ends in "Json" has a twin in components/server/encoding.py.

/**
 * @typedef {object} SceneJson
 * @property {Record<string, ControlJson>} controls
 * @property {string[]} notices
 * @property {string[]} answers what could be hidden
 * @property {boolean} draft
 * @property {StudyJson | null} study null once it is finished
 * @property {string[]} studyReads the settings on which its tally depends
 * @property {string} frameKey the slider with a frame for each value, or ""
 * @property {Record<string, PictureJson>} frames
 * @property {any[]} parts traces, layouts and panels' bodies
 * @property {ArrayJson[]} arrays
 */
/**
 * A kind of setting with a script of its own may add to this.
 * @typedef {object} ControlJson
 * @property {boolean} given
 * @property {boolean} hidden
 * @property {string} [value]
 * @property {string} [default]
 * @property {number[]} [ladder]
 * @property {number} [low]
 * @property {number} [high]
 * @property {boolean} [whole]
 * @property {string} [rule]
 * @property {[string, string][]} [options]
 * @property {string[]} [inMenu]
 * @property {string} [rejection] the notice that says why the value given was not used
 * @property {boolean} [settled] the lab gives its value as if the user had chosen it
 * @property {string} [standIn] what to send in place of this value from now on
 * @property {boolean} [fixed] in a saved page, which has no scenes for its other values
 */
/**
 * @typedef {object} StudyJson
 * @property {number} done
 * @property {number} total
 * @property {Record<string, string>} tally
 */
/**
 * @typedef {object} PictureJson
 * @property {(FigureJson | PanelJson)[][]} columns
 * @property {ReadoutJson[]} readouts
 * @property {string} caption
 * @property {string[]} notices
 * @property {string} code
 * @property {boolean} takeaway whether it has scripts in plain Python and R to ask for
 */
/**
 * @typedef {object} FigureJson
 * @property {string} id
 * @property {string} title
 * @property {number} width
 * @property {string} alt
 * @property {string} outline its axes, and the names of its lines
 * @property {string} findings what its curves show
 * @property {string} tone the name of the curve that can be played, or ""
 * @property {number[]} traces
 * @property {number} layout
 * @property {PointerJson[]} pointers
 * @property {FigureJson | null} withoutWebgl
 */
/**
 * @typedef {object} PanelJson
 * @property {string} id
 * @property {string} title
 * @property {number} width
 * @property {number} body
 */
/**
 * @typedef {object} ReadoutJson
 * @property {string} id
 * @property {string} label
 * @property {string} value
 * @property {string} colour
 * @property {string} hint
 */
/**
 * @typedef {object} PointerJson
 * @property {string | null} x
 * @property {string | null} y
 * @property {Record<string, string>} also
 * @property {boolean} drags
 * @property {number} nearX
 */
/**
 * @typedef {object} ArrayJson
 * @property {number} bytes
 * @property {string} data
 * @property {number[]} columns
 */

/** @typedef {Record<string, any>} Part A trace or a layout, in Plotly's terms. */
/** @typedef {string | [keyof HTMLElementTagNameMap, Record<string, string>, ...any[]]} Tree */
/** @typedef {Omit<PanelJson, "body"> & {body: Tree[]}} Panel */
/**
 * @typedef {Omit<FigureJson, "traces" | "layout" | "withoutWebgl">
 *   & {traces: Part[], layout: Part, withoutWebgl: Figure | null}} Figure
 */
/** @typedef {Omit<PictureJson, "columns"> & {columns: (Figure | Panel)[][]}} Picture */
/** @typedef {SceneJson & {picture: (frame: string) => Picture}} OpenScene */

/** @param {ArrayJson} array */
function unpack({ bytes, data, columns }) {
  const text = atob(data);
  const raw = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) raw[i] = text.charCodeAt(i);
  const flat = bytes === 4 ? new Float32Array(raw.buffer) : new Float64Array(raw.buffer);
  if (!columns.length) return flat;
  const [width] = columns;
  return Array.from({ length: flat.length / width }, (_, row) =>
    flat.subarray(row * width, (row + 1) * width),
  );
}

/** @type {<Key, Made>(make: (key: Key) => Made) => (key: Key) => Made} */
function remembered(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

/**
 * Adds `picture(frame)`, which unpacks that frame the first time that it is shown.
 * @template {Pick<SceneJson, "frames" | "parts" | "arrays">} Json
 * @param {Json} json
 * @returns {Json & {picture: (frame: string) => Picture}}
 */
export function openScene(json) {
  const array = remembered((/** @type {number} */ number) => unpack(json.arrays[number]));
  /** @param {any} value */
  const open = (value) => (value?.array === undefined ? value : array(value.array));
  /** @type {(number: number) => Part} */
  const part = remembered((number) =>
    Object.fromEntries(
      Object.entries(json.parts[number]).map(([key, value]) => [key, open(value)]),
    ),
  );
  /** @type {(given: FigureJson) => Figure} */
  const figure = (given) => ({
    ...given,
    traces: given.traces.map(part),
    layout: part(given.layout),
    withoutWebgl: given.withoutWebgl && figure(given.withoutWebgl),
  });
  /** @param {FigureJson | PanelJson} given */
  const card = (given) =>
    "traces" in given ? figure(given) : { ...given, body: json.parts[given.body] };
  const picture = remembered((/** @type {string} */ frame) => {
    const given = json.frames[frame];
    return { ...given, columns: given.columns.map((column) => column.map(card)) };
  });
  return { ...json, picture };
}

/**
 * A panel's body as plain text: a line for each row or paragraph, with tabs between cells.
 * @param {Tree[]} body
 * @returns {string}
 */
export function plainText(body) {
  /** @type {(tree: Tree) => string} */
  const text = (tree) => {
    if (typeof tree === "string") return tree;
    const [tag, , ...children] = tree;
    if (tag === "button" && "data-download" in tree[1]) return "";
    const parts = children.map(text);
    if (tag === "tr") return `${parts.map((cell) => cell.trim()).join("\t")}\n`;
    return /^(p|h3|li)$/.test(tag) ? `${parts.join("")}\n` : parts.join(" ");
  };
  const squeezed = body.map(text).join("").replace(/ +/g, " ");
  return squeezed.replace(/ ?\n ?/g, "\n").trimEnd();
}
