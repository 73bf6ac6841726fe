"""A model's part in a comparison, cut into pieces of work whose results add up."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from core.assessment.comparison import Entrant, Trial
from core.assessment.cross_validation import Estimate
from core.assessment.errors import training_error
from core.checks import Floats, InputError
from core.models.base import Model

# Results have a column for each level, and below a row for each fold, these rows.
TRAIN, AREA, FAILED = -3, -2, -1


class Piece(NamedTuple):
    name: str
    places: range
    folds: range  # none for the training error
    seconds: float


@dataclass(frozen=True)
class Entry:
    name: str
    model: Model  # at the levels that are compared
    trial: Trial
    seconds: float  # roughly, for all the folds
    by_level: bool  # each level is a fit of its own
    searches: bool  # for neighbours
    gives_chances: bool

    @property
    def key(self) -> str:
        """A name for all that its results depend on."""
        sample, split = self.trial.sample, self.trial.split
        arrays = (sample.x, sample.y, sample.tie_rank, split.ids, np.array(split.forward))
        data = b"".join(array.tobytes() for array in arrays)
        return hashlib.sha256(data + f"{self.name} {self.model!r}".encode()).hexdigest()[:20]

    def blank(self) -> Floats:
        return np.zeros((self.trial.split.count + 3, len(self.model.levels)))

    def pieces(self, room: float) -> Iterator[Piece]:
        """Each of about `room` seconds, as far as the work can be cut."""
        name, folds, levels = self.name, self.trial.split.count, len(self.model.levels)
        parts = max(1, int(np.ceil(self.seconds / room)))
        # An area needs every fold at once, and a shortcut gives them all for the price of one.
        by_fold = not self.trial.has_areas and not self.model.has_shortcut(self.trial.split.ids)
        level_runs = _runs(levels, parts if self.by_level else 1)
        fold_runs = _runs(folds, parts // len(level_runs) if by_fold else 1)
        for places in level_runs:
            for some in fold_runs:
                yield Piece(name, places, some, self.seconds / len(level_runs) / len(fold_runs))
        # Neighbours take as long to find for the training rows as for all the folds.
        yield Piece(name, range(levels), range(0), self.seconds / (1 if self.searches else folds))

    def work(self, piece: Piece, results: Floats) -> None:
        trial, places = self.trial, list(piece.places)
        model = self.model.at([self.model.levels[place] for place in places])
        with suppress(InputError):
            if not piece.folds:
                results[TRAIN, places] = training_error(model.fit(trial.sample))
                return
            results[np.ix_(piece.folds, places)] = trial.errors_on(self.name, model, piece.folds)
            if trial.has_areas:
                results[AREA, places] = trial.areas(trial.validated(self.name, model).predictions)
            return
        results[FAILED, places] = 1

    def entrant(self, results: Floats) -> Entrant | None:
        """None if a level failed."""
        if results[FAILED].any():
            return None
        estimate = Estimate(self.model.levels, results[:TRAIN])
        areas = results[AREA] if self.trial.has_areas else None
        return Entrant(
            self.name, self.model, self.trial, results[TRAIN], estimate, areas, self.gives_chances
        )

    def causes(self, results: Floats) -> list[str]:
        """Why it failed, if it does again. Results hold only numbers, so it must refit."""
        model = self.model.at(compress(self.model.levels, results[FAILED]))
        try:
            training_error(model.fit(self.trial.sample))
            self.trial.validated(self.name, model)
        except InputError as error:
            return [str(error)]
        return []


def quick_seconds(model: Model, trial: Trial, uses_distance: bool) -> float:
    """Of a model that is instant on a small sample, and may not be on a table."""
    sample = trial.sample
    refits = 1 if model.has_shortcut(trial.split.ids) else trial.split.count
    if uses_distance:
        return 1e-3 * refits + 7e-10 * len(sample) ** 2 * (sample.inputs + 15)
    work = len(sample) * sample.inputs**2 * max(1, len(sample.classes) - 1)
    return refits * (1e-9 * work + (0.008 + 6e-6 * len(sample) if model.needs_one_input else 0.002))


def _runs(count: int, parts: int) -> list[range]:
    size = -(-count // max(parts, 1))
    return [range(start, min(start + size, count)) for start in range(0, count, size)]
