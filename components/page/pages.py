"""The site's pages, and each as the JSON from which the player builds it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from dash.development.base_component import Component
from plotly.io.json import to_json_plotly

from components.framework.answers import HIDE
from components.framework.lab import Lab
from components.framework.prose import prose_html
from components.labs.catalogue import LABS, has_exercises
from components.lessons.glossary import glossary
from components.lessons.notes import notes_for
from components.page.controls import rail, view_tabs
from components.page.gallery import gallery
from core.language import N_


@dataclass(frozen=True)
class Page:
    name: str
    path: str
    title: str
    lab: Lab | None = None
    content: Callable[[], list[Component]] = list
    served: bool = False  # it needs the server, so no saved site has it
    opening: str = ""  # the query with which the menus open it
    scripts: Sequence[str] = ()  # modules in assets/ that fill its content
    data: Callable[[], dict[str, Any]] = dict  # what they need to know

    @property
    def window_title(self) -> str:
        return f"{self.title} · U-Curve"


PAGES = {name: Page(name, lab.path, lab.title, lab) for name, lab in LABS.items()}
PAGES["gallery"] = Page("gallery", "gallery", N_("Lectures"), content=gallery)


def add_pages(*pages: Page) -> None:
    """For the layers above this one. Call it before the site is built."""
    PAGES.update({page.name: page for page in pages})


def page_at(path: str) -> Page | None:
    return next((page for page in PAGES.values() if page.path == path), None)


def page_json(page: Page) -> str:
    described = {"name": page.name, "title": str(page.title), "windowTitle": page.window_title}
    lab = page.lab
    if lab is None:
        own = {"content": page.content(), "scripts": page.scripts, **page.data()}
        return str(to_json_plotly(described | own))
    settings = {
        s.key: {"kind": s.kind, "label": str(s.label), "resets": s.resets, "keptIn": s.kept_in}
        for s in [*lab.settings, HIDE]
    }
    notes = {view: prose_html(note) for view, note in notes_for(lab.name).items()}
    parts = {"rail": rail(lab), "tabs": view_tabs(lab), "notes": notes}
    behaviour = {"settings": settings, "scripts": lab.scripts, "glossary": glossary(lab.name)}
    practice = {"hasExercises": has_exercises(lab.name)}
    return str(to_json_plotly(described | parts | behaviour | practice))
