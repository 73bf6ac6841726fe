"""One answer's numbers, worked out again from its link."""

import math
import re
from typing import NamedTuple

import numpy as np

from components.classroom.choosing import cost_of, goal_path
from components.classroom.homework.assignment import Assignment
from components.classroom.homework.block import LinkBlock
from components.framework.lab import Scene
from components.framework.link import Link
from components.framework.settings import VIEW
from core.checks import Floats, InputError

MOST_OTHERS = 6
NONE = -1e100  # a study's tally can hold no NaN


class Numbers(NamedTuple):
    """They fit a row of floats, so that marking can run as a study. NaN means none."""

    refused: float = False  # the lab would not take the link as it stands
    altered: float = False
    misquoted: float = False
    value: float = math.nan  # of the assignment's goal
    level: float = math.nan
    best_level: float = math.nan
    best_value: float = math.nan
    cost: float = math.nan
    others: tuple[float, ...] = (math.nan,) * MOST_OTHERS  # in the assignment's order

    def packed(self) -> Floats:
        row = np.clip([*self[:-1], *self.others], -1e99, 1e99)
        return np.where(np.isnan(row), NONE, row)

    @classmethod
    def unpacked(cls, row: Floats) -> "Numbers":
        values = np.where(row == NONE, np.nan, row).tolist()
        return cls._make([*values[:-MOST_OTHERS], tuple(values[-MOST_OTHERS:])])


def recomputed(block: LinkBlock, assignment: Assignment) -> Numbers:
    if block.damaged:
        return Numbers()
    if block.link.lab is not assignment.link.lab:
        return Numbers(altered=True)
    # A student who has wandered to another tab has still made the same choice.
    view = assignment.scene.ask[VIEW]
    link = block.link.bare().changed({VIEW.key: view})
    try:
        scene = link.scene()
        altered = _alters_numbers(link, scene, assignment)
    except InputError:
        return Numbers(refused=True)
    if not all(scene.ask.given(link.settings[key]) for key in link.texts):
        return Numbers(refused=True)  # or a default would be marked in place of a damaged value
    if _quotes_another_level(block.pasted, link, scene):
        return Numbers(refused=True)
    same_view = block.link.texts.get(VIEW.key, link.lab.views[0].key) == view
    values, goal = _values(scene), assignment.scene.picture.goal
    others = [values.get(it.key, math.nan) for it in assignment.others] + [math.nan] * MOST_OTHERS
    numbers = Numbers(
        altered=altered,
        misquoted=same_view and _misquotes(block.pasted, scene),
        value=values.get(goal.key, math.nan) if goal else math.nan,
        others=tuple(others[:MOST_OTHERS]),
    )
    own = goal_path(scene)
    # A model with no slider may be shown beside another's curve, and is then measured against it.
    paths = (it for it in (own, *scene.picture.paths.values()) if it and it.best is not None)
    path = next((it for it in paths if assignment.key and it.along.key == assignment.key), None)
    if path is None or (altered and path is not own):
        return numbers
    return numbers._replace(
        level=float(scene.ask.text(assignment.key)) if path is own else math.nan,
        best_level=path.along.levels[path.best or 0],
        best_value=path.at_best.value,
        cost=cost_of(numbers.value, path),
    )


def _values(scene: Scene) -> dict[str, float]:
    return {key: it.value for key, it in scene.picture.quantities.items()}


def _alters_numbers(link: Link, scene: Scene, assignment: Assignment) -> bool:
    """Ringing the mistakes changes the link too, but no number."""
    if not (changes := assignment.changes_in(link)):
        return False
    restored = link.changed({key: text or None for key, text in changes.items()}).scene()
    hers, set_ = (
        [it.value for it in s.picture.quantities.values() if it.shown] for s in (scene, restored)
    )
    return not (hers and len(hers) == len(set_) and np.allclose(hers, set_, equal_nan=True))


def _quoted(pasted: str, name: str, number: str) -> set[str]:
    return set(re.findall(rf"(?<!\w )(?<!\w){re.escape(str(name))}: ({number})", pasted))


def _quotes_another_level(pasted: str, link: Link, scene: Scene) -> bool:
    """A copied answer ends in its link, so only its words can show that this was cut."""
    slider = link.settings.get(scene.frames.key)
    quotes = _quoted(pasted, slider.label, r"\d+(?:\.\d+)?") if slider else set()
    return bool(quotes) and scene.ask.text(scene.frames.key) not in quotes


def _misquotes(pasted: str, scene: Scene) -> bool:
    shown = scene.picture.quantities.values()
    return not all(
        _quoted(pasted, name, r"[−-]?\d[\d,]*\.\d+") <= {it.text for it in shown if it.name == name}
        for name in {it.name for it in shown}
    )
