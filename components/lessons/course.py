"""The course: thirteen weeks, which follow the chapters of ISL's second edition."""

import tomllib
from functools import cache

from pydantic import BaseModel

from components.framework.files import LESSONS
from components.labs.catalogue import week_of
from core.language import tr


class Homework(BaseModel, extra="forbid"):
    link: str
    question: str
    sealed: bool = False


class Week(BaseModel, extra="forbid"):
    chapter: int
    title: str
    sections: str
    aims: list[str]
    homework: Homework


@cache
def weeks() -> dict[int, Week]:
    listed = tomllib.loads((LESSONS / "weeks.toml").read_text(encoding="utf-8"))["week"]
    return {number: Week(**week) for number, week in enumerate(listed, 1)}


def chapters() -> list[int]:
    return sorted({week.chapter for week in weeks().values()})


def chapter_of(lab_name: str) -> int | None:
    week = week_of(lab_name)
    return week and weeks()[week].chapter


def chapter_title(chapter: int | None) -> str:
    if not chapter:
        return tr("For any week")
    first, *others = (week.title for week in weeks().values() if week.chapter == chapter)
    return f"{chapter} · {tr('Statistical learning') if others else tr(first)}"
