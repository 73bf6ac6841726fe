"""What a fitted scikit-learn estimator says, in the shapes of the model protocol."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from scipy.special import softmax

from core.checks import LARGEST, Floats, Indices
from core.models.base import decide
from core.models.stages import innermost


def values(learner: Any, x: Any) -> Floats:
    predicted = np.asarray(learner.predict(x), dtype=float).reshape(len(x))
    if not (np.abs(predicted) < LARGEST).all():
        raise ValueError("some of its predictions are not finite numbers.")
    return predicted


def class_scores(
    learner: Any, x: Floats, classes: int, handed: Callable[[Floats], Any] = np.copy
) -> Floats:
    """(m, classes) scores that sum to one, and are highest for the class that `learner` predicts.

    They are its probabilities, or else its squashed decision function, or else its votes.
    A class that it never saw scores zero. `handed` gives points the form that it takes.
    """
    seen = np.asarray(getattr(learner, "classes_", range(classes)), dtype=np.intp)
    scores = np.zeros((len(x), classes))
    if hasattr(learner, "predict_proba"):
        scores[:, seen] = learner.predict_proba(handed(x))
    elif hasattr(learner, "decision_function") and not _is_pairwise(learner):
        margins = np.asarray(learner.decision_function(handed(x)), dtype=float)
        if margins.ndim == 1:
            margins = np.column_stack([0 * margins, margins])
        scores[:, seen] = softmax(margins, axis=1)
    if not np.isfinite(scores).all():
        raise ValueError("some of its scores are not finite numbers.")
    rows = _doubtful(learner, scores)
    if len(rows):
        predicted = np.asarray(learner.predict(handed(x[rows])), dtype=np.intp)
        scores[rows] = _agreeing(scores[rows], predicted)
    return scores


def _doubtful(learner: Any, scores: Floats) -> Indices:
    """The rows where `predict` may not be the class with the highest score."""
    final = innermost(learner)[1]
    if type(final) not in _choosing_their_highest_score() or _is_calibrated(final):
        return np.arange(len(scores))
    second, first = np.sort(scores, axis=1)[:, -2:].T
    # Among three classes, a support vector machine's margins are votes, give or take a third.
    by_votes = not hasattr(final, "predict_proba") and scores.shape[1] > 2
    return np.flatnonzero(first <= 2 * second if by_votes else first - second < 1e-9)


@cache
def _choosing_their_highest_score() -> frozenset[type]:
    """For these, only a tie needs a second, costly, question."""
    from sklearn import ensemble, neighbors, neural_network, svm, tree

    return frozenset(
        [
            ensemble.AdaBoostClassifier,
            ensemble.ExtraTreesClassifier,
            ensemble.GradientBoostingClassifier,
            ensemble.HistGradientBoostingClassifier,
            ensemble.RandomForestClassifier,
            neighbors.KNeighborsClassifier,
            neural_network.MLPClassifier,
            svm.SVC,
            tree.DecisionTreeClassifier,
        ]
    )


def _is_calibrated(learner: Any) -> bool:
    """A support vector machine's probabilities are fitted afterwards, and do not decide."""
    return hasattr(learner, "support_") and hasattr(learner, "predict_proba")


def _is_pairwise(learner: Any) -> bool:
    """Whether its decision function has a column for each pair of classes."""
    shapes = [v for k, v in learner.get_params().items() if k.endswith("decision_function_shape")]
    return "ovo" in shapes and len(learner.classes_) > 2


def _agreeing(scores: Floats, predicted: Indices) -> Floats:
    """An estimator may break ties its own way, or move the threshold. Its word decides."""
    rows = np.flatnonzero((decide(scores) != predicted) | ~scores.any(axis=1))
    scores[rows, predicted[rows]] = scores[rows].max(axis=1) + 1e-9
    scores[rows] /= scores[rows].sum(axis=1, keepdims=True)
    return scores
