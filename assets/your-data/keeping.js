// Each table, and the drawing, keeps its own choices while the user looks at another.

/** @import { Texts } from "../player/query.js" */

const OWN = "own";
const DRAWING = "draw";
const UPLOADS = ["file", "test"];

/** @type {(values: Texts, keys: string[]) => Texts} */
const picked = (values, keys) =>
  Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));

/** @type {(values: Texts, keys: string[]) => void} */
function drop(values, keys) {
  for (const key of keys) delete values[key];
}

/** @param {string | undefined} file its content, a comma and its name */
const nameOf = (file) => file?.slice(file.indexOf(",") + 1);

export class Keeper {
  /** @type {Map<string | undefined, Texts>} by table */
  #tables = new Map();
  /** @type {Texts} */
  #drawing = {};
  /** @type {Texts | null} the table that was left for the drawing */
  #left = null;
  /** The columns of the user's last file that was read, as the lab names them. */
  columns = "";

  /**
   * @param {string[]} tableKeys the choices that belong to one table
   * @param {string[]} columnKeys those of them that can follow a column to another file
   * @param {string[]} modelKeys those of them that a drawing has too
   */
  constructor(tableKeys, columnKeys, modelKeys) {
    this.columnKeys = columnKeys;
    this.tableKeys = [...tableKeys, "data", ...UPLOADS];
    this.modelKeys = modelKeys;
  }

  /**
   * Edits `values`, which are about to replace `before`.
   * @type {(before: Texts, values: Texts) => void}
   */
  change(before, values) {
    const isNewFile = values.file !== undefined && values.file !== before.file;
    const [wasDrawing, isDrawing] = [before, values].map(({ view }) => view === DRAWING);
    if (wasDrawing) this.#drawing = picked(before, this.modelKeys);
    else this.#tables.set(before.data, picked(before, this.tableKeys));

    if (isDrawing && !wasDrawing) {
      this.#left = picked(values, this.tableKeys);
      drop(values, this.tableKeys);
      Object.assign(values, this.#drawing);
    } else if (isNewFile) {
      // A link that waits for its file, or the same file saved again, is also read as before.
      const earlier = this.#tables.get(OWN) ?? {};
      const isSame = !earlier.file || nameOf(earlier.file) === nameOf(values.file);
      const kept = isSame ? earlier : picked(earlier, this.columnKeys);
      Object.assign(values, { ...kept, ...values });
      // Choices count columns. With the names that they meant, the lab renumbers them.
      if (earlier.file && this.columns) values.columns = this.columns;
    } else if (wasDrawing && !isDrawing) {
      drop(values, this.modelKeys);
      Object.assign(values, this.#left);
    } else if (values.data !== before.data) {
      drop(values, [...UPLOADS, "columns"]);
      Object.assign(values, { ...this.#tables.get(values.data), ...values });
    }
  }

  /**
   * No link holds a file, so on the way to one its files are taken out of `before` or put in.
   * @type {(before: Texts, link: Texts) => void}
   */
  navigate(before, link) {
    if (before.view !== DRAWING && (before.file || before.test)) {
      this.#tables.set(before.data, picked(before, this.tableKeys));
    }
    drop(before, UPLOADS);
    if (link.view !== DRAWING) {
      Object.assign(link, picked(this.#tables.get(link.data) ?? {}, UPLOADS));
    }
  }
}
