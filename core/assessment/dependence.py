"""Rows that are not independent: how to deal them into folds, and how little they prove."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from core.assessment.folds import Split, dealt, validation_split
from core.checks import Floats, Indices
from core.sample import Sample

Kind = Literal["none", "copies", "groups", "time"]


@dataclass(frozen=True, eq=False)
class Dependence:
    """What ties rows together. `values` holds each row's group, or its place in time."""

    kind: Kind
    values: NDArray[Any]
    columns: tuple[str, ...] = ()  # where the values come from; none for the rows' own order

    @classmethod
    def none(cls, rows: int) -> "Dependence":
        return cls("none", np.arange(rows))

    @property
    def most_folds(self) -> int:
        return len(np.unique(self.values))

    @property
    def arguments(self) -> dict[str, Any]:
        """For `cross_validate` and `validation_split`."""
        key = "times" if self.kind == "time" else "groups"
        return {} if self.kind == "none" else {key: self.values}

    @property
    def shared(self) -> tuple[str, ...]:
        """The columns in which a test row must differ from every training row."""
        return () if self.kind == "time" else self.columns

    def subset(self, rows: NDArray[Any]) -> "Dependence":
        return replace(self, values=self.values[rows])

    def split(self, sample: Sample, folds: int, seed: int) -> Split:
        return dealt(sample, folds, seed, bool(sample.classes), **self.arguments)

    def held_back(self, sample: Sample, share: float, seed: int) -> NDArray[np.bool_]:
        ids = validation_split(sample, share, seed, bool(sample.classes), **self.arguments)
        return ids >= 0

    def likeness(self, columns: Floats) -> Floats:
        """For each column, the correlation between rows that belong together, from 0 to 1."""
        if self.kind == "time":
            return serial_correlation(columns[np.argsort(self.values, kind="stable")])
        return within_group_correlation(columns, self._codes)

    def worth(self, predicted: Floats, observed: Floats) -> float:
        """How many independent rows would prove as much about these predictions.

        This is Moulton's factor for groups, and Bartlett's for a series.
        """
        rows = len(observed)
        if self.kind == "none":
            return rows
        alike = self.likeness(np.column_stack([predicted, observed - predicted]))
        if self.kind == "time":
            # A short stretch of a series that wanders looks calmer than the series is.
            alike = np.minimum(alike + (1 + 3 * alike) / rows, 1)
            # Predictions jump from fold to fold, which hides that they wander as their errors do.
            memory = alike[1] * alike.max()
            return float(rows * (1 - memory) / (1 + memory))
        companions = np.bincount(self._codes)[self._codes].mean() - 1
        return float(rows / (1 + companions * alike.prod()))

    @property
    def _codes(self) -> Indices:
        return np.unique(self.values, return_inverse=True)[1]


def serial_correlation(columns: Floats) -> Floats:
    """Of each column with itself, one row later. Never below 0."""
    centred = columns - columns.mean(axis=0)
    squares = (centred**2).sum(axis=0)
    return _share((centred[1:] * centred[:-1]).sum(axis=0), squares)


def within_group_correlation(columns: Floats, codes: Indices) -> Floats:
    """The intraclass correlation of each column, by analysis of variance. Never below 0."""
    rows, sizes = len(codes), np.bincount(codes)
    if not 1 < len(sizes) < rows:
        return np.zeros(columns.shape[1])
    centred = columns - columns.mean(axis=0)
    means = np.column_stack([np.bincount(codes, column) / sizes for column in centred.T])
    between = sizes @ means**2 / (len(sizes) - 1)
    within = ((centred - means[codes]) ** 2).sum(axis=0) / (rows - len(sizes))
    total = between + ((rows - sizes @ sizes / rows) / (len(sizes) - 1) - 1) * within
    return _share(between - within, total)


def _share(part: Floats, whole: Floats) -> Floats:
    return np.maximum(part, 0) / np.where(whole, whole, 1)
