"""Any scikit-learn estimator as a model. scikit-learn itself loads on first use."""

import copy
import hashlib
import re
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.checks import Floats, InputError
from core.language import N_, tr
from core.models.base import Fit, Model, decide
from core.models.memory import recalled
from core.models.scores import class_scores, ranking_scores, values
from core.models.stages import fit_stages, has_stages
from core.models.wiring import Handover, handovers, outcomes_of, reseeded, with_weights_by_label
from core.reporting import reporting
from core.sample import Sample

T = TypeVar("T")


class Estimator(Model):
    """A scikit-learn estimator or Pipeline, cloned for each of the `levels` of one `parameter`.

    Give the levels from rigid to flexible. The object that is passed in is never altered.
    """

    is_smoother = False
    may_take_gaps = True

    def __init__(
        self, estimator: Any, parameter: str | None = None, levels: Iterable[Any] | None = None
    ) -> None:
        from sklearn.base import clone

        self.estimator = clone(_checked(estimator))
        self.parameter = parameter
        self._memory_key: Hashable = None
        if parameter is None:
            if levels is not None:
                raise InputError("levels need a parameter to set, such as 'max_depth'.")
            return
        known = self.estimator.get_params()
        if not isinstance(parameter, str) or parameter not in known:
            raise InputError(_unknown(self.name, parameter, known))
        self.level_name = parameter.rpartition("__")[2]
        self.levels = _listed([known[parameter]] if levels is None else levels, parameter)

    @property
    def name(self) -> str:
        steps = getattr(self.estimator, "steps", [(None, self.estimator)])
        return type(steps[-1][1]).__name__

    def __repr__(self) -> str:
        knob = f', "{self.parameter}", {list(self.levels)}' if self.parameter else ""
        return f"{type(self).__name__}({source_of(self.estimator)}{knob})"

    def remembering(self, key: Hashable) -> Self:
        other = copy.copy(self)
        other._memory_key = key
        return other

    def apart(self) -> list[Self]:
        if has_stages(self.estimator, self.parameter, self.levels):
            return [self]
        return [self.at([level]) for level in self.levels]

    def limit(self, sample: Sample, fold_ids: Any = None) -> float:
        return np.inf

    def supported(self, sample: Sample, fold_ids: Any = None) -> Self:
        self.require_support(sample, fold_ids)
        return self

    def require_support(self, sample: Sample, fold_ids: Any = None) -> None:
        from sklearn.base import is_classifier

        Model.require_support(self.at([1]), sample, fold_ids)
        if is_classifier(self.estimator) != bool(sample.classes):
            if sample.classes:
                said = N_("{name} is a regressor, but the outcomes of this sample are classes.")
            else:
                said = N_(
                    "{name} is a classifier, but the outcomes of this sample are numbers. "
                    "To make them classes, give pandas.Categorical(y), or task='classification'."
                )
            raise InputError(tr(said, name=self.name))

    def configured(self, level: Any) -> Any:
        """A fresh, unfitted copy at one level."""
        from sklearn.base import clone

        fresh = clone(self.estimator)
        if self.parameter is None:
            return fresh
        return fresh.set_params(**{self.parameter: clone(level, safe=False)})

    @reporting
    def fitted(self, train: Sample, level: Any = ...) -> Any:
        """scikit-learn's own object, fitted to `train` at `level`. With one level, leave it out."""
        if level is ... and len(self.levels) > 1:
            said = tr("Say which level to fit, such as {level}.", level=repr(self.levels[0]))
            raise InputError(said)
        alone = Estimator(self.configured(self.levels[0] if level is ... else level))

        def fit(rows: Sample) -> Any:
            alone.require_support(rows)
            return EstimatorFit(alone, rows, None).learner(0)

        return alone.despite_gaps(fit, train)

    def _fit(self, train: Sample) -> Fit:
        fit = EstimatorFit(self, train, self._memory_key)
        if self._memory_key is None:  # with a memory, a level may never need fitting
            for index in range(len(self.levels)):
                fit.learner(index)
        return fit


