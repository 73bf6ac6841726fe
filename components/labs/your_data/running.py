"""Cross-validating every family: at once if that is quick, and otherwise as a study.

A study's results are handed to the browser, which sends them with later requests. Looking at
another of the same models then repeats no work, and still the server keeps nothing.
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from components.framework.ask import Ask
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

    def seconds(self, trial: Trial, levels: Sequence[float] | None = None) -> float:
        """Roughly, for all the folds. Families that are instant in other labs may not be here."""
        sample, folds = trial.sample, trial.split.count
        if self.family.seconds:
            return folds * self.family.cost(levels or self.model.levels, sample, **self.dials)
        refits = 1 if self.model.has_shortcut(trial.split.ids) else folds
        if self.family.uses_distance:
            return 1e-3 * refits + 7e-10 * len(sample) ** 2 * (sample.inputs + 15)
        work = len(sample) * sample.inputs**2 * max(1, len(sample.classes) - 1)
        return refits * ((0.008 if self.family.one_input else 0.002) + 1e-9 * work)


class Piece(NamedTuple):
    name: str
    places: Sequence[int]
    folds: range  # none for the training error
    seconds: float


class Run:
    """`entrants` are the families that are done, and `failed` marks the levels that raised."""

    def __init__(self, ask: Ask, trial: Trial, entries: Mapping[str, Entry]) -> None:
        self._trial, self._entries = trial, entries
        keys = self._keys()
        shapes = {n: (trial.split.count + 3, len(e.model.levels)) for n, e in entries.items()}
        results = {
            name: kept.reshape(shape)
            for name, shape in shapes.items()
            if (kept := ask[RESULTS].get(keys[name])) is not None and kept.size == np.prod(shape)
        }
        batches = self._batches([name for name in entries if name not in results])

        def batch(index: int) -> dict[str, Floats]:
            fresh = {name: np.zeros(shapes[name]) for name in entries if name not in results}
            for piece in batches[index]:
                self._work(piece, fresh[piece.name])
            return fresh

        self.finished, to_come = True, set[str]()
        if len(batches) == 1:
            results |= batch(0)
        else:
            progress = ask.study.run(len(batches), batch)
            results |= progress.tally
            self.finished = progress.finished
            to_come = {piece.name for later in batches[progress.done :] for piece in later}
        # With results to send, a request passes every cache by. An upload's does anyway.
        seconds = sum(piece.seconds for pieces in batches for piece in pieces)
        if self.finished and (
            len(batches) > 1 or (ask.private and seconds > WORTH_KEEPING_SECONDS)
        ):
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
        whole = self._entries[name].model
        model = whole.at(compress(whole.levels, self.failed[name]))
        try:
            training_error(model.fit(self._trial.sample))
            self._trial.validated(name, model)
        except InputError as error:
            return [str(error)]
        return []

    def _keys(self) -> dict[str, str]:
        """For each family, a name for all that its results depend on."""
        sample, split = self._trial.sample, self._trial.split
        arrays = (sample.x, sample.y, sample.tie_rank, split.ids, np.array(split.forward))
        data = hashlib.sha256(b"".join(array.tobytes() for array in arrays)).digest()
        return {
            name: hashlib.sha256(data + f"{name} {entry.model!r}".encode()).hexdigest()[:20]
            for name, entry in self._entries.items()
        }

    def _batches(self, names: Sequence[str]) -> list[list[Piece]]:
        room = max(BATCH_SECONDS, SECONDS_A_CELL * self._trial.sample.x.size)
        whole = [piece for name in names for piece in self._pieces(name, np.inf)]
        if sum(piece.seconds for piece in whole) <= AT_ONCE_SECONDS:
            return [whole]
        # The first batch only shows that work has begun, and the last only draws the result.
        batches: list[list[Piece]] = [[]]
        left = 0.0
        for piece in (piece for name in names for piece in self._pieces(name, room)):
            if piece.seconds > left:
                batches.append([])
                left = room
            batches[-1].append(piece)
            left -= piece.seconds
        return [*batches, []]

    def _pieces(self, name: str, room: float) -> Iterator[Piece]:
        trial, entry = self._trial, self._entries[name]
        seconds, folds, levels = entry.seconds(trial), trial.split.count, len(entry.model.levels)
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
        trial, places = self._trial, list(piece.places)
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
        return Entrant(
            name,
            entry.model,
            results[TRAIN],
            Estimate(entry.model.levels, results[:TRAIN]),
            results[AREA] if self._trial.has_areas else None,
            entry.family.probabilities,
        )


def _runs(count: int, parts: int) -> list[range]:
    size = -(-count // max(parts, 1))
    return [range(start, min(start + size, count)) for start in range(0, count, size)]
