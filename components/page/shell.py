"""The frame around every page. The player fills its empty containers."""

from dash import html
from dash.development.base_component import Component

from components.lessons import welcome
from components.lessons.tours import tours
from components.page.pages import PAGES, Page
from components.page.tags import action, tag
from components.page.tools import presenter_tools, tools
from core.language import N_, tr

TOP_ROW = ("classification", "regression", "gallery", "practice", "course")
STALE = N_("Working. The picture and its numbers are still those of the earlier settings.")
STRAYED = N_("This answer was written for other settings. Restore brings them back.")


def shell() -> Component:
    return tag(html.Div, [_header(), _main()], id="shell")


def _header() -> Component:
    top = [_link(PAGES[name]) for name in TOP_ROW if name in PAGES]
    return tag(
        html.Header,
        [
            tag(html.A, "U-Curve", href="./", className="brand"),
            tag(html.H1, id="page-title"),
            tag(html.Nav, top, aria_label=tr("Labs")),
            tag(html.Div, tools(), id="tools"),
        ],
        id="top",
    )


def _link(page: Page) -> Component:
    style, href = "served" if page.served else "", f"./{page.path}{page.opening}"
    return tag(html.A, tr(page.title), href=href, data_page=page.name, className=style)


def _main() -> Component:
    note = html.Details(
        [html.Summary(tr("The formulas, and two things to try")), html.Div(id="note-text")],
        id="note",
    )
    words = action(tr("Words on this page"), data_tool="words", className="link")
    practise = tag(html.A, tr("Test yourself"), id="test-yourself", hidden=True)
    reveal = action(tr("Reveal"), id="reveal-answers", data_tool="reveal", hidden=True)
    opening = [] if PAGES["classification"].opening else [_welcome()]  # a notebook sets the scene
    work = [
        tag(html.Div, [*opening, _tour(), tag(html.Div, id="homework")], id="lesson"),
        tag(html.Div, id="tabs"),
        tag(html.Div, tag(html.P, tr(STALE)), id="stale", role="status"),
        tag(html.Div, id="stage"),
        tag(html.Div, id="readouts"),
        tag(html.Div, [tag(html.P, id="caption"), reveal], id="verdict"),
        tag(html.Div, [note, practise, words], id="help"),
    ]
    return tag(
        html.Main,
        [
            tag(html.Section, id="rail", aria_label=tr("Controls")),
            tag(html.Div, work, id="work"),
            tag(html.Div, id="content"),
            tag(html.Div, presenter_tools(), id="presenter"),
            tag(html.Div, id="notices", role="status"),
        ],
    )


def _tour() -> Component:
    head, text, asked, choices, why, said = (
        tag(html.Div, id=f"step-{part}")
        for part in ("head", "text", "asked", "choices", "why", "said")
    )
    reveal = action(tr("Reveal the answer"), data_tool="reveal", className="primary")
    told = tag(html.Div, [why, said], id="step-told", aria_live="polite")
    offered = tag(html.Div, [choices, reveal], role="group", aria_labelledby="step-asked")
    answer = tag(html.Div, [told, offered], id="step-answer")
    strayed = tag(html.P, STRAYED, id="step-strayed", className="hint", hidden=True)
    question = tag(html.Div, [asked, answer, strayed], id="step-question")
    return tag(html.Section, [head, text, question], id="tour", aria_label=tr("Tour"), hidden=True)


def _welcome() -> Component:
    first_step = tours()[welcome.TOUR].steps[0].link
    links = {"learn": first_step, "practise": "./practice", "teach": "./course"}
    ways = [
        tag(html.A, [html.Strong(tr(verb)), html.Small(tr(how))], href=links[way], id=f"way-{way}")
        for way, (verb, how) in welcome.WAYS.items()
    ]
    words = [html.H2(tr(welcome.HEADLINE)), html.P(tr(welcome.ABOUT_K), id="about-k")]
    parts = [html.Div(words), html.Div(ways, className="ways")]
    return tag(
        html.Section, parts, id="welcome", className="served", aria_label=tr("Welcome"), hidden=True
    )
