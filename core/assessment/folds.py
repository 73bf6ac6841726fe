"""Ways to split a sample. Each gives a fold id for every row; -1 means that it always trains."""

import heapq
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.checks import Indices, InputError, finite_array, real_number, whole_number
from core.language import tr
from core.randomness import Stream, permutation
from core.sample import Sample, require_sample


@dataclass(frozen=True, eq=False)
class Split:
    """Fold ids, and what each is predicted from: the rest, or if `forward` only lower ids."""

    ids: Indices
    forward: bool = False
    # Each fold's training and test rows, from a splitter whose folds ids cannot describe.
    pairs: tuple[tuple[Indices, Indices], ...] = ()

    @property
    def count(self) -> int:
        return len(self.pairs) or int(self.ids.max()) + 1

    @property
    def overlaps(self) -> bool:
        """Whether some row is tested twice."""
        return sum(len(test) for _, test in self.pairs) > int(self.tested.sum())

    def rows(self, fold: int) -> tuple[Indices, Indices]:
        """Those that train, and those that are tested."""
        if self.pairs:
            return self.pairs[fold]
        held = self.ids == fold
        return np.flatnonzero(self.ids < fold if self.forward else ~held), np.flatnonzero(held)

    @property
    def tested(self) -> NDArray[np.bool_]:
        return self.ids >= 0

    @property
    def tightest(self) -> Indices:
        """Fold ids whose smallest training set is this split's, to ask what a model supports."""
        return np.minimum(self.ids, 0) if self.forward else self.ids

    def part(self, folds: range) -> tuple[NDArray[np.bool_], "Split"]:
        """The rows that testing only these folds needs, and the split of those rows."""
        rows = self.ids < (folds.stop if self.forward else self.count)
        ids = self.ids[rows]
        within = (ids >= folds.start) & (ids < folds.stop)
        return rows, Split(np.where(within, ids - folds.start, -1), self.forward)


def dealt(
    sample: Sample,
    count: int,
    seed: int = 0,
    stratify: bool = False,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
) -> Split:
    """`count` folds: at random, by whole `groups`, or forward through `times`."""
    _refuse_both(groups, times)
    if times is not None:
        return Split(forward_folds(sample, count, times), forward=True)
    if groups is not None:
        return Split(grouped_folds(sample, count, groups, seed, stratify))
    return Split(random_folds(sample, count, seed, stratify))


def random_folds(sample: Sample, count: int, seed: int = 0, stratify: bool = False) -> Indices:
    """`count` folds whose sizes differ by at most one. With n folds, fold i is row i."""
    count = whole_number(count, "folds", 2)
    if count > len(sample):
        raise InputError(
            tr(
                "{count} folds need {count} rows, but the sample has {rows}.",
                count=count,
                rows=len(sample),
            )
        )
    order = _shuffled(sample, seed, stratify)
    fold_ids = np.arange(len(sample))
    if count < len(sample):
        fold_ids[order] = np.arange(len(sample)) % count
    return fold_ids


def grouped_folds(
    sample: Sample, count: int, groups: ArrayLike, seed: int = 0, stratify: bool = False
) -> Indices:
    """`count` folds of about equal size, with all the rows of a group in one."""
    count, codes = whole_number(count, "folds", 2), group_codes(sample, groups)
    sizes = np.bincount(codes)
    if count > len(sizes):
        raise InputError(
            tr(
                "{count} folds need {count} groups, but there are {groups}.",
                count=count,
                groups=len(sizes),
            )
        )
    order = _shuffled(_first_of_each(sample, codes), seed, stratify)
    # The largest groups go first, each to the emptiest fold, so that small ones even things out.
    loads, fold_of_group = [(0, fold) for fold in range(count)], np.empty(len(sizes), np.intp)
    for group in order[np.argsort(-sizes[order], kind="stable")]:
        load, fold_of_group[group] = loads[0]
        heapq.heapreplace(loads, (load + sizes[group], loads[0][1]))
    return fold_of_group[codes]


