// A figure's description, and the numbers of its CSV file as a table.
import { fileOf } from "../controls/actions.js";
import { showDialog } from "../player/dialog.js";
import { el } from "../player/dom.js";
import { tr, trn } from "../player/language.js";
import { messageOf } from "../player/trouble.js";

/** @import { FigureView } from "./figure.js" */

const MOST_ROWS = 500;
const CELL = /(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r?\n)/g;

/** @param {string} csv as the server writes it, with a line break after every row */
function rowsOf(csv) {
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, bare, end] of csv.matchAll(CELL)) {
    rows[rows.length - 1].push(bare ?? quoted.replaceAll('""', '"'));
    if (end !== ",") rows.push([]);
  }
  return rows.slice(0, -1);
}

/** Twelve digits are too many to listen to. */
const brief = (/** @type {string} */ cell) =>
  cell.replace(/^-?\d+\.\d{5,}$/, () =>
    String(Number(Math.abs(+cell) < 1 ? (+cell).toPrecision(4) : (+cell).toFixed(4))),
  );

/** @param {string[][]} rows */
function table([names, ...rows]) {
  const count = trn("{count} row", "{count} rows", rows.length);
  const blanks = { shown: MOST_ROWS, count: rows.length };
  const cut = tr("The first {shown} of {count} rows. The CSV file has them all.", blanks);
  /** @param {string[]} cells */
  const row = (cells) => {
    const [first, ...others] = cells.map(brief);
    return el("tr", {}, el("th", { scope: "row" }, first), ...others.map((it) => el("td", {}, it)));
  };
  return el(
    "table",
    {},
    el("caption", {}, rows.length > MOST_ROWS ? cut : count),
    el("thead", {}, el("tr", {}, ...names.map((name) => el("th", { scope: "col" }, name)))),
    el("tbody", {}, ...rows.slice(0, MOST_ROWS).map(row)),
  );
}

/** @param {FigureView} view */
export async function showNumbers({ card, outline, findings }) {
  const told = [outline, findings].filter((part) => part.checkVisibility());
  const description = [card.alt, ...told.map((part) => part.textContent)].join(" ");
  const holder = el("div", {
    id: "numbers",
    role: "region",
    "aria-label": card.title,
    tabindex: 0,
  });
  showDialog(card.title, el("p", {}, description), holder);
  try {
    holder.append(table(rowsOf(await (await fileOf(`${card.id}.csv`)).text())));
  } catch (error) {
    holder.append(el("p", { class: "notice", role: "alert" }, messageOf(error)));
  }
}
