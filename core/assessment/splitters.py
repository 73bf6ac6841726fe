"""A caller's `folds` as a Split: a count, an id for each row, or scikit-learn's splitters."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.assessment.folds import Split, dealt, given_folds
from core.checks import Indices, InputError
from core.language import tr
from core.models.wiring import outcomes_of
from core.sample import Sample


class Folding:
    """How to split `sample`, or its complete rows for a model that takes no gaps."""

    def __init__(
        self, sample: Sample, folds: Any, seed: int, stratify: bool, groups: Any, times: Any
    ) -> None:
        if isinstance(folds, type):
            said = tr(
                "Make the splitter first: write {name}(…), with brackets.", name=folds.__name__
            )
            raise InputError(said)
        self._sample, self._seed, self._stratify = sample, seed, stratify
        self._folds = list(folds) if isinstance(folds, Iterator) else folds
        self._folds = getattr(self._folds, "test_fold", self._folds)  # a PredefinedSplit's ids
        self._groups, self._times = groups, times

    def kept(self, usable: Sample) -> NDArray[np.bool_]:
        gaps = self._sample.gaps
        return np.ones(len(usable), bool) if gaps is None or usable is self._sample else ~gaps

    def split(self, usable: Sample) -> Split:
        folds, kept = self._folds, self.kept(usable)
        groups, times = _of_kept(self._groups, kept), _of_kept(self._times, kept)
        if np.isscalar(folds):
            count: Any = len(usable) if folds == len(kept) else folds
            return dealt(usable, count, self._seed, self._stratify, groups, times)
        if hasattr(folds, "split") and times is None:
            return _split_of(len(usable), _pairs_from(folds, usable, groups))
        if groups is not None or times is not None:
            raise InputError(
                tr("With groups or times, folds must be a count. A splitter may take groups too.")
            )
        if not _are_pairs(folds):
            return Split(given_folds(usable, _of_kept(folds, kept)))
        places = np.where(kept, kept.cumsum() - 1, -1)
        try:
            pairs = [(places[np.asarray(train)], places[np.asarray(test)]) for train, test in folds]
        except (IndexError, ValueError) as error:
            said = tr("folds must pair training rows with test rows: {cause}.", cause=error)
            raise InputError(said) from None
        return _split_of(len(usable), ((a[a >= 0], b[b >= 0]) for a, b in pairs))


def _of_kept(values: Any, kept: NDArray[np.bool_]) -> Any:
    if kept.all() or not hasattr(values, "__len__") or len(values) != len(kept):
        return values
    return np.asarray(values)[kept]


def _are_pairs(folds: Any) -> bool:
    first = folds[0] if isinstance(folds, list | tuple) and folds else None
    return isinstance(first, list | tuple) and len(first) == 2 and not np.isscalar(first[0])


def _pairs_from(splitter: Any, sample: Sample, groups: Any) -> Iterator[tuple[Indices, Indices]]:
    x = sample.given_x.copy() if sample.given_x else sample.x
    try:
        yield from splitter.split(x, outcomes_of(sample), groups)
    except (TypeError, ValueError) as error:
        name, cause = type(splitter).__name__, " ".join(str(error).split())
        said = tr("{name} could not split the sample: {cause}", name=name, cause=cause)
        raise InputError(said) from error


def _split_of(n: int, pairs: Iterable[tuple[Indices, Indices]]) -> Split:
    """Plain ids where they say it all, so that a model's shortcuts apply."""
    ids, every = np.full(n, -1), np.arange(n)
    tests: list[Indices] = []
    trains: dict[int, Indices] = {}  # where they are not simply the other rows, in order
    for fold, (train, test) in enumerate(pairs):
        train, test = every[train], every[test]
        if not len(train) or not len(test):
            said = tr("Fold {fold} has no rows to train on, or none to test.", fold=fold + 1)
            raise InputError(said)
        if (ids[test] >= 0).any() or not np.array_equal(train, np.delete(every, test)):
            trains[fold] = train
        ids[test] = fold
        tests.append(test)
    if not tests:
        raise InputError(tr("The splitter gives no folds."))
    if not trains:
        return Split(ids)
    rows = [(trains.get(fold, np.delete(every, test)), test) for fold, test in enumerate(tests)]
    return Split(ids, pairs=tuple(rows))
