"""The model protocol: a model is a path over flexibility, and one fit answers for every level."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from numbers import Integral
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.checks import Floats, Indices, InputError
from core.language import N_, tr
from core.models.scaling import distinct_inputs
from core.reporting import notify, reporting
from core.results import About, Result
from core.sample import Sample, require_sample

Labels = NDArray[np.int16]
T = TypeVar("T")


def decide(scores: NDArray[Any]) -> Labels:
    """The class with the highest score on the last axis. A tie goes to the first class."""
    # argmax over a short last axis is many times slower than this loop.
    best = scores[..., 0]
    labels = (scores[..., 1] > best).astype(np.int16)
    for index in range(2, scores.shape[-1]):
        best = np.maximum(best, scores[..., index - 1])
        labels[scores[..., index] > best] = index
    return labels


class Fit(ABC):
    """A model fitted to `train` at all its levels."""

    notices: tuple[str, ...] = ()
    # Intercept, then one slope an input; with classes, a column for each. Linear models only.
    coefficients: Floats | None = None

    def __init__(self, train: Sample) -> None:
        self.train = train

    @abstractmethod
    def predict(self, x: Floats) -> Floats:
        """(levels, m) values, or (levels, m, classes) scores that sum to one."""

    def predict_on(self, points: Sample) -> Floats:
        """`predict`, for a sample's rows. An estimator reads them as the user gave them."""
        return self.predict(points.x)

    def fitted(self) -> Floats:
        """The predictions at the training points."""
        return self.predict_on(self.train)

    def guess_on(self, points: Sample) -> NDArray[Any]:
        return self.guess(points.x)

    def ranking(self, points: Sample) -> Floats:
        """(m,): the first level's scores for the second class, with no decision mixed in."""
        return self.predict_on(points)[0, :, 1]

    def guess(self, x: Floats | None = None) -> NDArray[Any]:
        """(levels, m) values or class indices, at `x` or at the training points."""
        prediction = self.fitted() if x is None else self.predict(x)
        return decide(prediction) if self.train.classes else prediction

    def contest(self, x: Floats) -> Floats:
        """(levels, m, classes) numbers that rank and tie as the scores do, to trace a boundary."""
        return self.predict(x)

    def noise_gain(self, x: Floats) -> Floats:
        """(levels, m): the variance of a prediction for unit noise in y, ‖S(x)‖²."""
        raise InputError("This model is not a weighted sum of the outcomes.")

    def neighbours(self, point: Floats, level: int) -> Indices | None:
        """The training rows that vote at `point`, nearest first. None unless the model votes."""
        return None


