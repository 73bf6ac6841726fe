"""Cross-validation as a lab runs it: at once if that is quick, and otherwise as a study."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from components.framework.ask import Ask
from core.assessment.cross_validation import Estimate, cross_validate
from core.checks import Floats, Indices
from core.models.base import Model
from core.sample import Sample


class Job(NamedTuple):
    model: Model
    sample: Sample
    fold_ids: Indices

    @property
    def folds(self) -> int:
        return int(self.fold_ids.max()) + 1


class Piece(NamedTuple):
    job: int
    folds: range


def estimates(ask: Ask, jobs: Sequence[Job], fits_per_batch: int) -> list[Estimate | None]:
    """Each job's estimate from the folds done so far. None for a job that has not begun.

    Where one batch does it all, each is a whole `CrossValidation`.
    """
    batches = _batches(jobs, fits_per_batch)
    if len(batches) == 1:
        return [cross_validate(*job) for job in jobs]

    def run(index: int) -> dict[str, Floats]:
        errors = [np.zeros((job.folds, len(job.model.levels))) for job in jobs]
        for place, folds in batches[index]:
            model, sample, fold_ids = jobs[place]
            now = np.where((fold_ids >= folds.start) & (fold_ids < folds.stop), fold_ids, -1)
            errors[place][folds] = cross_validate(model, sample, now).per_fold
        return {str(place): table for place, table in enumerate(errors)}

    progress = ask.study.run(len(batches), run)
    tally, done = progress.tally, progress.done
    reached = {place: folds.stop for batch in batches[:done] for place, folds in batch}
    return [
        Estimate(job.model.levels, tally[str(place)][: reached[place]])
        if place in reached
        else None
        for place, job in enumerate(jobs)
    ]


def _batches(jobs: Sequence[Job], fits_per_batch: int) -> list[list[Piece]]:
    batches: list[list[Piece]] = [[]]
    room = fits_per_batch
    for place, job in enumerate(jobs):
        shortcut, start = job.model.has_shortcut(job.fold_ids), 0
        while start < job.folds:
            if not room:
                batches.append([])
                room = fits_per_batch
            stop = job.folds if shortcut else min(job.folds, start + room)
            batches[-1].append(Piece(place, range(start, stop)))
            room -= 1 if shortcut else stop - start
            start = stop
    return batches
