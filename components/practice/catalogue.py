"""Every exercise, found in the `exercises.py` of each lab's folder."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from types import ModuleType

from components.labs.catalogue import PACKAGES, has_exercises, week_of
from components.lessons.course import weeks
from components.questions.exercise import Exercise
from core.checks import InputError
from core.language import tr

WEEKS = range(1, 14)


@cache
def exercises() -> dict[str, Exercise]:
    """By "lab/name", each with its week, in the order of the labs and of their files."""
    return {
        f"{lab}/{found.name}": replace(found, week=found.week or week_of(lab))
        for lab, package in PACKAGES.items()
        if has_exercises(lab)
        for found in _as_written(import_module(".exercises", package.__name__))
    }


def _as_written(module: ModuleType) -> list[Exercise]:
    """A package imports them by the alphabet, which is no order to learn in."""
    found = [it for it in vars(module).values() if isinstance(it, Exercise)]
    return sorted(found, key=lambda it: (it.make.__module__, it.make.__code__.co_firstlineno))


def exercises_of(week: int) -> dict[str, Exercise]:
    if week not in WEEKS:
        raise InputError(tr("The week must be from 1 to {last}.", last=WEEKS[-1]))
    if found := {name: it for name, it in exercises().items() if it.week == week}:
        return found
    raise InputError(tr("Week {week} has no exercises.", week=week))


def week_title(week: int) -> str:
    return tr(weeks()[week].title)
