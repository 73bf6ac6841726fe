"""Whether a classifier's scores can be read as probabilities, judged against the true ones."""

from typing import NamedTuple

import numpy as np

from core.checks import Floats, Indices

BINS = 10
FEWEST_IN_A_BIN = 10
# A gap, in standard deviations of the class: 0.03 for even classes, and less for a rare one.
TRUSTWORTHY = 0.06


class Calibration(NamedTuple):
    """For each band of scores that holds enough cases: their mean score, and their true share."""

    score: Floats
    share: Floats
    cases: Indices
    miss: float  # the mean distance between a case's score and its true probability

    @property
    def gap(self) -> float:
        """How far a band's score lies from its share, on average over the cases."""
        return float(np.abs(self.score - self.share) @ self.cases / self.cases.sum())

    @property
    def trustworthy(self) -> bool:
        """Whether the scores can be taken at their word."""
        overall = self.share @ self.cases / self.cases.sum()
        return bool(self.gap < TRUSTWORTHY * np.sqrt(overall * (1 - overall)))

    @property
    def worst(self) -> int:
        """The band that adds most to the gap."""
        return int((np.abs(self.score - self.share) * self.cases).argmax())


def calibration(scores: Floats, truth: Floats) -> Calibration:
    """`truth` is each case's true probability of the class that it is scored for."""
    bins = np.clip(np.floor(scores * BINS + 1e-9), 0, BINS - 1).astype(np.intp)
    cases, score, share = (np.bincount(bins, each, BINS) for each in (None, scores, truth))
    full = cases >= FEWEST_IN_A_BIN
    miss = float(np.abs(scores - truth).mean())
    return Calibration(score[full] / cases[full], share[full] / cases[full], cases[full], miss)
