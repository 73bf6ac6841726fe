"""scikit-learn's scorers, on the fit of any model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.checks import Floats, InputError
from core.language import tr
from core.models.base import Fit, decide
from core.models.estimator import EstimatorFit
from core.models.wiring import labels_of, outcomes_of
from core.sample import Sample

Scorer = Callable[[Any, Any, Any], float]


def scorer_of(scoring: Any) -> Scorer:
    from sklearn.metrics import get_scorer, get_scorer_names

    if not callable(scoring) and not (isinstance(scoring, str) and scoring in get_scorer_names()):
        raise InputError(
            tr(
                "scoring must be a scorer, or one of sklearn.metrics.get_scorer_names() such as "
                "'roc_auc', not {given}.",
                given=f"{scoring!r:.60}",
            )
        )
    scorer: Scorer = get_scorer(scoring)
    return scorer


def scored(scorer: Scorer, fit: Fit, test: Sample) -> Floats:
    """(levels,). A scorer gets scikit-learn's own fitted object, where there is one."""
    if isinstance(fit, EstimatorFit):
        cases = [(fit.learner(at), fit.handed(at, test)) for at in range(len(fit.model.levels))]
    else:
        cases = [(_answering(answers, test), test.x) for answers in fit.predict_on(test)]
    try:
        return np.array([float(scorer(learner, x, outcomes_of(test))) for learner, x in cases])
    except Exception as error:  # it is the user's code, and may raise anything
        cause = " ".join(str(error).split())
        raise InputError(tr("A fold could not be scored: {cause}", cause=cause)) from error


def _answering(answers: Floats, test: Sample) -> Any:
    """An estimator that gives one level's predictions for these rows."""
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

    class Numbers(RegressorMixin, BaseEstimator):  # type: ignore[misc]
        def predict(self, _: Any) -> Floats:
            return answers

    class Classes(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
        classes_ = np.sort(labels_of(test))

        def predict(self, _: Any) -> Any:
            return labels_of(test)[decide(answers)]

        def predict_proba(self, _: Any) -> Floats:
            return answers[:, np.argsort(labels_of(test))]

    return Classes() if test.classes else Numbers()