class Model(ABC):
    levels: tuple[float, ...] = (1,)
    level_name = "level"
    needs_one_input = False
    # Whether a prediction of a number is a weighted sum of the outcomes, with a `noise_gain`.
    is_smoother = True
    may_take_gaps = False  # only trying can tell

    @property
    def name(self) -> str:
        return type(self).__name__

    @abstractmethod
    def _fit(self, train: Sample) -> Fit: ...

    def largest_level(self, rows: int, distinct: int) -> float:
        """The largest level that so many rows, with so many distinct inputs, support."""
        return np.inf

    def is_affordable(self, sample: Sample) -> bool:
        """Whether a fit is quick enough to repeat for each fold while a user waits."""
        return True

    def has_shortcut(self, fold_ids: Indices) -> bool:
        """Whether one fit gives `held_out` exactly, for these folds."""
        return False

    def held_out(self, sample: Sample, fold_ids: Indices) -> Floats:
        """Predictions for the rows with a fold, each as if refitted without its fold."""
        raise NotImplementedError

    def fold_notices(self, sample: Sample, fold_ids: Indices) -> tuple[str, ...]:
        """What a lab must say of the fits to these folds. It is known without fitting."""
        return ()

    def fit(self, train: Sample) -> Fit:
        self.require_support(train)
        fit = self._fit(train)
        notify(*fit.notices)
        return fit

    def despite_gaps(self, job: Callable[..., T], *data: Any) -> T:
        """`job(*data)` with every row if the model takes gaps, or else with the complete rows."""
        gapped = [isinstance(one, Sample) and one.gaps is not None for one in data]
        if any(gapped) and self.may_take_gaps:
            with suppress(InputError):
                return job(*data)
        return job(
            *(one.complete() if gaps else one for one, gaps in zip(data, gapped, strict=True))
        )

    @reporting
    def predict(self, train: Sample, x: ArrayLike) -> Floats:
        """Fit to `train` and predict at `x` (m, p). A DataFrame's columns are matched by name.

        Gives (levels, m) values, or (levels, m, classes) scores that sum to one.
        """
        require_sample(train)
        points = train.at(x)
        found = self.despite_gaps(lambda rows, at: self.fit(rows).predict_on(at), train, points)
        if points.gaps is None or found.shape[1] == len(points):
            return found
        everywhere = np.full((len(found), len(points), *found.shape[2:]), np.nan)
        everywhere[:, ~points.gaps] = found
        return everywhere

    @reporting
    def plot(self, train: Sample, population: Any = None) -> Any:
        """A Plotly figure of the fit to one or two inputs, beside the truth of any `population`.

        Several levels get a slider.
        """
        require_sample(train)
        return Result.presenter.plot_fit(self, train.complete(), population)

    def about(self, source: Any) -> About:
        """For the result of assessing this model on a sample or a population."""
        if isinstance(source, Sample):
            return About(self.name, self.level_name, source.classes, inputs=source.names)
        return About(self.name, self.level_name, source.classes, source.irreducible_error)

    def apart(self) -> list[Self]:
        """The levels in as many models as can be fitted separately, with no work repeated."""
        return [self]

    def predict_each(self, sets: Iterable[Sample], x: Floats) -> Iterator[Floats]:
        """`predict` for one training set after another. A model may share work between them."""
        return (self.fit(train).predict(x) for train in sets)

    def smooth_each(
        self, sets: Iterable[Sample], x: Floats, weights: Floats
    ) -> Iterator[tuple[Floats, Floats]]:
        """For a smoother and sets of one size: `predict`, and the weighted sum of `noise_gain`."""
        return ((fit.predict(x), fit.noise_gain(x) @ weights) for fit in map(self.fit, sets))

    def at(self, levels: Iterable[float]) -> Self:
        """The same model at other levels, which the caller has checked."""
        other = copy.copy(self)
        other.levels = tuple(levels)
        return other

    def remembering(self, key: Hashable) -> Self:
        """The same model, which may keep its predictions for whoever next asks under `key`."""
        return self

    def limit(self, sample: Sample, fold_ids: Indices | None = None) -> float:
        """The largest level that the sample, or its smallest training fold, supports."""
        return self.largest_level(*self._room(sample, fold_ids))

    def supported(self, sample: Sample, fold_ids: Indices | None = None) -> Self:
        """The same model without the levels that the sample, or a training fold, cannot support."""
        limit = self.limit(sample, fold_ids)
        kept = self.at([level for level in self.levels if level <= limit] or [min(self.levels)])
        kept.require_support(sample, fold_ids)
        return kept

    def require_support(self, sample: Sample, fold_ids: Indices | None = None) -> None:
        require_sample(sample)
        if self.needs_one_input and sample.inputs != 1:
            raise InputError(
                f"{type(self).__name__} takes one input, but the sample has {sample.inputs}."
            )
        rows, distinct = self._room(sample, fold_ids)
        limit = self.largest_level(rows, distinct)
        if max(self.levels) > limit:
            said = N_(
                "{knob} = {level:.10g} is too large: {holder} has {rows} rows, "
                "so {knob} can be at most {limit:g}."
            )
            if self.needs_one_input:
                said = N_(
                    "{knob} = {level:.10g} is too large: {holder} has {rows} rows and "
                    "{distinct} different inputs, so {knob} can be at most {limit:g}."
                )
            holder = (
                tr("the training set") if fold_ids is None else tr("the smallest training fold")
            )
            blanks = {"knob": self.level_name, "level": max(self.levels), "limit": limit}
            raise InputError(tr(said, holder=holder, rows=rows, distinct=distinct, **blanks))

    def _room(self, sample: Sample, fold_ids: Indices | None) -> tuple[int, int]:
        """The fewest rows, and the fewest distinct inputs, that the model will be fitted to."""
        rows = len(sample)
        if fold_ids is not None:
            rows -= int(np.bincount(fold_ids[fold_ids >= 0]).max())
        if not self.needs_one_input:
            return rows, rows
        values, value_of_row = distinct_inputs(sample.x[:, 0])
        if fold_ids is None:
            return rows, len(values)
        # A value is lost to a training fold only when all its rows are held out together.
        value, fold = np.unique(np.stack([value_of_row, fold_ids]), axis=1)
        lost = fold[(np.bincount(value)[value] == 1) & (fold >= 0)]
        return rows, len(values) - int(np.bincount(lost, minlength=1).max())

    def __repr__(self) -> str:
        knob = list(self.levels) if self.level_name != "level" else ""
        return f"{type(self).__name__}({knob})"


def checked_levels(
    levels: ArrayLike | Iterable[float],
    name: str,
    check: Callable[[Any, str, int], float],
    least: int,
) -> tuple[float, ...]:
    """One level or several, in the order given. 1 stays 1, and does not become 1.0."""
    if isinstance(levels, np.ndarray):
        levels = levels.tolist()
    given = list(levels) if isinstance(levels, Iterable) else [levels]
    if not given:
        raise InputError(f"Give at least one {name}, not {given}.")
    checked = [(check(level, name, least), isinstance(level, Integral)) for level in given]
    return tuple(int(level) if is_whole else level for level, is_whole in checked)
