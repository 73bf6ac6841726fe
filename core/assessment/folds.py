"""Ways to split a sample. Each gives a fold id for every row; -1 means that it always trains."""

import numpy as np
from numpy.typing import ArrayLike

from core.checks import Indices, InputError, finite_array, real_number, whole_number
from core.randomness import Stream, permutation
from core.sample import Sample, require_sample


def random_folds(sample: Sample, count: int, seed: int = 0, stratify: bool = False) -> Indices:
    """`count` folds whose sizes differ by at most one. With n folds, fold i is row i."""
    count = whole_number(count, "folds", 2)
    if count > len(sample):
        raise InputError(f"{count} folds need {count} rows, but the sample has {len(sample)}.")
    order = _shuffled(sample, seed, stratify)
    fold_ids = np.arange(len(sample))
    if count < len(sample):
        fold_ids[order] = np.arange(len(sample)) % count
    return fold_ids


def validation_split(
    sample: Sample, share: float, seed: int = 0, stratify: bool = False
) -> Indices:
    """One fold that holds `share` of the rows, leaving at least one row on each side."""
    require_sample(sample)
    n, share = len(sample), real_number(share, "share")
    if n < 2 or not 0 < share < 1:
        raise InputError(f"A share of {share} cannot be held out of {n} row(s).")
    size = min(max(round(share * n), 1), n - 1)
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


def _shuffled(sample: Sample, seed: int, stratify: bool) -> Indices:
    order = permutation(seed, Stream.FOLDS, len(sample))
    if not stratify:
        return order
    if not sample.classes:
        raise InputError("Only a sample with classes can be stratified; this has classes=().")
    return order[np.argsort(sample.y[order], kind="stable")]