def forward_folds(sample: Sample, count: int, times: ArrayLike) -> Indices:
    """The earlier half always trains, and the rest is cut into up to `count` spans of time.

    Rows of one time stay together, which can leave fewer spans.
    """
    count = whole_number(count, "folds", 1)
    starts = time_ranks(sample, times)
    first = _first_start_from(starts, len(sample) // 2)
    spans = (starts - first) * count // (len(sample) - first)
    return np.unique(np.maximum(spans, -1), return_inverse=True)[1] - 1


def group_codes(sample: Sample, groups: ArrayLike) -> Indices:
    """A number for each row's group, from 0 in the order in which groups first appear."""
    labels = _one_for_each_row(sample, groups, "groups").tolist()
    numbers: dict[object, int] = {}
    try:
        codes = [numbers.setdefault(label, len(numbers)) for label in labels]
        if any(label is None or label != label for label in numbers):
            raise TypeError
    except TypeError:
        raise InputError("Every row needs a label in groups, and none may be missing.") from None
    return np.array(codes, dtype=np.intp)


def time_ranks(sample: Sample, times: ArrayLike) -> Indices:
    """For each row, how many rows are earlier."""
    given = _one_for_each_row(sample, times, "times")
    if given.dtype.kind in "mM" and not np.isnat(given).any():
        given = given.astype(np.int64)
    moments = finite_array(given, "times")
    return np.searchsorted(np.sort(moments), moments)


def validation_split(
    sample: Sample,
    share: float,
    seed: int = 0,
    stratify: bool = False,
    *,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
) -> Indices:
    """One fold that holds `share` of the rows, leaving at least one row on each side.

    With `groups` it holds that share of the groups, whole. With `times` it holds the latest rows.
    """
    require_sample(sample)
    _refuse_both(groups, times)
    if groups is not None:
        codes = group_codes(sample, groups)
        if not codes.any():
            raise InputError(tr("All the rows are of one group, so none can be held out."))
        return validation_split(_first_of_each(sample, codes), share, seed, stratify)[codes]
    n, share = len(sample), real_number(share, "share")
    if n < 2 or not 0 < share < 1:
        raise InputError(f"A share of {share} cannot be held out of {n} row(s).")
    size = min(max(round(share * n), 1), n - 1)
    if times is not None:
        starts = time_ranks(sample, times)
        return np.where(starts >= _first_start_from(starts, n - size), 0, -1)
    order = _shuffled(sample, seed, stratify)
    # Even steps through rows sorted by class take each class in proportion.
    taken = ((np.arange(size) + 0.5) * n / size).astype(int) if stratify else np.arange(size)
    fold_ids = np.full(n, -1)
    fold_ids[order[taken]] = 0
    return fold_ids


def given_folds(sample: Sample, ids: ArrayLike) -> Indices:
    """A caller's fold ids, checked, and renumbered from 0 in their own order."""
    given = finite_array(ids, "folds")
    if given.shape != (len(sample),):
        raise InputError(
            f"folds must be a count or one id for each of {len(sample)} rows, "
            f"but its shape is {given.shape}."
        )
    stray = given[(given != np.floor(given)) | (given < -1)]
    if stray.size:
        raise InputError(f"A fold id must be a whole number from -1 up, not {stray[0]:g}.")
    names, fold_ids = np.unique(given, return_inverse=True)
    if len(names) == 1:
        missing = "test on" if names[0] < 0 else "train on"
        raise InputError(
            f"All {len(sample)} rows have fold id {names[0]:g}, which leaves none to {missing}."
        )
    return fold_ids - int(names[0] < 0)


def _refuse_both(groups: ArrayLike | None, times: ArrayLike | None) -> None:
    if groups is not None and times is not None:
        raise InputError("Give groups or times, not both.")


def _first_of_each(sample: Sample, codes: Indices) -> Sample:
    return sample.subset(np.unique(codes, return_index=True)[1])


def _first_start_from(starts: Indices, rank: int) -> int:
    """Where the first time at or after this rank begins, or else the last time."""
    if not starts.any():
        raise InputError(tr("All the rows have the same time, so none is later than another."))
    return int(starts[starts >= min(rank, starts.max())].min())


def _one_for_each_row(sample: Sample, values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must be a flat list, with one value for each row.") from None
    if array.shape != (len(sample),):
        raise InputError(
            f"{name} must have one value for each of {len(sample)} rows, "
            f"but its shape is {array.shape}."
        )
    return array


def _shuffled(sample: Sample, seed: int, stratify: bool) -> Indices:
    order = permutation(seed, Stream.FOLDS, len(sample))
    if not stratify:
        return order
    if not sample.classes:
        raise InputError("Only a sample with classes can be stratified; this has classes=().")
    return order[np.argsort(sample.y[order], kind="stable")]
