"""What a newcomer sees first, what the back row can read, and the figure as a file."""

from components.lessons.tours import tours

SHOWN = """return [...document.querySelectorAll("#rail [data-control]")]
  .filter((control) => control.checkVisibility()).map(({dataset}) => dataset.control)"""
# Every text of the lab, in SVG too. Indices and the parts of a formula are smaller by nature.
TYPE_SIZES = """
const sizes = [];
for (const part of document.querySelectorAll(":is(#work, #rail) *")) {
  const own = [...part.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
  const text = part.inputMode ? part.value : own.map(({data}) => data).join("").trim();
  if (!text || !part.checkVisibility({visibilityProperty: true})) continue;
  if (part.closest("sub, sup, math *, tspan[dy]:not(.line)")) continue;
  sizes.push([text, parseFloat(getComputedStyle(part).fontSize), part instanceof SVGElement]);
}
return sizes"""


def test_it_opens_on_three_sliders_and_a_link_unfolds_what_it_sets(student):
    assert student.open().js(SHOWN) == ["k", "noise", "n"]
    assert student.follow("/?k=3").js(SHOWN) == ["k", "noise", "n"]
    assert {"model", "data", "seed"} < set(student.follow("/?data=moons").js(SHOWN))
    assert student.click("#more-controls summary").type("k", 5).js(SHOWN) == ["k", "noise", "n"]


def test_a_phone_shows_k_the_boundary_and_the_u_with_no_scrolling(student):
    student.screen(390, 844, touch=True)
    student.open()
    for part in ("#welcome h2", "#way-learn", "#way-teach", "#k", "#boundary", "#error-curve"):
        assert student.can_see(part), part
        assert student.box(part)["bottom"] <= 844
    assert min(student.box(it)["height"] for it in ("#boundary", "#error-curve")) > 190
    student.follow("/your-data?view=coefficients&data=auto")
    table = student.find("#coefficients")
    assert table.get_property("scrollWidth") <= table.get_property("clientWidth")
    assert student.overflow()[0] == 0


def test_the_back_row_reads_nothing_under_18_px(student):
    student.screen(1024, 768)
    student.open("/?present=1")
    steps = [tours()[name].steps[1].link for name in ("chapter-3", "chapter-4", "chapter-6")]
    for link in ("/", "/?view=mistakes", *steps):
        sizes = student.follow(link).js(TYPE_SIZES)
        assert {in_figure for _, _, in_figure in sizes} == {True, False}
        assert [(text, size) for text, size, _ in sizes if size < 18] == [], link
        assert student.overflow() == [0, 0], link


def test_share_gives_each_figure_as_svg_and_png(student):
    student.open().share("save-figure")
    student.click("#figure-files > :first-child [data-format=svg]")
    assert "K = 15" in student.downloaded("boundary.svg").decode()
    student.click("#figure-files > :last-child [data-format=png]")
    assert student.downloaded("error-curve.png").startswith(b"\x89PNG")
