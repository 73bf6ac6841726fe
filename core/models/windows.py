"""KNN's average over one input, where the K nearest are always K points in a row."""

from functools import lru_cache

import numpy as np

from core.checks import Floats, Indices

TOO_CLOSE = 1e-9  # as a share of the largest input


def window_means(x: Floats, y: Floats, queries: Floats, ks: Indices) -> Floats | None:
    """(levels, m), for rising `queries`. None if a tie in distance could decide any of them."""
    order = np.argsort(x)
    x, y = x[order], y[order]
    slack = TOO_CLOSE * max(-x[0], x[-1], -queries[0], queries[-1])
    if (x[1:] - x[:-1] <= slack).any():
        return None
    longest = int(ks.max())
    # A window gives way to the next where a query is as far from its first row as from the row
    # just past it.
    handovers = _shifted(np.append(x, np.full(longest, np.inf)), len(x))[ks]
    handovers += x - 2 * slack
    served = np.searchsorted(2 * queries, handovers)
    if (np.append(2 * queries - 4 * slack, np.nan).take(served) <= handovers).any():
        return None
    served[:, 1:] -= served[:, :-1].copy()
    # Differences of one running sum would let a huge outcome swamp all those after it.
    means = _averaging(ks.tobytes()) @ _shifted(np.append(y, np.zeros(longest - 1)), len(y)).copy()
    return np.asarray(means.repeat(served.ravel()).reshape(len(ks), len(queries)))


def _shifted(values: Floats, width: int) -> Floats:
    """A view whose row i is values[i : i + width]."""
    return np.ndarray((len(values) - width + 1, width), float, values, 0, values.strides * 2)


@lru_cache(maxsize=4)
def _averaging(ks: bytes) -> Floats:
    sizes = np.frombuffer(ks, np.intp)[:, None]
    return np.asarray((np.arange(sizes.max()) < sizes) / sizes)
