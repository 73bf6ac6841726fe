"""Estimators for which one fit passes through every level: boosting, forests and networks.

Each stage is exactly what a fit of its own would give.
"""

import copy
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from core.checks import Floats

ENSEMBLES = ("GradientBoosting", "RandomForest")
# A network calls this private method after each epoch. The public way to pause it, partial_fit,
# takes five times as long, and shuffles differently from one whole fit.
AFTER_EPOCH = "_update_no_improvement_count"


def has_stages(estimator: Any, parameter: str | None, levels: Sequence[Any]) -> bool:
    path, final = innermost(estimator)
    kind, own = type(final), final.get_params()
    if not kind.__module__.startswith("sklearn.") or not all(_is_count(at) for at in levels):
        return False
    if kind.__name__.startswith(ENSEMBLES):
        stops_early = own.get("n_iter_no_change") is not None
        return parameter == f"{path}n_estimators" and not stops_early
    by_epochs = hasattr(final, AFTER_EPOCH) and own["solver"] != "lbfgs"
    return by_epochs and parameter == f"{path}max_iter" and not own["early_stopping"]


def fit_stages(estimator: Any, x: Floats, y: Any, levels: Sequence[int]) -> list[Any]:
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
        stages = fit_stages(inner, x, estimator.transformer_.transform(y[:, None])[:, 0], levels)
        return [_with(estimator, regressor_=stage) for stage in stages]
    if hasattr(estimator, AFTER_EPOCH):
        return _epochs(estimator, x, y, levels)
    members = estimator.fit(x, y).estimators_
    return [_with(estimator, estimators_=members[:at], n_estimators=at) for at in levels]


def _epochs(network: Any, x: Floats, y: Any, levels: Sequence[int]) -> list[Any]:
    stages: dict[int, Any] = {}
    carry_on = getattr(network, AFTER_EPOCH)

    def keep(*arguments: Any) -> None:
        carry_on(*arguments)
        if network.n_iter_ in levels:
            slopes, intercepts = copy.deepcopy([network.coefs_, network.intercepts_])
            stages[network.n_iter_] = _with(network, coefs_=slopes, intercepts_=intercepts)
        if network.n_iter_ == max(levels):
            raise StopIteration  # before it warns that it has not converged, which is the point

    setattr(network, AFTER_EPOCH, keep)
    with suppress(StopIteration):
        network.fit(x, y)
    fitted = [stages.get(at, network) for at in levels]  # it may have converged sooner
    for stage in (network, *fitted):
        vars(stage).pop(AFTER_EPOCH, None)
    return fitted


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
    named = type(estimator).__name__ == "TransformedTargetRegressor"
    return named and estimator.regressor is not None


def _is_count(level: Any) -> bool:
    return type(level) is int and level > 0


def _with(estimator: Any, **attributes: Any) -> Any:
    other = copy.copy(estimator)
    vars(other).update(attributes)
    return other
