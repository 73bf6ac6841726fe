"""Estimators for which one fit passes through every level: boosting, forests and networks.

Each stage is exactly what a fit of its own would give.
"""

import copy
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np


def has_stages(estimator: Any, parameter: str | None, levels: Sequence[Any]) -> bool:
    path, final = innermost(estimator)
    if not all(_is_count(at) for at in levels):
        return False
    # A subclass may fit in its own way, so only these very types count.
    if parameter == f"{path}n_estimators":
        from sklearn import ensemble

        forests = ensemble.RandomForestClassifier, ensemble.RandomForestRegressor
        boosters = ensemble.GradientBoostingClassifier, ensemble.GradientBoostingRegressor
        return type(final) in forests or (type(final) in boosters and not final.n_iter_no_change)
    if parameter == f"{path}max_iter" and _is_network(final):
        by_epochs = final.solver != "lbfgs" and final.shuffle and not final.early_stopping
        return by_epochs and not isinstance(final.random_state, np.random.RandomState)
    return False


def fit_stages(estimator: Any, x: Any, y: Any, levels: Sequence[int]) -> list[Any]:
    """A fitted copy for each level. `estimator` is a fresh one at the highest, and is used up."""
    from sklearn.dummy import DummyRegressor

    if _is_pipeline(estimator):
        if len(estimator) > 1:
            x = estimator[:-1].fit_transform(x, y)
        *head, (name, last) = estimator.steps
        stages = fit_stages(last, x, y, levels)
        return [_with(estimator, steps=[*head, (name, stage)]) for stage in stages]
    if _scales_outcome(estimator):
        inner = estimator.regressor
        estimator.set_params(regressor=DummyRegressor()).fit(x, y)
        scaled = estimator.transformer_.transform(np.asarray(y, dtype=float)[:, None])
        stages = fit_stages(inner, x, np.ravel(scaled), levels)
        return [_with(estimator, regressor_=stage) for stage in stages]
    if _is_network(estimator):
        return _epochs(estimator, x, y, levels)
    members = estimator.fit(x, y).estimators_
    return [_with(estimator, estimators_=members[:at], n_estimators=at) for at in levels]


def _epochs(network: Any, x: Any, y: Any, levels: Sequence[int]) -> list[Any]:
    """A network shuffles its rows before each epoch, so its `random_state` can watch it train.

    `partial_fit` takes five times as long, and shuffles differently from one whole fit.
    """
    from sklearn.utils import check_random_state

    stages: dict[int, Any] = {}

    class Watching(np.random.RandomState):
        def shuffle(self, rows: Any) -> None:
            if network.n_iter_ in levels:
                slopes, intercepts = copy.deepcopy([network.coefs_, network.intercepts_])
                stages[network.n_iter_] = _with(network, coefs_=slopes, intercepts_=intercepts)
            if network.n_iter_ == max(levels):
                raise StopIteration  # before it warns that it has not converged, which is the point
            super().shuffle(rows)

    own = network.random_state
    seed = check_random_state(None).randint(2**31) if own is None else own
    with suppress(StopIteration):
        network.set_params(random_state=Watching(seed), max_iter=max(levels) + 1).fit(x, y)
    return [  # it may have converged before the highest levels
        _with(stages[at] if at < network.n_iter_ else network, random_state=own, max_iter=at)
        for at in levels
    ]


def innermost(estimator: Any, path: str = "") -> tuple[str, Any]:
    """The learner inside any wrappers, and the prefix of its parameters' names."""
    if _is_pipeline(estimator):
        name, last = estimator.steps[-1]
        return innermost(last, f"{path}{name}__")
    if _scales_outcome(estimator):
        return innermost(estimator.regressor, f"{path}regressor__")
    return path, estimator


def _is_pipeline(estimator: Any) -> bool:
    from sklearn.pipeline import Pipeline

    return type(estimator) is Pipeline and estimator.memory is None


def _scales_outcome(estimator: Any) -> bool:
    if getattr(estimator, "regressor", None) is None:
        return False
    from sklearn.compose import TransformedTargetRegressor

    return type(estimator) is TransformedTargetRegressor


def _is_network(estimator: Any) -> bool:
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    return type(estimator) in (MLPClassifier, MLPRegressor)


def _is_count(level: Any) -> bool:
    return type(level) is int and level > 0


def _with(estimator: Any, **attributes: Any) -> Any:
    other = copy.copy(estimator)
    vars(other).update(attributes)
    return other
