"""The course map: every page, grouped by question and labelled with the textbook's chapters."""

from collections.abc import Callable, Mapping

from dash import html
from dash.development.base_component import Component

from components.lessons.course import Stop, course
from components.page.pages import Page
from components.page.tags import popup, tag

KEY = "ISL: chapters of An Introduction to Statistical Learning"


def course_map(
    pages: Mapping[str, Page], link: Callable[[Page, list[Component]], Component]
) -> Component:
    groups = []
    for question, stops in course(pages).items():
        links = [link(pages[stop.page], _words(pages[stop.page], stop)) for stop in stops]
        groups.append(
            tag(html.Div, [html.Strong(question), *links], role="group", aria_label=question)
        )
    title = [html.Span("Course ", className="for-wide"), "map"]
    return popup(title, [*groups, html.Small(KEY)], id="course-map")


def _words(page: Page, stop: Stop) -> list[Component]:
    chapters = [html.Small(f"ISL {stop.chapters}")] * bool(stop.chapters)
    shows = [html.Small(stop.shows, className="shows")] * bool(stop.shows)
    return [html.Span(page.title), *chapters, *shows]
