"""Observed data: inputs and one outcome."""

import copy
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.checks import Floats, InputError, finite_array, input_matrix
from core.randomness import Stream, uniforms


class Sample:
    """Inputs `x` (n, p) and outcomes `y` (n,).

    With no `classes` the task is regression. Otherwise `y` holds indices into `classes`.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, classes: Iterable[Any] = ()) -> None:
        self.x = input_matrix(x)
        if not isinstance(classes, Iterable):
            raise InputError(f"classes must list the classes’ names, not be {classes!r}.")
        self.classes = tuple(classes)
        self.y: NDArray[Any] = finite_array(y, "y")
        if self.y.shape != (len(self.x),):
            raise InputError(
                f"x has {len(self.x)} rows, so y must have shape ({len(self.x)},), "
                f"not {self.y.shape}."
            )
        if self.classes:
            self.y = _class_indices(self.y, self.classes)
        # Equal distances are ordered by this, so that they favour no end of a sorted table.
        self.tie_rank = uniforms(0, Stream.TIES, len(self.x))[:, 0]

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        return f"Sample(n={len(self)}, p={self.inputs}, classes={self.classes})"

    @property
    def inputs(self) -> int:
        return int(self.x.shape[1])

    @property
    def targets(self) -> Floats:
        """What a smoother averages: y as one column, or one indicator column for each class."""
        return np.eye(len(self.classes))[self.y] if self.classes else self.y[:, None]

    def subset(self, rows: NDArray[Any] | slice) -> "Sample":
        """The chosen rows, which keep their tie ranks."""
        part = copy.copy(self)
        try:
            part.x, part.y, part.tie_rank = self.x[rows], self.y[rows], self.tie_rank[rows]
        except IndexError as error:
            raise InputError(f"These are not rows of the sample: {error}.") from None
        if part.y.ndim != 1 or not len(part):
            raise InputError(f"A subset needs a list of one or more rows, not {rows!r:.60}.")
        return part

    def columns(self, inputs: NDArray[Any] | slice) -> "Sample":
        """Every row, with only the chosen inputs."""
        part = copy.copy(self)
        part.x = self.x[:, inputs]
        return part


def require_sample(sample: object) -> None:
    if not isinstance(sample, Sample):
        raise InputError(f"The data must be a Sample, not {type(sample).__name__}.")


def _class_indices(y: Floats, classes: tuple[Any, ...]) -> NDArray[np.intp]:
    if len(classes) < 2 or len(set(classes)) < len(classes):
        raise InputError(f"classes must be two or more different names, not {classes}.")
    stray = y[(y != np.floor(y)) | (y < 0) | (y >= len(classes))]
    if stray.size:
        raise InputError(
            f"y holds {stray[0]:g}, but with {len(classes)} classes "
            f"it may hold only the indices 0 to {len(classes) - 1}."
        )
    return y.astype(np.intp)
