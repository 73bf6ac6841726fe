"""Whether a classifier's scores can be read as probabilities, judged against the true ones."""

from typing import Literal, NamedTuple

import numpy as np

from core.checks import Floats, Indices

BINS = 10
FEWEST_IN_A_BIN = 10
# A gap, in standard deviations of the class: 0.03 for even classes, and less for a rare one.
TRUSTWORTHY = 0.06
PLAIN_GAP = 0.04  # a band with less cannot be seen to leave the diagonal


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
        """The band whose score lies farthest from its share."""
        return int(np.abs(self.score - self.share).argmax())

    @property
    def fault(self) -> Literal["", "slight", "wrong class", "too sure", "too timid"]:
        """That of the worst band, unless the scores are trustworthy."""
        score, share = self.score[self.worst], self.share[self.worst]
        if self.trustworthy:
            return ""
        if abs(score - share) < PLAIN_GAP:
            return "slight"
        if (round(score, 2) - 0.5) * (round(share, 2) - 0.5) < 0:
            return "wrong class"
        return "too sure" if abs(score - 0.5) > abs(share - 0.5) else "too timid"


def calibration(scores: Floats, truth: Floats) -> Calibration:
    """`truth` is each case's true probability of the class that it is scored for."""
    bins = np.clip(np.floor(scores * BINS + 1e-9), 0, BINS - 1).astype(np.intp)
    cases, score, share = (np.bincount(bins, each, BINS) for each in (None, scores, truth))
    full = cases >= FEWEST_IN_A_BIN
    miss = float(np.abs(scores - truth).mean())
    return Calibration(score[full] / cases[full], share[full] / cases[full], cases[full], miss)
