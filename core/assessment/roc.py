"""What a threshold on a classifier's scores finds and misses. The second class is the positive."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from core.assessment.errors import matching
from core.checks import Floats, InputError, finite_array
from core.language import tr
from core.models.base import Fit, Model
from core.models.estimator import as_model
from core.populations.base import Population
from core.populations.mixture import Mixture
from core.reporting import reporting
from core.results import Result
from core.sample import Sample, require_sample


@dataclass(frozen=True)
class RocCurve(Result):
    """Point i calls positive every score of at least `thresholds[i]`, which fall from infinity."""

    thresholds: Floats
    false_positive: Floats  # as a share of the negatives
    true_positive: Floats  # as a share of the positives

    @property
    def area(self) -> float:
        """The chance that a positive outscores a negative, with a tie counted as half."""
        return float(np.trapezoid(self.true_positive, self.false_positive))


@dataclass(frozen=True)
class Calls:
    """The confusion matrix at each of several thresholds: counts, or shares of a population."""

    cleared: Floats  # true negatives
    false_alarms: Floats  # false positives
    missed: Floats  # false negatives
    found: Floats  # true positives

    @property
    def matrix(self) -> Floats:
        """(thresholds, 2, 2), with a row for each true class and a column for each call."""
        cells = [self.cleared, self.false_alarms, self.missed, self.found]
        return np.stack(cells, axis=-1).reshape(-1, 2, 2)

    @property
    def recall(self) -> Floats:
        return self.found / (self.found + self.missed)

    @property
    def false_alarm_rate(self) -> Floats:
        return self.false_alarms / (self.false_alarms + self.cleared)

    @property
    def precision(self) -> Floats:
        """NaN where nothing is called positive."""
        called = self.found + self.false_alarms
        return self.found / np.where(called > 0, called, np.nan)

    @property
    def f1(self) -> Floats:
        """The harmonic mean of precision and recall, and 0 where nothing is found."""
        return 2 * self.found / (2 * self.found + self.false_alarms + self.missed)

    @property
    def accuracy(self) -> Floats:
        return 1 - self.cost(1)

    def blind_cost(self, of_a_miss: float) -> Floats:
        """The cost of giving every case the same call: the cheaper of the two."""
        negatives, positives = self.cleared + self.false_alarms, self.missed + self.found
        return np.minimum(negatives, of_a_miss * positives) / (negatives + positives)

    def cost(self, of_a_miss: float) -> Floats:
        """The average cost of a case, where a false alarm costs 1."""
        cases = self.cleared + self.false_alarms + self.missed + self.found
        return (self.false_alarms + of_a_miss * self.missed) / cases


class Scores:
    """Scores for the positive class, beside what the cases really are.

    `positive` says whether each case is one; for a point of a population, it is the chance of that.
    """

    def __init__(
        self, scores: ArrayLike, positive: ArrayLike, weights: ArrayLike | None = None
    ) -> None:
        given, chances = finite_array(scores, "scores"), finite_array(positive, "positive")
        if given.ndim != 1 or given.shape != chances.shape:
            raise InputError(
                f"Each case needs one score and one class, not {given.shape} and {chances.shape}."
            )
        mass = np.ones(len(given)) if weights is None else finite_array(weights, "weights")
        self.values, places = np.unique(given, return_inverse=True)  # rising
        self.negatives = np.bincount(places, mass * (1 - chances))
        self.positives = np.bincount(places, mass * chances)
        if not (self.negatives.any() and self.positives.any()):
            raise InputError(
                tr("The test cases are all of one class, so a threshold sorts nothing.")
            )

    def calls(self, thresholds: ArrayLike) -> Calls:
        """A score above the threshold is called positive, so a tie goes to the first class."""
        cuts = np.searchsorted(self.values, np.atleast_1d(thresholds), side="right")
        return self._calls(cuts)

    def every_call(self) -> Calls:
        """At each point of the ROC curve, from calling nothing positive to calling everything."""
        return self._calls(np.arange(len(self.values), -1, -1))

    def curve(self) -> RocCurve:
        calls = self.every_call()
        return RocCurve(np.append(np.inf, self.values[::-1]), calls.false_alarm_rate, calls.recall)

    def histogram(self, edges: Floats) -> Floats:
        """(2, bins): the share of each class in each bin. The end bins take any scores beyond."""
        bins = np.searchsorted(edges[1:-1], self.values)
        masses = self.negatives, self.positives
        return np.array([np.bincount(bins, mass / mass.sum(), len(edges) - 1) for mass in masses])

    def _calls(self, cuts: ArrayLike) -> Calls:
        """Where the `cuts` lowest scores are called negative."""
        (cleared, false_alarms), (missed, found) = (
            (np.append(0, mass.cumsum()), np.append(mass[::-1].cumsum()[::-1], 0))
            for mass in (self.negatives, self.positives)
        )
        return Calls(
            *(np.take(cell, np.asarray(cuts)) for cell in (cleared, false_alarms, missed, found))
        )


def best_threshold(cost_of_a_miss: float) -> float:
    """For true probabilities: above it, a miss is expected to cost more than a false alarm."""
    return 1 / (1 + cost_of_a_miss)


def scores_on(fit: Fit, test: Population | Sample) -> Scores:
    """The scores of a fit at its first level, on a test sample or over a whole population."""
    test = matching(fit.train, test)
    if isinstance(test, Sample):
        return Scores(fit.ranking(test), test.y)
    x, weights = test.nodes()
    scores = Scores(fit.ranking(fit.train.at_numbers(x)), test.truth(x)[:, 1], weights)
    if isinstance(test, Mixture):  # the classes' shares are known, and need no integral
        scores.negatives *= test.priors[0] / scores.negatives.sum()
        scores.positives *= test.priors[1] / scores.positives.sum()
    return scores


@reporting
def roc_curve(model: Model, train: Sample, test: Population | Sample) -> RocCurve:
    """The ROC curve of `model` fitted to `train`. It takes one level and two classes.

    The second class is the positive one. Against a population, the curve is integrated.
    """
    model = as_model(model)
    require_sample(train)
    if len(train.classes) != 2:
        raise InputError(f"An ROC curve needs two classes, not {train.classes}.")
    if len(model.levels) != 1:
        raise InputError(f"An ROC curve is of one level, but the model has {list(model.levels)}.")
    scores = model.despite_gaps(
        lambda rows, cases: scores_on(model.fit(rows), cases), train, matching(train, test)
    )
    return replace(scores.curve(), about=model.about(train))