class EstimatorFit(Fit):
    def __init__(self, model: Estimator, train: Sample, memory_key: Hashable) -> None:
        super().__init__(train)
        self.model, self._memory_key = model, memory_key
        self._learners: dict[int, tuple[Any, Handover]] = {}

    def learner(self, index: int) -> Any:
        """scikit-learn's fitted object at one level."""
        if index not in self._learners:
            self._learners |= self._explained(
                index, N_("{model} could not be fitted{level}: {cause}"), lambda: self._learn(index)
            )
        return self._learners[index][0]

    def handed(self, index: int, points: Sample) -> Any:
        """The points, in the form that the fitted `learner(index)` takes."""
        return self._learners[index][1](points)

    def derived(self, index: int, name: Hashable, derive: Callable[[Any], Floats]) -> Floats:
        """`derive(learner)`, from memory if the model has one. `name` tells one from another."""
        if self._memory_key is None:
            return derive(self.learner(index))
        key = (self._memory_key, repr(self.model.levels[index]), self._digest, name)
        return recalled(key, lambda: derive(self.learner(index)))

    def predict(self, x: Floats) -> Floats:
        return self.predict_on(self.train.at_numbers(x))

    def predict_on(self, points: Sample) -> Floats:
        name = None if self._memory_key is None else _digest(points.x)
        answer = class_scores if self.train.classes else values
        levels = range(len(self.model.levels))
        return np.array([self._asked(index, name, answer, points) for index in levels])

    def guess_on(self, points: Sample) -> NDArray[Any]:
        predictions = self.predict_on(points)
        return decide(predictions) if self.train.classes else predictions

    def ranking(self, points: Sample) -> Floats:
        name = None if self._memory_key is None else ("ranking", _digest(points.x))
        return self._asked(0, name, ranking_scores, points)

    def _asked(
        self, index: int, name: Hashable, answer: Callable[..., Floats], points: Sample
    ) -> Floats:
        points = copy.copy(points)
        points.classes, points.labels = self.train.classes, self.train.labels

        def of(learner: Any) -> Floats:
            return answer(learner, points, partial(self.handed, index))

        return self._explained(
            index,
            N_("{model} could not predict{level}: {cause}"),
            lambda: self.derived(index, name, of),
        )

    @cached_property
    def _digest(self) -> bytes:
        return _digest(self.train.x) + _digest(self.train.targets) + b"%r" % self.train.seed

    def _learn(self, index: int) -> dict[int, tuple[Any, Handover]]:
        model = self.model
        level = max(model.levels) if self._is_staged else model.levels[index]
        fresh = self._configured(level)
        *first, last = handovers(fresh, self.train)
        for handover in first:
            with suppress(TypeError, ValueError):
                return self._learned(index, fresh, handover)
            fresh = self._configured(level)
        return self._learned(index, fresh, last)

    def _learned(self, index: int, fresh: Any, way: Handover) -> dict[int, tuple[Any, Handover]]:
        x, y = way(self.train), outcomes_of(self.train)
        # Most classifiers refuse to fit one class, but there is only one thing to say.
        if self.train.classes and not np.ptp(self.train.y):
            from sklearn.dummy import DummyClassifier

            return {index: (DummyClassifier().fit(x, y), way)}
        if self._is_staged:
            stages = fit_stages(fresh, x, y, [int(at) for at in self.model.levels])
            return {at: (stage, way) for at, stage in enumerate(stages)}
        fresh.fit(x, y)
        return {index: (fresh, way)}

    @cached_property
    def _is_staged(self) -> bool:
        return has_stages(self.model.estimator, self.model.parameter, self.model.levels)

    def _configured(self, level: Any) -> Any:
        fresh, train = self.model.configured(level), self.train
        if train.seed is not None:
            fresh = reseeded(fresh, train.seed)
        return with_weights_by_label(fresh, train) if train.classes else fresh

    def _explained(self, index: int, said: str, work: Callable[[], T]) -> T:
        try:
            return work()
        except InputError:
            raise
        except Exception as error:  # it is the user's code, and may raise anything
            model = self.model
            level = (
                tr(" at {knob} = {level}", knob=model.level_name, level=model.levels[index])
                if model.parameter
                else ""
            )
            cause = " ".join(str(error).split()) or type(error).__name__
            raise InputError(tr(said, model=model.name, level=level, cause=cause)) from error


def as_model(model: Any) -> Model:
    """The model itself, or a bare scikit-learn estimator as one."""
    if isinstance(model, Model):
        return model
    if isinstance(model, type) and hasattr(model, "fit"):
        raise InputError(f"model must be made first: write {model.__name__}(…), with brackets.")
    if hasattr(model, "get_params"):
        return Estimator(model)
    raise InputError(f"model must be a model, such as KNN(5), not {model!r:.60}.")


def source_of(estimator: Any) -> str:
    """The Python that makes an estimator, on one line."""
    from sklearn.base import BaseEstimator

    whole = isinstance(estimator, BaseEstimator) and "__repr__" not in vars(type(estimator))
    return re.sub(r"\n\s*", " ", estimator.__repr__(10**6) if whole else repr(estimator))


def _checked(estimator: Any) -> Any:
    from sklearn.base import is_classifier, is_regressor

    if isinstance(estimator, type):
        name = estimator.__name__
        raise InputError(f"The estimator must be made first: write {name}(…), with brackets.")
    if not hasattr(estimator, "__sklearn_tags__") or not hasattr(estimator, "get_params"):
        raise InputError(f"estimator must be a scikit-learn estimator, not {estimator!r:.60}.")
    if not (is_classifier(estimator) or is_regressor(estimator)):
        raise InputError(
            f"{type(estimator).__name__} is neither a classifier nor a regressor. "
            "A Pipeline must end in one."
        )
    return estimator


def _unknown(name: str, parameter: Any, known: Iterable[str]) -> str:
    nested = [key for key in known if key.endswith(f"__{parameter}")]
    advice = f"Write {nested[0]!r}" if nested else f"It has {', '.join(sorted(known))}"
    return f"{name} has no parameter {parameter!r}. {advice}."


def _listed(levels: Any, parameter: str) -> tuple[Any, ...]:
    if isinstance(levels, str) or not np.iterable(levels):
        levels = [levels]
    given = tuple(level.item() if isinstance(level, np.generic) else level for level in levels)
    if not given:
        raise InputError(f"Give at least one level of {parameter}, not [].")
    return given


def _digest(array: Floats) -> bytes:
    return hashlib.sha1(repr(array.shape).encode() + array.tobytes()).digest()
