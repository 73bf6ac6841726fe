"""No label touches a dot, another label or a tick, as the browser really sets them."""

import pytest

COLLISIONS = """
const found = [];
const touch = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;  // a text's box is taller than its ink
const plot = document.querySelector(`#${arguments[0]} .js-plotly-plot`);
const all = (selector) => [...plot.querySelectorAll(selector)];
const texts = all(".textpoint text, .ytick text, .xtick text, .ytitle, .xtitle");
const dots = all(".points .point");
// Thinner lines are guides, and a thicker one clears a guide from behind a label.
const isCurve = (width) => 1.55 < width && width < 2.9;
const strokes = all(".js-line").filter(({style}) => isCurve(parseFloat(style.strokeWidth)));
const area = plot.querySelector(".nsewdrag").getBoundingClientRect();
const within = (box, {x, y}) =>
  box.left < x && x < box.right && box.top + 2 < y && y < box.bottom - 2;
const places = strokes.flatMap((path) => {
  const length = Math.min(path.getTotalLength(), 4000), matrix = path.getScreenCTM();
  const place = (_, i) => path.getPointAtLength(4 * i).matrixTransform(matrix);
  return Array.from({length: length / 4}, place);
}).filter((place) => within(area, place));
for (const [i, text] of texts.entries()) {
  const box = text.getBoundingClientRect();
  for (const other of [...texts.slice(i + 1), ...(text.closest(".textpoint") ? dots : [])]) {
    if (touch(box, other.getBoundingClientRect())) found.push([text, other]);
  }
  if (places.some((place) => within(box, place))) found.push([text, plot]);
}
const [title] = all(".ytitle");
for (const tick of all(".ytick text")) {
  const gap = tick.getBoundingClientRect().left - title.getBoundingClientRect().right;
  if (gap < 3) found.push([title, tick]);
}
return [texts.length, found.map((pair) => pair.map((one) => one.textContent.slice(0, 20)))];
"""


@pytest.mark.parametrize(
    ("link", "figure"),
    [
        ("/?data=xor", "error-curve"),
        ("/?data=xor&k=175", "error-curve"),
        ("/cross-validation?view=count&n=30", "estimates"),
        ("/cross-validation?view=again&model=ridge&n=20", "fold-curves"),
        ("/?model=linear&data=three", "error-curve"),
        ("/regression?model=tree&data=wiggly", "error-curve"),
        ("/your-data", "fit"),
    ],
)
def test_labels_stand_clear(visit, link, figure):
    count, collisions = visit(link).js(COLLISIONS, figure)
    assert count > 8
    assert collisions == []
