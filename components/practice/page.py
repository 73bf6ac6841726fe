"""The page /practice. Progress is the browser's own, so assets/practice/ writes all of it."""

from collections.abc import Mapping
from typing import Any

from dash import html
from dash.development.base_component import Component

from components.labs.catalogue import LABS
from components.page.pages import Page
from components.page.tags import tag
from components.practice.catalogue import WEEKS, exercises, week_title
from components.questions.exercise import Exercise
from core.language import N_, tr

SKILLS = {
    "calculate": N_("Calculate"),
    "read": N_("Read the picture"),
    "predict": N_("Predict, then see"),
    "do": N_("Do it yourself"),
}


def course(offered: Mapping[str, Exercise]) -> dict[str, Any]:
    topics = {name: name.partition("/")[0] for name in offered}
    return {
        "weeks": {str(week): week_title(week) for week in WEEKS},
        "topics": {lab: tr(LABS[lab].title) for lab in topics.values()},
        "exercises": [
            {
                "id": name,
                "title": tr(it.title),
                "skill": tr(SKILLS[it.skill]),
                "week": it.week,
                "topic": topics[name],
            }
            for name, it in offered.items()
        ],
    }


def _content() -> list[Component]:
    return [tag(html.Div, id="practice")]


PRACTICE = Page(
    "practice",
    "practice",
    N_("Practice"),
    content=_content,
    scripts=("practice/page.js",),
    data=lambda: course(exercises()),
)
