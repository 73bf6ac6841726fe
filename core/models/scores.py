"""What a fitted scikit-learn estimator says, in the shapes of the model protocol."""

from functools import cache
from typing import Any

import numpy as np
from scipy.special import softmax

from core.checks import LARGEST, Floats, Indices
from core.models.base import decide
from core.models.stages import innermost
from core.models.wiring import Handover, class_indices, labels_of
from core.sample import Sample

LARGE_MARGIN = 10  # its score is within 0.00005 of 1


def values(learner: Any, points: Sample, handed: Handover) -> Floats:
    predicted = np.asarray(learner.predict(handed(points)), dtype=float).reshape(len(points))
    if not (np.abs(predicted) < LARGEST).all():
        raise ValueError("some of its predictions are not finite numbers.")
    return predicted


def class_scores(learner: Any, points: Sample, handed: Handover) -> Floats:
    """(m, classes) scores that sum to one, and are highest for the class that `learner` predicts.

    They are its probabilities, or else its squashed decision function, or else its votes.
    A class that it never saw scores zero.
    """
    scores = _own_scores(learner, points, handed, by_margins=not hasattr(learner, "predict_proba"))
    rows = _doubtful(learner, scores)
    if not len(rows):
        return scores
    if _counts_votes(innermost(learner)[1]):  # a tie goes to the first of its own classes
        said = learner.classes_[scores[rows][:, class_indices(points, learner.classes_)].argmax(1)]
    else:
        said = learner.predict(handed(points.subset(rows)))
    scores[rows] = _agreeing(scores[rows], class_indices(points, said))
    return scores


def ranking_scores(learner: Any, points: Sample, handed: Handover) -> Floats:
    """(m,) scores for the second of two classes, wherever `learner` puts its own threshold."""
    scores = _own_scores(learner, points, handed, by_margins=not hasattr(learner, "predict_proba"))
    if not scores.any():
        return class_scores(learner, points, handed)[:, 1]
    if scores.min() < 1e-12 and hasattr(learner, "decision_function"):  # rounding makes ties
        scores = _own_scores(learner, points, handed, by_margins=True)
    return scores[:, 1]


def _own_scores(learner: Any, points: Sample, handed: Handover, by_margins: bool) -> Floats:
    seen = class_indices(points, getattr(learner, "classes_", np.sort(labels_of(points))))
    scores = np.zeros((len(points), len(points.classes)))
    if not by_margins:
        scores[:, seen] = learner.predict_proba(handed(points))
    elif hasattr(learner, "decision_function") and not _is_pairwise(learner):
        scores[:, seen] = _squashed(np.asarray(learner.decision_function(handed(points)), float))
    if not np.isfinite(scores).all():
        raise ValueError("some of its scores are not finite numbers.")
    return scores


def _squashed(margins: Floats) -> Floats:
    """Their softmax, with tails so long that no two large margins round to one score."""
    if margins.ndim == 1:
        margins = np.column_stack([0 * margins, margins])
    behind = margins.max(axis=1, keepdims=True) - margins
    beyond = np.maximum(behind - LARGE_MARGIN, 0)
    softened = np.minimum(behind, LARGE_MARGIN) + np.log1p(np.log1p(beyond))
    return np.asarray(softmax(-softened, axis=1))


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


def _counts_votes(learner: Any) -> bool:
    """Equal votes tie so often that asking again would cost a tenth more."""
    from sklearn.neighbors import KNeighborsClassifier

    return type(learner) is KNeighborsClassifier and learner.weights == "uniform"


def _is_calibrated(learner: Any) -> bool:
    """A support vector machine's probabilities are fitted afterwards, and do not decide."""
    return hasattr(learner, "support_") and hasattr(learner, "predict_proba")


def _is_pairwise(learner: Any) -> bool:
    """Whether its decision function has a column for each pair of classes."""
    if len(getattr(learner, "classes_", ())) <= 2:
        return False
    own = getattr(learner, "best_estimator_", learner).get_params()
    return "ovo" in [shape for key, shape in own.items() if key.endswith("decision_function_shape")]


def _agreeing(scores: Floats, predicted: Indices) -> Floats:
    """An estimator may break ties its own way, or move the threshold. Its word decides."""
    rows = np.flatnonzero((decide(scores) != predicted) | ~scores.any(axis=1))
    scores[rows, predicted[rows]] = scores[rows].max(axis=1) + 1e-9
    scores[rows] /= scores[rows].sum(axis=1, keepdims=True)
    return scores
