"""Every lab. A lab is a folder beside this file, and all that it holds is found from one line here.

Its `__init__.py` has `LAB`, `notes.md` a note for each view, `lesson.toml` its week, gallery cards
and own jargon, and `tours/` its tours, if it has any.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

from components.framework.lab import Lab
from components.framework.passages import read_translated
from core.language import per_language

# The site opens on the first. The menu goes by chapter, and within one by this order.
FOLDERS = (
    "classification",
    "regression",
    "bias_variance",
    "linear_model",
    "cross_validation",
    "thresholds",
    "bootstrap",
    "subsets",
    "tuning",
    "shrinkage",
    "additive",
    "trees",
    "margins",
    "double_descent",
    "survival",
    "dimensions",
    "no_free_lunch",
    "principal_components",
    "clusters",
    "multiple_testing",
    "your_data",
)
_MODULES = [import_module(f".{folder}", __package__) for folder in FOLDERS]
PACKAGES = {module.LAB.name: module for module in _MODULES}
LABS: dict[str, Lab] = {name: module.LAB for name, module in PACKAGES.items()}


def folder_of(lab_name: str) -> Path:
    return Path(PACKAGES[lab_name].__path__[0])


def lesson_of(lab_name: str) -> dict[str, Any]:
    return _lessons()[lab_name]


@per_language
def _lessons() -> dict[str, dict[str, Any]]:
    return {name: read_translated(folder_of(name) / "lesson.toml") for name in LABS}


def week_of(lab_name: str) -> int | None:
    """From 1 to 13, or None for a lab that serves the whole course."""
    return lesson_of(lab_name).get("week")


def has_exercises(lab_name: str) -> bool:
    return lab_name in PACKAGES and any(folder_of(lab_name).glob("exercises*"))
