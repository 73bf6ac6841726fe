// Each figure's Save menu: the picture as SVG or PNG, and its numbers as CSV.
import { download } from "../controls/actions.js";
import { showDialog } from "../player/dialog.js";
import { all, el, listen, onTool } from "../player/dom.js";
import { tr } from "../player/language.js";
import { showNumbers } from "./numbers.js";
import { pageScale, themedCopy } from "./theme.js";

/** @import { FigureView } from "./figure.js" */

const PNG_SHARPNESS = 2;
const LEAST_WIDTH = 560;
const [TITLE_ROOM, KEY_ROOM] = [36, 44];

/** @param {string} text */
const plain = (text) => text.replace(/[&<>$%]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * What is on screen, even mid-drag or zoomed, with the title and key that the page adds.
 * @param {FigureView} view
 */
function standalone(view) {
  const { data, layout } = view.figure();
  const shown = view.laidOut;
  if (layout.uirevision === shown.uirevision) {
    for (const axis of ["xaxis", "yaxis"]) {
      if (layout[axis]) layout[axis].range = [...shown[axis].range];
    }
  }
  const keyed = data.some((trace) => trace.showlegend);
  const room = (TITLE_ROOM + (keyed ? KEY_ROOM : 0)) * pageScale();
  layout.margin.t += room;
  const font = themedCopy({ size: 15, color: "var(--ink)" });
  const title = {
    text: plain(view.card.title),
    font,
    x: 0.02,
    y: 1,
    yanchor: "top",
    pad: { t: 12 },
  };
  const legend = { orientation: "h", x: 0, y: 1.01, yanchor: "bottom" };
  const size = { width: Math.max(layout.width, LEAST_WIDTH), height: layout.height + room };
  return { data, layout: { ...layout, ...size, title, legend, showlegend: keyed } };
}

/** @type {(view: FigureView, format: string) => void} */
function saveImage(view, format) {
  const figure = standalone(view);
  const { width, height } = figure.layout;
  const scale = format === "png" ? PNG_SHARPNESS : 1;
  window.Plotly.downloadImage(figure, { format, width, height, scale, filename: view.card.id });
}

listen("figure", (/** @type {FigureView} */ view) => {
  /** @type {(format: string, label: string, click: () => void) => HTMLElement} */
  const item = (format, label, click) => el("button", { "data-format": format, click }, label);
  const sheet = el(
    "div",
    { class: "sheet" },
    item("svg", tr("Picture as SVG"), () => saveImage(view, "svg")),
    item("png", tr("Picture as PNG"), () => saveImage(view, "png")),
    item("csv", tr("Numbers as CSV"), () => download(`${view.card.id}.csv`)),
    item("table", tr("Numbers as a table"), () => showNumbers(view)),
  );
  const title = tr("Save this figure, or read its numbers");
  const summary = el("summary", { "aria-label": title, title });
  view.header.append(el("details", { class: "popup save" }, summary, sheet));
});

/** @param {HTMLElement} card */
function choicesFor(card) {
  const title = all("h2", card)[0].textContent ?? "";
  const buttons = ["svg", "png"].map((format) => {
    const [name, click] = [
      format.toUpperCase(),
      () => all(`[data-format=${format}]`, card)[0].click(),
    ];
    return el("button", { "data-format": format, "aria-label": `${title}: ${name}`, click }, name);
  });
  return el("p", { class: "buttons" }, el("span", {}, title), ...buttons);
}

onTool("save-figure", () => {
  const rows = all("#stage .figure:has(.js-plotly-plot):not(:has(.concealed))").map(choicesFor);
  const said = rows.length
    ? tr("An SVG stays sharp at any size. A PNG goes into any slide or document.")
    : tr("This view shows no figure to save.");
  showDialog(tr("Save the figure"), el("p", {}, said), el("div", { id: "figure-files" }, ...rows));
});
