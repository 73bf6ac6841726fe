"""Every exercise, found in the `exercises.py` of each lab's folder."""

from dataclasses import replace
from functools import cache
from importlib import import_module

from components.labs.catalogue import PACKAGES, folder_of, week_of
from components.questions.exercise import Exercise


@cache
def exercises() -> dict[str, Exercise]:
    """By "lab/name", each with its week, in the order of the labs and of their files."""
    return {
        f"{lab}/{found.name}": replace(found, week=found.week or week_of(lab))
        for lab, package in PACKAGES.items()
        if any(folder_of(lab).glob("exercises*"))
        for found in vars(import_module(".exercises", package.__name__)).values()
        if isinstance(found, Exercise)
    }
