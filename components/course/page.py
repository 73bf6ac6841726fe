"""The page /course, and the gallery with its search."""

from dataclasses import asdict, replace
from typing import Any

from dash import html
from dash.development.base_component import Component

from components.course.search import findables, search_box
from components.framework.link import OWN_SAMPLE, Link
from components.labs.catalogue import LABS, lesson_of, week_of
from components.lessons.course import Week, weeks
from components.lessons.tours import Tour, tours
from components.page.gallery import gallery
from components.page.pages import PAGES, Page
from components.page.tags import action, tag
from components.practice.catalogue import exercises
from components.practice.page import course
from core.language import N_, tr, trn

ABOUT = N_(
    "Thirteen weeks, ready to teach. They follow the second edition of An Introduction to "
    "Statistical Learning, by James, Witten, Hastie and Tibshirani."
)
SEARCH = ("course/search.js",)


def labs_of(number: int | None) -> list[str]:
    return [name for name in LABS if week_of(name) == number]


def tours_of(number: int) -> list[Tour]:
    return [tour for tour in tours().values() if tour.week == number]


def exercises_in(number: int) -> list[str]:
    return [name for name, exercise in exercises().items() if exercise.week == number]


def homework_link(week: Week) -> Link:
    """As a student would get it."""
    link = Link.read(week.homework.link, LABS)
    locked = "view,hide" if "hide" in link.texts else "view"
    asked = {"seed": OWN_SAMPLE, "without": locked, "question": tr(week.homework.question)}
    return link.changed(asked)


def _content() -> list[Component]:
    others = [*labs_of(None), *(name for name in PAGES if name not in (*LABS, "course"))]
    rows = [_row(number, week) for number, week in weeks().items()]
    rows.append(html.Li([html.Strong(tr("For any week")), html.Div([*map(_link, others)])]))
    return [
        html.H2(tr("The course")),
        html.P(tr(ABOUT)),
        search_box(),
        tag(html.Ul, rows, id="outline", aria_label=tr("Every week and its labs")),
        *(_week(number, week) for number, week in weeks().items()),
    ]


def _title(number: int, week: Week) -> str:
    return tr("Week {week} · {title}", week=number, title=tr(week.title))


def _row(number: int, week: Week) -> Component:
    jump = action(_title(number, week), data_jump=f"week-{number}", className="link")
    return html.Li([jump, html.Div([*map(_link, labs_of(number))])])


def _link(name: str) -> Component:
    page = PAGES[name]
    href, style = f"./{page.path}{page.opening}", "served" if page.served else None
    return tag(html.A, tr(page.title), href=href, data_page=name, className=style)


def _week(number: int, week: Week) -> Component:
    def tool(name: str, label: str, style: str = "") -> Component:
        return action(label, data_week_tool=name, data_number=number, className=f"served {style}")

    lectures = [
        _noted(
            tag(html.A, tour.title, href=tour.steps[0].link),
            trn("{count} step", "{count} steps", len(tour.steps)),
        )
        for tour in tours_of(number)
    ]
    labs = [_noted(_link(name), tr(lesson_of(name)["shows"])) for name in labs_of(number)]
    count = len(exercises_in(number))
    practise = trn("{count} exercise", "{count} exercises", count)
    practice = tag(html.A, practise, href=f"./practice?week={number}")
    parts: dict[str, list[Component]] = {
        tr("Tour"): lectures,
        tr("Labs"): labs,
        tr("Practice"): [_noted(practice, tr("With hints and worked solutions"))],
        tr("Homework"): [html.P(tr(week.homework.question))],
    }
    reading = tr("In the book: § {sections}", sections=week.sections)
    about = [
        tag(html.H3, _title(number, week), id=f"week-{number}", tabIndex=-1),
        html.P(reading, className="reading"),
        tag(html.Ul, [html.Li(tr(aim)) for aim in week.aims], aria_label=tr("Aims")),
    ]
    listed = [it for name, part in parts.items() for it in (html.Dt(name), html.Dd(part))]
    tools = [
        tool("homework", tr("Set the homework")),
        tool("quiz", tr("Make the quiz bank")),
        tool("kit", tr("Download the week’s kit"), "primary"),
    ]
    return html.Section(
        [html.Div(about), html.Dl(listed), html.Div(tools, className="buttons served")],
        className="card week",
    )


def _noted(link: Component, note: str) -> Component:
    return html.P([link, " ", html.Small(note)])


def _searchable() -> dict[str, Any]:
    return {"findables": [asdict(it) for it in findables()]}


def _kits() -> dict[str, Any]:
    """What assets/course/kit.js makes each week's files from."""
    kits = {
        str(number): {
            "title": _title(number, week),
            "tours": [tour.name for tour in tours_of(number)],
            "labs": [f"./{LABS[name].path}" for name in labs_of(number)],
            "exercises": exercises_in(number),
            "homework": {"link": str(homework_link(week)), "sealed": week.homework.sealed},
        }
        for number, week in weeks().items()
    }
    return {"kits": kits, "practice": course(exercises()), **_searchable()}


COURSE_PAGES = (
    replace(
        PAGES["gallery"],
        content=lambda: [search_box(), *gallery()],
        scripts=SEARCH,
        data=_searchable,
    ),
    Page("course", "course", N_("Course"), content=_content, scripts=SEARCH, data=_kits),
)
