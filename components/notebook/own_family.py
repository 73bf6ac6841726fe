"""A user's model as a family of the catalogue, so that every lab can offer it."""

import copy
import math
import re
import threading
import time
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

import numpy as np

from components.notebook.exhibit import Exhibit, trial_sample
from components.notebook.levels import rungs
from components.teaching.family import Family, Work
from core.checks import Indices, InputError
from core.models.base import Fit, Model
from core.models.estimator import Estimator
from core.models.stages import has_stages
from core.reporting import silence
from core.sample import Sample
from core.tables.frames import sample_from, with_types_of
from core.wording import shortened

LONGEST_NAME = 22
TIMED_ROWS, TIMED_QUERIES = 5000, 2000
WORTH_REPEATING = 0.3  # seconds. A first fit may be mostly the loading of libraries.


class OnSlider(Model):
    """A model whose levels are a slider's numbers, each of which stands for one of its own."""

    def __init__(self, model: Model, meanings: Mapping[float, Any], frame: Any) -> None:
        self._model, self._meanings, self._frame = model, meanings, frame
        self.levels, self.level_name = tuple(meanings), model.level_name
        self.is_smoother, self.needs_one_input = model.is_smoother, model.needs_one_input

    def __repr__(self) -> str:
        return repr(self._meant)

    def largest_level(self, rows: int, distinct: int) -> float:
        return self._model.largest_level(rows, distinct) if len(self._meanings) > 1 else math.inf

    def require_support(self, sample: Sample, fold_ids: Indices | None = None) -> None:
        self._meant.require_support(sample, fold_ids)

    def remembering(self, key: Hashable) -> Self:
        other = copy.copy(self)
        other._model = self._model.remembering(key)
        return other

    @property
    def _meant(self) -> Model:
        return self._model.at(self._meanings.get(level, level) for level in self.levels)

    def _fit(self, train: Sample) -> Fit:
        return self._meant.fit(with_types_of(self._frame, train))


class Timing(NamedTuple):
    fit: float
    query: float


class Stopwatch:
    """A family's `seconds`, from one fit to a sample of about the size that is asked about.

    A study's batches are planned from this, so each answer must stay as it first was.
    """

    def __init__(self, model: Model, samples: Sequence[Sample], staged_by: str | None) -> None:
        self._model, self._samples, self._staged_by = model, samples, staged_by
        self._timings: dict[Sample, Timing] = {}
        self._lock = threading.Lock()

    def __call__(self, work: Work) -> float:
        sample = min(
            self._samples, key=lambda s: (abs(s.inputs - work.inputs), abs(len(s) - work.rows))
        )
        with self._lock:
            if sample not in self._timings:
                first = self._timed(sample)
                again = first.fit < WORTH_REPEATING
                self._timings[sample] = self._timed(sample) if again else first
        fit, query = self._timings[sample]
        stages = work.knobs[self._staged_by] / self._model.levels[0] if self._staged_by else 1
        return stages * (fit * max(1, work.rows / len(sample)) + query * work.queries)

    @silence()
    def _timed(self, sample: Sample) -> Timing:
        start = fitted = time.perf_counter()
        with suppress(InputError):  # the lab will meet it too, and show it
            fit = self._model.fit(sample)
            fitted = time.perf_counter()
            fit.predict(np.resize(sample.x, (TIMED_QUERIES, sample.inputs)))
        return Timing(fitted - start, (time.perf_counter() - fitted) / TIMED_QUERIES)


def own_family(model: Model, exhibit: Exhibit) -> Family:
    places, knob = rungs(model.level_name, model.levels)
    meanings = dict(
        zip(knob.ladder if knob else [1], (model.levels[at] for at in places), strict=True)
    )
    on_slider = OnSlider(model, meanings, exhibit.table and exhibit.table.frame)
    staged = isinstance(model, Estimator) and has_stages(
        model.estimator, model.parameter, model.levels
    )
    stopwatch = Stopwatch(
        on_slider.at([knob.default if knob else 1]),
        [*map(trial_sample, exhibit.tasks), *_table_samples(exhibit)],
        knob.key if knob and staged else None,
    )

    def at(levels: Iterable[float] = (1,)) -> Model:
        return on_slider.at(levels)

    name = re.sub("(?<=.)(Classifier|Regressor)$", "", model.name)
    return Family(
        f"Your {shortened(name, LONGEST_NAME)}",
        at,
        knob,
        parametric=None,
        nickname="Your model",
        for_classes=True in exhibit.tasks,
        for_numbers=False in exhibit.tasks,
        one_input=model.needs_one_input,
        probabilities=exhibit.probabilities,
        seconds=stopwatch if isinstance(model, Estimator) else None,
        most_seconds=math.inf,  # nobody else waits for this server
        one_fit=staged,
    )


@silence()
def _table_samples(exhibit: Exhibit) -> list[Sample]:
    """The sample that the table lab opens on, if it is known."""
    table, task = exhibit.table, "classification" if True in exhibit.tasks else "regression"
    with suppress(InputError):
        if table and table.outcome:
            sample = sample_from(table.frame, table.outcome, table.inputs or None, task).complete()
            return [sample.subset(slice(None, None, 1 + len(sample) // TIMED_ROWS))]
    return []
