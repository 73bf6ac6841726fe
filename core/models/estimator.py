"""Any scikit-learn estimator as a model. scikit-learn itself loads on first use."""

import copy
import hashlib
import re
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np

from core.checks import Floats, InputError
from core.models.base import Fit, Model
from core.models.memory import recalled
from core.models.scores import class_scores, values
from core.models.stages import fit_stages, has_stages
from core.models.wiring import handover, reseeded, with_weights_by_index
from core.sample import Sample

T = TypeVar("T")


class Estimator(Model):
    """A scikit-learn estimator or Pipeline, cloned for each of the `levels` of one `parameter`.

    Give the levels from rigid to flexible. The object that is passed in is never altered.
    """

    is_smoother = False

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
            kind, held = (
                ("a regressor", "classes") if sample.classes else ("a classifier", "numbers")
            )
            raise InputError(f"{self.name} is {kind}, but the outcomes of this sample are {held}.")

    def configured(self, level: Any) -> Any:
        """A fresh, unfitted copy at one level."""
        from sklearn.base import clone

        fresh = clone(self.estimator)
        if self.parameter is None:
            return fresh
        return fresh.set_params(**{self.parameter: clone(level, safe=False)})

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
        self._learners: dict[int, Any] = {}
        self.handed = handover(model.estimator, train)
        # Most classifiers refuse to fit one class, but there is only one thing to say.
        self._one_class = bool(train.classes) and not np.ptp(train.y)

    def learner(self, index: int) -> Any:
        """scikit-learn's fitted object at one level."""
        if index not in self._learners:
            self._learners |= self._explained(index, "be fitted", lambda: self._learn(index))
        return self._learners[index]

    def derived(self, index: int, name: Hashable, derive: Callable[[Any], Floats]) -> Floats:
        """`derive(learner)`, from memory if the model has one. `name` tells one from another."""
        if self._memory_key is None:
            return derive(self.learner(index))
        key = (self._memory_key, repr(self.model.levels[index]), self._digest, name)
        return recalled(key, lambda: derive(self.learner(index)))

    def predict(self, x: Floats) -> Floats:
        name = None if self._memory_key is None else _digest(x)
        count = len(self.train.classes)

        def at(index: int) -> Floats:
            def of(learner: Any) -> Floats:
                if count:
                    return class_scores(learner, x, count, self.handed)
                return values(learner, self.handed(x))

            return self._explained(index, "predict", lambda: self.derived(index, name, of))

        return np.array([at(index) for index in range(len(self.model.levels))])

    @cached_property
    def _digest(self) -> bytes:
        return _digest(self.train.x) + _digest(self.train.targets) + b"%r" % self.train.seed

    def _learn(self, index: int) -> dict[int, Any]:
        model, x, y = self.model, self.handed(self.train.x), self.train.y.copy()
        if self._one_class:
            from sklearn.dummy import DummyClassifier

            return {index: DummyClassifier().fit(x, y)}
        if has_stages(model.estimator, model.parameter, model.levels):
            top = self._configured(max(model.levels))
            return dict(enumerate(fit_stages(top, x, y, [int(at) for at in model.levels])))
        learner = self._configured(model.levels[index])
        learner.fit(x, y)
        return {index: learner}

    def _configured(self, level: Any) -> Any:
        fresh = self.model.configured(level)
        if self.train.seed is not None:
            fresh = reseeded(fresh, self.train.seed)
        return with_weights_by_index(fresh, self.train) if self.train.classes else fresh

    def _explained(self, index: int, doing: str, work: Callable[[], T]) -> T:
        try:
            return work()
        except InputError:
            raise
        except Exception as error:  # it is the user's code, and may raise anything
            model = self.model
            level = f" at {model.level_name} = {model.levels[index]}" if model.parameter else ""
            cause = " ".join(str(error).split()) or type(error).__name__
            raise InputError(f"{model.name} could not {doing}{level}: {cause}") from error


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
