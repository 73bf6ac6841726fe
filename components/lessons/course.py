"""The labs, grouped by the question that they answer, as listed in course.toml."""

import tomllib
from collections.abc import Collection
from typing import NamedTuple

from components.framework.files import LESSONS


class Stop(NamedTuple):
    page: str
    shows: str = ""
    chapters: str = ""


def course(pages: Collection[str]) -> dict[str, list[Stop]]:
    """Each of `pages`, once, under its question."""
    listed = tomllib.loads((LESSONS / "course.toml").read_text(encoding="utf-8"))
    questions = {q: [Stop(*row) for row in rows if row[0] in pages] for q, rows in listed.items()}
    placed = {stop.page for stops in questions.values() for stop in stops}
    [*questions.values()][-1].extend(Stop(page) for page in pages if page not in placed)
    return {question: stops for question, stops in questions.items() if stops}
