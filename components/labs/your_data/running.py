"""Cross-validating every family: at once if that is quick, and otherwise as a study.

A study's results are handed to the browser, which sends them with later requests. Looking at
another of the same models then repeats no work, and still the server keeps nothing.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from components.framework.ask import Ask
from components.framework.study import planned
from components.labs.your_data.controls import RESULTS
from components.teaching.family import Family
from core.assessment.comparison import Entrant, Trial
from core.assessment.cross_validation import Estimate
from core.assessment.errors import training_error
from core.checks import Floats, InputError
from core.models.base import Model

AT_ONCE_SECONDS = 1.6
BATCH_SECONDS = 0.6
WORTH_KEEPING_SECONDS = 0.5
# Every batch sends the table again, so a large one gets longer batches.
SECONDS_A_CELL = 1.5e-6
MOST_KEPT = 30
# A family's results have a column for each level, and below a row for each fold, these rows.
TRAIN, AREA, FAILED = -3, -2, -1


@dataclass(frozen=True)
class Entry:
    family: Family
    model: Model  # at the levels that are compared
    dials: Mapping[str, Any]
    trial: Trial

    @property
    def seconds(self) -> float:
        """Roughly, for all the folds. Families that are instant in other labs may not be here."""
        sample, folds = self.trial.sample, self.trial.split.count
        if self.family.seconds:
            return folds * self.family.cost(self.model.levels, sample, **self.dials)
        refits = 1 if self.model.has_shortcut(self.trial.split.ids) else folds
        if self.family.uses_distance:
            return 1e-3 * refits + 7e-10 * len(sample) ** 2 * (sample.inputs + 15)
        work = len(sample) * sample.inputs**2 * max(1, len(sample.classes) - 1)
        return refits * (
            (0.008 + 6e-6 * len(sample) if self.family.one_input else 0.002) + 1e-9 * work
        )


class Piece(NamedTuple):
    name: str
    places: Sequence[int]
    folds: range  # none for the training error
    seconds: float


class Run:
    """`entrants` are the families that are done, and `failed` marks the levels that raised."""

    def __init__(self, ask: Ask, entries: Mapping[str, Entry]) -> None:
        self._entries = entries
        keys = {name: e.trial.digest(f"{name} {e.model!r}") for name, e in entries.items()}
        shapes = {n: (e.trial.split.count + 3, len(e.model.levels)) for n, e in entries.items()}
        results = {
            name: kept.reshape(shape)
            for name, shape in shapes.items()
            if (kept := ask[RESULTS].get(keys[name])) is not None and kept.size == np.prod(shape)
        }
        batches = self._batches([name for name in entries if name not in results])

        def work(pieces: Sequence[Piece]) -> dict[str, Floats]:
            fresh = {name: np.zeros(shapes[name]) for name in entries if name not in results}
            for piece in pieces:
                self._work(piece, fresh[piece.name])
            return fresh

        in_steps = len(batches) > 1
        tally, done = ask.study.work(batches, work) if in_steps else (work(batches[0]), batches[0])
        results |= tally
        self.finished = not (in_steps and ask.study.pending)
        to_come = {piece.name for pieces in batches for piece in pieces if piece not in done}
        # With results to send, a request passes every cache by. An upload's does anyway.
        is_long = sum(piece.seconds for piece in done) > WORTH_KEEPING_SECONDS
        if self.finished and (in_steps or (ask.private and is_long)):
            kept_now = {**ask[RESULTS], **{keys[name]: results[name] for name in entries}}
            ask.offer_stand_in(RESULTS, RESULTS.format(dict([*kept_now.items()][-MOST_KEPT:])))
        self.failed = {n: results[n][FAILED] > 0 for n in entries if results[n][FAILED].any()}
        self.entrants = [
            self._entrant(name, results[name])
            for name in entries
            if name not in to_come and name not in self.failed
        ]

    def causes(self, name: str) -> list[str]:
        """Why a family failed, if it does again. A tally holds only numbers, so it must refit."""
        whole, trial = self._entries[name].model, self._entries[name].trial
        model = whole.at(compress(whole.levels, self.failed[name]))
        try:
            training_error(model.fit(trial.sample))
            trial.validated(name, model)
        except InputError as error:
            return [str(error)]
        return []

    def _batches(self, names: Sequence[str]) -> list[list[Piece]]:
        whole = [piece for name in names for piece in self._pieces(name, np.inf)]
        if sum(piece.seconds for piece in whole) <= AT_ONCE_SECONDS:
            return [whole]
        room = max(BATCH_SECONDS, *(SECONDS_A_CELL * e.trial.cells for e in self._entries.values()))
        pieces = (piece for name in names for piece in self._pieces(name, room))
        # The first batch only shows that work has begun, and the last only draws the result.
        return [[], *planned(pieces, lambda piece: piece.seconds, room), []]

    def _pieces(self, name: str, room: float) -> Iterator[Piece]:
        trial, entry = self._entries[name].trial, self._entries[name]
        seconds, folds, levels = entry.seconds, trial.split.count, len(entry.model.levels)
        parts = max(1, int(np.ceil(seconds / room)))
        # An area needs every fold at once, and a shortcut gives them all for the price of one.
        by_level = entry.family.seconds and not entry.family.one_fit
        by_fold = not trial.has_areas and not entry.model.has_shortcut(trial.split.ids)
        level_runs = _runs(levels, parts if by_level else 1)
        fold_runs = _runs(folds, parts // len(level_runs) if by_fold else 1)
        for places in level_runs:
            for some in fold_runs:
                yield Piece(name, places, some, seconds / len(level_runs) / len(fold_runs))
        searches_again = entry.family.uses_distance and not entry.family.seconds
        yield Piece(name, range(levels), range(0), seconds if searches_again else seconds / folds)

    def _work(self, piece: Piece, results: Floats) -> None:
        trial, places = self._entries[piece.name].trial, list(piece.places)
        whole = self._entries[piece.name].model
        model = whole.at([whole.levels[place] for place in places])
        with suppress(InputError):
            if not piece.folds:
                results[TRAIN, places] = training_error(model.fit(trial.sample))
                return
            results[np.ix_(piece.folds, places)] = trial.errors_on(piece.name, model, piece.folds)
            if trial.has_areas:
                results[AREA, places] = trial.areas(trial.validated(piece.name, model).predictions)
            return
        results[FAILED, places] = 1

    def _entrant(self, name: str, results: Floats) -> Entrant:
        entry = self._entries[name]
        estimate = Estimate(entry.model.levels, results[:TRAIN])
        areas, chances = (
            results[AREA] if entry.trial.has_areas else None,
            entry.family.probabilities,
        )
        return Entrant(name, entry.model, entry.trial, results[TRAIN], estimate, areas, chances)


def _runs(count: int, parts: int) -> list[range]:
    size = -(-count // max(parts, 1))
    return [range(start, min(start + size, count)) for start in range(0, count, size)]
