"""The shape of a test error curve that runs on past the level at which a fit meets every point."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from core.checks import Floats
from core.ties import lowest

# A rise of less than this ratio, over the best on either side of it, is a bump and not a peak.
PEAK_RATIO = 1.5


class Descent(NamedTuple):
    """Places among the levels."""

    first: int  # the lowest error with fewer terms than points
    second: int  # the lowest with more
    peak: int | None  # the highest between them, if it stands out


def descent(terms: Sequence[int], errors: Floats, n: int, among: Collection[int]) -> Descent:
    """`terms` rise. Only those `among` compete, and some of them lie on each side of n."""
    places = [place for place, count in enumerate(terms) if count in among]
    sides = [at for at in places if terms[at] < n], [at for at in places if terms[at] > n]
    first, second = (side[lowest(errors[side])] for side in sides)
    peak = max((at for at in places if first <= at <= second), key=errors.__getitem__)
    stands_out = errors[peak] > PEAK_RATIO * max(errors[first], errors[second])
    return Descent(first, second, peak if stands_out else None)


def quartiles(errors: Floats) -> Floats:
    """(3, levels), from (training sets, levels). Near the peak, a mean has no finite value."""
    return np.asarray(np.quantile(errors, (0.25, 0.5, 0.75), axis=0))
