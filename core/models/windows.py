"""KNN's average over one input, where the K nearest are always K points in a row."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.checks import LARGEST, Floats, Indices
from core.sample import Sample

TOO_CLOSE = 1e-9  # as a share of the largest input


def window_means(sets: Sequence[Sample], queries: Floats, ks: Indices) -> Iterator[Floats | None]:
    """(levels, m) for each set of one size, at rising `queries`.

    None if a tie in distance could decide any of a set's.
    """
    x, y = np.array([it.x[:, 0] for it in sets]), np.array([it.y for it in sets])
    order = np.arange(len(sets))[:, None], x.argsort()
    x, y = x[order], y[order]
    slack = TOO_CLOSE * max(np.abs(x).max(), -queries[0], queries[-1])
    longest = int(ks.max())
    # A window gives way to the next where a query is as far from its first row as from the row
    # just past it.
    handovers = _shifted(x, longest, np.inf).take(ks, axis=1)
    handovers += (x - 2 * slack)[:, None]
    served, tied = _queries_before(handovers, 2 * queries, 4 * slack)
    tied[(x[:, 1:] - x[:, :-1] <= slack).any(axis=1)] = True
    counts = np.empty_like(served)
    np.subtract(served.ravel()[1:], served.ravel()[:-1], out=counts.ravel()[1:])
    counts[..., 0] = served[..., 0]
    # Differences of one running sum would let a huge outcome swamp all those after it.
    means = _averaging(ks.tobytes()) @ _shifted(y, longest - 1, 0).copy()
    for own, repeats, unsure in zip(means, counts, tied, strict=True):
        yield None if unsure else own.repeat(repeats.ravel()).reshape(len(ks), len(queries))


def _queries_before(
    values: Floats, queries: Floats, slack: float
) -> tuple[Indices, NDArray[np.bool_]]:
    """`searchsorted`, and for each set whether a query lies up to `slack` above one of its values.

    A table over narrow bins answers for every value whose bin has no query near it.
    """
    count = values.size // 2 + 1
    width = max((queries[-1] - queries[0]) / count, 2 * slack, 1 / LARGEST)

    def bins(at: Floats) -> Indices:
        places = at - (queries[0] - 2 * width)
        places *= 1 / width
        return np.asarray(places.clip(0.0, count + 4.0, out=places), np.intp)

    own = bins(queries)
    table = np.bincount(own, minlength=count + 5).cumsum()
    table[own] = table[bins(queries - slack)] = -1
    found = table.take(bins(values))
    near = np.flatnonzero(found < 0)
    found.ravel()[near] = places = queries.searchsorted(close := values.take(near))
    tied = np.zeros(len(values), bool)
    tied[near[np.append(queries - slack, np.nan)[places] <= close] // values[0].size] = True
    return found, tied


def _shifted(rows: Floats, most: int, padding: float) -> Floats:
    """A (sets, most + 1, n) view: each row, moved left by 0 to `most` places."""
    padded = np.hstack([rows, np.full((len(rows), most), padding)])
    shape = len(rows), most + 1, rows.shape[1]
    return np.ndarray(shape, float, padded, 0, (*padded.strides, padded.itemsize))


@lru_cache(maxsize=4)
def _averaging(ks: bytes) -> Floats:
    sizes = np.frombuffer(ks, np.intp)[:, None]
    return np.asarray((np.arange(sizes.max()) < sizes) / sizes)
