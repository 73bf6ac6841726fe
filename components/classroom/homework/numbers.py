"""One answer's numbers, worked out again from its link."""

import math
import re
from typing import NamedTuple

import numpy as np

from components.classroom.error_path import (
    charted_paths,
    is_test_error,
    leading_readout,
    readout_value,
)
from components.classroom.homework.assignment import Assignment
from components.classroom.homework.block import Block
from components.framework.lab import Scene
from components.framework.link import Link
from components.framework.settings import VIEW
from components.teaching.wording import number
from core.checks import Floats, InputError

MOST_READOUTS = 6
NONE = -1e100  # a study's tally can hold no NaN


class Numbers(NamedTuple):
    """They fit a row of floats, so that marking can run as a study. NaN means none."""

    refused: bool = False  # the lab would not take the link as it stands
    altered: bool = False
    misquoted: bool = False
    level: float = math.nan
    error: float = math.nan
    best_level: float = math.nan
    best_error: float = math.nan
    readouts: tuple[float, ...] = (math.nan,) * MOST_READOUTS  # in the assignment's order

    @property
    def cost(self) -> float:
        return float(np.maximum(self.error - self.best_error, 0))

    def packed(self) -> Floats:
        row = np.clip([*self[:-1], *self.readouts], -1e99, 1e99)
        return np.where(np.isnan(row), NONE, row)

    @classmethod
    def unpacked(cls, row: Floats) -> "Numbers":
        refused, altered, misquoted, *values = np.where(row == NONE, np.nan, row).tolist()
        level, error, best_level, best_error, *readouts = values
        flags = bool(refused), bool(altered), bool(misquoted)
        return cls(*flags, level, error, best_level, best_error, tuple(readouts))


def recomputed(block: Block, assignment: Assignment) -> Numbers:
    if block.link.lab is not assignment.link.lab:
        return Numbers(altered=True)
    # A student who has wandered to another tab has still made the same choice.
    view = assignment.link.texts.get(VIEW.key, block.link.lab.views[0].key)
    link = block.link.changed({VIEW.key: view})
    try:
        scene = link.scene()
        altered = _alters_numbers(link, scene, assignment)
    except InputError:
        return Numbers(refused=True)
    if not all(scene.ask.given(it) for key, it in link.settings.items() if key in link.texts):
        return Numbers(refused=True)  # or a default would be marked in place of a damaged value
    values = {it.id: readout_value(it) for it in scene.picture.readouts}
    wanted = [it.id for it in assignment.scene.picture.readouts] + [""] * MOST_READOUTS
    shown = tuple(math.nan if (it := values.get(id)) is None else it for id in wanted)
    same_view = block.link.texts.get(VIEW.key, link.lab.views[0].key) == view
    misquoted = same_view and _misquotes(block.pasted, scene)
    return Numbers(False, altered, misquoted, *_choice(scene, assignment), shown[:MOST_READOUTS])


def _choice(scene: Scene, assignment: Assignment) -> tuple[float, float, float, float]:
    """The level and its test error, and then the best level and its."""
    readout = leading_readout(scene)
    tested = readout if readout and is_test_error(readout) else None
    shown = readout_value(tested) if tested else None
    error = math.nan if shown is None else shown
    path = charted_paths(scene).get(assignment.path.key) if assignment.path else None
    if path is None:
        return math.nan, error, math.nan, math.nan
    level, best = float(scene.ask.text(path.key)), (path.levels[path.best], path.values[path.best])
    exact = path.value_at(level)
    # A model with no slider is shown beside another's curve, and is not on it.
    if exact is None or (tested and number(exact) != tested.value):
        return math.nan, error, *best
    return level, exact, *best


def _alters_numbers(link: Link, scene: Scene, assignment: Assignment) -> bool:
    """Ringing the mistakes changes the link too, but no number."""
    if not (changes := assignment.changes_in(link)):
        return False
    restored = link.changed(changes)
    restored = restored.only([key for key, text in restored.texts.items() if text])
    shown, set_ = ([it.value for it in s.picture.readouts] for s in (scene, restored.scene()))
    return shown != set_ or not shown


def _misquotes(pasted: str, scene: Scene) -> bool:
    for label in {readout.label for readout in scene.picture.readouts}:
        true = {it.value for it in scene.picture.readouts if it.label == label}
        quotes = re.findall(rf"(?<!\w ){re.escape(label)}: ([−-]?\d[\d,]*\.\d+)", pasted)
        if not set(quotes) <= true:
            return True
    return False
