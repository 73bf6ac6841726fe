"""Values such as 999, which lie so far from the rest that they may stand for "missing"."""

import re
from typing import NamedTuple

import numpy as np

from core.checks import Floats, Indices

# As codebooks write them: 9, 98, 997, 888, 999.9.
_LIKE_A_CODE = re.compile(r"-?(9*[789]|88+|77+|9+\.9+)")
_MOST_CODES = 4  # at each end of a column


class Code(NamedTuple):
    """A value that may stand for "missing"."""

    column: str
    value: float
    rows: int


def missing_codes(name: str, values: Floats) -> list[Code]:
    """Values at either end of a column that stand apart from the rest, however many they are."""
    levels, counts = np.unique(values, return_counts=True)
    # Codes at one end would stretch the rest for those at the other, so both ends go at once.
    ends = [(low, high) for low in range(_MOST_CODES + 1) for high in range(_MOST_CODES + 1)]
    for low, high in sorted(ends, key=sum, reverse=True):
        stop = len(levels) - high
        places = [*range(low), *range(stop, len(levels))]
        if stop - low >= max(2, len(places)) and all(
            _stands_apart(levels[at], counts[at], levels[low:stop], counts[low:stop])
            for at in places
        ):
            return [Code(name, float(levels[at]), int(counts[at])) for at in places]
    return []


def _stands_apart(value: float, count: int, rest: Floats, counts: Indices) -> bool:
    gap, spread = max(rest[0] - value, value - rest[-1]), rest[-1] - rest[0]
    like_a_code = bool(_LIKE_A_CODE.fullmatch(f"{value:.10g}"))
    if not like_a_code and (count < 2 or value % 1):
        return False
    if value < 0 <= rest[0] and gap > 3 * spread / (len(rest) - 1):
        # Among amounts that cannot be negative, even a near one is out of place.
        return bool(gap > spread or like_a_code or count > np.median(counts))
    if like_a_code:
        return bool(gap > spread or (gap == spread and len(rest) >= 5))
    # Otherwise it could be the top dose of an experiment, unless it is a spike among measurements.
    return bool(
        gap > (3 if value else 1) * spread and len(rest) >= 6 and count >= 3 * np.median(counts)
    )
