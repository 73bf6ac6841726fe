"""The frame around every page. The player fills its empty containers."""

from dash import html
from dash.development.base_component import Component

from components.page.pages import PAGES, Page
from components.page.tags import tag

TOP_ROW = ("classification", "regression", "bias-variance", "cross-validation", "gallery")


def shell() -> Component:
    return tag(html.Div, [_header(), _main()], id="shell")


def _header() -> Component:
    top = [_link(PAGES[name]) for name in TOP_ROW if name in PAGES]
    rest = [_link(page) for page in PAGES.values()]
    for link, page in zip(rest, PAGES.values(), strict=True):
        link.className = "also-on-top" if page.name in TOP_ROW else ""  # type: ignore[attr-defined]
    more = html.Details(
        [html.Summary("More"), html.Div(rest, className="sheet")], className="popup"
    )
    return tag(
        html.Header,
        [
            tag(html.A, "U-Curve", href="./", className="brand"),
            tag(html.H1, id="page-title"),
            tag(html.Nav, [*top, more], aria_label="Labs"),
            tag(html.Div, id="tools"),
        ],
        id="top",
    )


def _link(page: Page) -> Component:
    return tag(html.A, page.title, href=f"./{page.path}", data_page=page.name)


def _main() -> Component:
    note = html.Details(
        [html.Summary("The formulas, and two things to try"), html.Div(id="note-text")], id="note"
    )
    work = [
        tag(html.Div, id="lesson"),
        tag(html.Div, id="tabs"),
        tag(html.Div, id="stage"),
        tag(html.Div, id="readouts"),
        tag(html.P, id="caption"),
        note,
    ]
    return tag(
        html.Main,
        [
            tag(html.Section, id="rail", aria_label="Controls"),
            tag(html.Div, work, id="work"),
            tag(html.Div, id="content"),
            tag(html.Div, id="notices", role="status"),
        ],
    )
