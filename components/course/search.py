"""All that can be searched for. assets/course/search.js does the finding."""

from collections.abc import Iterator
from dataclasses import dataclass

from dash import html
from dash.development.base_component import Component

from components.labs.catalogue import LABS, lesson_of
from components.lessons.gallery import gallery_cards
from components.lessons.glossary import glossary
from components.lessons.notes import notes_for
from components.lessons.tours import tours
from components.page.pages import PAGES
from components.page.tags import tag
from components.practice.catalogue import exercises
from core.language import tr


@dataclass(frozen=True)
class Findable:
    kind: str
    title: str
    about: str
    href: str
    also: str = ""  # other words that find it
    served: bool = False  # a saved site may not have it


def search_box() -> Component:
    return tag(html.Div, id="search", role="search")


def findables() -> Iterator[Findable]:
    """Equally good matches are listed in this order."""
    for name, lab in LABS.items():
        href = f"./{lab.path}{PAGES[name].opening}"
        yield Findable(tr("Lab"), tr(lab.title), tr(lesson_of(name)["shows"]), href)
    for lab in LABS.values():
        for view in lab.views:
            href = f"./{lab.path}?view={view.key}"
            yield Findable(tr("View"), tr(view.title), tr(lab.title), href, served=True)
    for tour in tours().values():
        yield Findable(tr("Tour"), tour.title, tour.summary, tour.steps[0].link)
    yield from _terms()
    for card in gallery_cards():
        yield Findable(tr("Figure"), card.title, card.after, card.href)
    for name, it in exercises().items():
        week = tr("Week {week}", week=it.week)
        yield Findable(tr("Exercise"), tr(it.title), week, f"./practice?topic={name}")


def _terms() -> Iterator[Findable]:
    """Each leads to the first lab whose notes use it, or else to the first that defines it."""
    notes = {name: " ".join(notes_for(name).values()).lower() for name in LABS}
    defining: dict[tuple[str, str], list[str]] = {}
    for name in LABS:
        for entry in glossary(name).items():
            defining.setdefault(entry, []).append(name)
    for (spellings, meaning), labs in defining.items():
        term, *others = spellings.split("|")
        lab = LABS[next((name for name in labs if term.lower() in notes[name]), labs[0])]
        yield Findable(tr("Glossary"), term, meaning, f"./{lab.path}", " ".join(others))
