"""The course map: every page, under its chapter of the textbook."""

from collections.abc import Callable, Mapping

from dash import html
from dash.development.base_component import Component

from components.labs.catalogue import LABS, lesson_of
from components.lessons.course import CHAPTERS, chapter_of, chapter_title
from components.page.pages import Page
from components.page.tags import popup, tag
from core.language import N_, tr

KEY = N_("The numbers are chapters of An Introduction to Statistical Learning.")
# What the pages that are not in the catalogue show.
SHOWS = {
    "gallery": N_("Tours, and the book’s figures"),
    "practice": N_("Exercises, with hints and worked answers"),
    "builder": N_("Write, present and print your own"),
    "class": N_("The room answers on its phones"),
    "marking": N_("Cost each choice against the truth"),
}


def course_map(
    pages: Mapping[str, Page], link: Callable[[Page, list[Component]], Component]
) -> Component:
    links: dict[int | None, list[Component]] = {chapter: [] for chapter in (*CHAPTERS, None)}
    for name, page in pages.items():
        shows = lesson_of(name)["shows"] if name in LABS else tr(SHOWS.get(name, " "))
        words = [html.Span(page.title), html.Small(shows)]
        links[chapter_of(name) if name in LABS else None].append(link(page, words))
    groups = [_group(chapter, listed) for chapter, listed in links.items() if listed]
    title = [html.Span("Course ", className="for-wide"), "map"]
    return popup(title, [html.Div(groups), html.Small(tr(KEY))], id="course-map")


def _group(chapter: int | None, links: list[Component]) -> Component:
    title = chapter_title(chapter)
    return tag(html.Div, [html.Strong(title), *links], role="group", aria_label=title)
