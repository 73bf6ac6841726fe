"""Observed data: inputs and one outcome."""

import copy
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.checks import Floats, Indices, InputError, finite_array, input_matrix, whole_number
from core.randomness import Stream, uniforms
from core.reporting import notify
from core.schema import Schema, holds_labels, labels_in, named_columns, places_among


class Sample:
    """Inputs `x` (n, p) and outcomes `y` (n,).

    Numbers with no `classes` make a regression. Otherwise `y` becomes indices into `classes`,
    which text, boolean and categorical outcomes name by themselves. A DataFrame's names are kept.
    """

    schema: Schema | None = None
    outcome = "y"
    rows: Indices | None = None  # each point's position in the table that it came from
    seed: int | None = None  # mixed into the `random_state` of whatever is fitted to it
    from_frame: ClassVar[Callable[..., "Sample"]]  # `ucurve` supplies it, from core/tables

    def __init__(self, x: ArrayLike, y: ArrayLike, classes: Iterable[Any] = ()) -> None:
        if (frame := named_columns(x)) is not None:
            self.schema = Schema.of(frame)
            x = self.schema.encoded(frame)
        self.x = input_matrix(x)
        if isinstance(name := getattr(y, "name", None), str):
            self.outcome = name
        if not isinstance(classes, Iterable):
            raise InputError(f"classes must list the classes’ names, not be {classes!r}.")
        self.classes = tuple(classes)
        if not isinstance(y, np.ndarray) or y.dtype.kind not in "fi":
            y, self.classes = _numbered(y, self.classes)
        self.y: NDArray[Any] = finite_array(y, "y")
        if self.y.shape != (len(self.x),):
            raise InputError(
                f"x has {len(self.x)} rows, so y must have shape ({len(self.x)},), "
                f"not {self.y.shape}."
            )
        if self.classes:
            self.y = _class_indices(self.y, self.classes)
        # Equal distances are ordered by this, so that they favour no end of a sorted table.
        self.tie_rank = _tie_ranks(len(self.x))

    def with_seed(self, seed: int) -> "Sample":
        """The same points as one training set of many: a random model draws afresh for each."""
        other = copy.copy(self)
        other.seed = whole_number(seed, "seed", 0)
        return other

    def named(self, schema: Schema, outcome: str, rows: Indices | None = None) -> "Sample":
        other = copy.copy(self)
        other.schema, other.outcome, other.rows = schema, outcome, rows
        return other

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        return f"Sample(n={len(self)}, p={self.inputs}, classes={self.classes})"

    @property
    def inputs(self) -> int:
        return int(self.x.shape[1])

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each column of `x`, or none."""
        return self.schema.features if self.schema else ()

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
        part.rows = None if self.rows is None else self.rows[rows]
        return part

    def with_outcomes(self, y: Floats) -> "Sample":
        """The same points with other outcomes, which the caller has checked."""
        other = copy.copy(self)
        other.y = y
        return other

    def columns(self, inputs: NDArray[Any] | slice) -> "Sample":
        """Every row, with only the chosen inputs."""
        part = copy.copy(self)
        part.x, part.schema = self.x[:, inputs], None
        return part

    def points(self, x: ArrayLike, name: str = "x") -> Floats:
        """New points as (m, p) inputs like these. Named columns are matched by name."""
        frame = named_columns(x) if self.schema and getattr(x, "ndim", 0) == 2 else None
        if self.schema and frame is not None:
            if all(feature in frame for feature in self.names):
                x = frame[list(self.names)]
            elif any(column in frame for column in self.schema.labels):
                x = self.schema.encoded(frame)
            else:
                notify(
                    f"The columns {', '.join(frame.columns)} are taken by position, "
                    f"for the training set’s {', '.join(self.names)}."
                )
        return input_matrix(x, name, self.inputs)

    def aligned(self, test: "Sample") -> "Sample":
        """A test set with its named columns, and its classes, in the order that these have."""
        other = copy.copy(test)
        if self.schema and test.schema and self.names != test.names:
            other.x, other.schema = self.points(test.schema.decoded(test.x)), self.schema
        if test.classes and test.classes != self.classes and set(test.classes) <= set(self.classes):
            places = np.array([self.classes.index(name) for name in test.classes])
            other.y, other.classes = places[test.y], self.classes
        return other

    def to_frame(self) -> Any:
        """The inputs and the outcome as a pandas DataFrame, with labels in place of codes."""
        schema = self.schema or Schema({f"x{place + 1}": () for place in range(self.inputs)})
        frame = schema.decoded(self.x)
        outcomes = [self.classes[index] for index in self.y] if self.classes else self.y
        frame.insert(frame.shape[1], self.outcome, outcomes, allow_duplicates=True)
        return frame


def require_sample(sample: object) -> None:
    if not isinstance(sample, Sample):
        advice = " Write Sample.from_frame(frame, outcome)." * hasattr(sample, "iloc")
        raise InputError(f"The data must be a Sample, not {type(sample).__name__}.{advice}")


@lru_cache(maxsize=4)
def _tie_ranks(n: int) -> Floats:
    ranks = uniforms(0, Stream.TIES, n)[:, 0]
    ranks.flags.writeable = False
    return ranks


def _numbered(y: Any, classes: tuple[Any, ...]) -> tuple[Any, tuple[Any, ...]]:
    """Labels as indices into the classes, which are found if none are given."""
    if not holds_labels(y):
        return y, classes
    found = labels_in(y, "y")
    if not classes and len(found) == 1:
        raise InputError(f"y has only one class, {found[0]!r}. Name them all with classes=[…].")
    if classes and not set(found) <= set(classes) and not any(isinstance(v, str) for v in found):
        return y, classes  # True and False, or a categorical's numbers, are indices already
    return places_among(y, classes or found, "y"), classes or found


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
