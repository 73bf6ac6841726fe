"""Observed data: inputs and one outcome."""

import copy
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.checks import Floats, Indices, InputError, finite_array, input_matrix, whole_number
from core.given import Given, as_pandas
from core.language import tr, trn
from core.randomness import Stream, uniforms
from core.reporting import notify
from core.schema import Schema, holds_labels, labels_in, named_columns, places_among
from core.wording import quoted


class Sample:
    """Inputs `x` (n, p) and outcomes `y` (n,).

    Numbers with no `classes` make a regression. Otherwise `y` becomes indices into `classes`,
    which text, boolean and categorical outcomes name by themselves. A DataFrame is kept as it is
    for scikit-learn's estimators, and its gaps are NaN in `x`.
    """

    schema: Schema | None = None
    outcome = "y"
    rows: Indices | None = None  # each point's position in the table that it came from
    seed: int | None = None  # mixed into the `random_state` of whatever is fitted to it
    # What the user gave, where `x` and `y` do not say it all.
    given_x: Given | None = None
    given_y: Given | None = None
    labels: NDArray[Any] | None = None  # the value of each class there, if it is not its index
    gaps: NDArray[np.bool_] | None = None  # whether each row has one; None if none has
    from_frame: ClassVar[Callable[..., "Sample"]]  # `ucurve` supplies it, from core/tables

    def __init__(
        self, x: ArrayLike, y: ArrayLike, classes: Iterable[Any] = (), schema: Schema | None = None
    ) -> None:
        if (frame := named_columns(x)) is None:
            count = self._keep_array(x, gaps=hasattr(x, "iloc"))
        else:
            self.schema = schema or Schema.of(frame)
            count = self._keep_frame(x if hasattr(x, "columns") else frame)
            if self.schema.is_plain:  # so that a bad number is refused now
                self.x = self.schema.encoded(frame)
        if isinstance(name := getattr(y, "name", None), str) and name:
            self.outcome = name
        if not isinstance(classes, Iterable):
            raise InputError(f"classes must list the classes’ names, not be {classes!r}.")
        self.classes = tuple(classes)
        self.y: NDArray[Any] = finite_array(self._numbered(as_pandas(y)), "y")
        if self.y.shape != (count,):
            raise InputError(
                f"x has {count} rows, so y must have shape ({count},), not {self.y.shape}."
            )
        if self.classes:
            self.y = _class_indices(self.y, self.classes)
        if hasattr(y, "name") or not (self.classes or getattr(y, "dtype", float) == np.float64):
            self.keep_outcomes(y)
        # Equal distances are ordered by this, so that they favour no end of a sorted table.
        self.tie_rank = _tie_ranks(count)

    @cached_property
    def x(self) -> Floats:
        """Made when it is first wanted, since an estimator may read dates or text as they are."""
        assert self.schema
        return self.schema.encoded(self._frame())

    def keep_outcomes(self, y: Any) -> None:
        """As they were given, unless scikit-learn would not take them for this task."""
        values = np.asarray(y)
        if self.labels is None:
            usable = values.dtype.kind in "iuf" and np.array_equal(values, self.y)
        else:
            usable = values.dtype.kind in "biuf" or self.labels.dtype.kind == "U"
        if usable:
            self.given_y = Given.of(y if hasattr(y, "name") else values)

    def with_seed(self, seed: int) -> "Sample":
        """The same points as one training set of many: a random model draws afresh for each."""
        other = copy.copy(self)
        other.seed = whole_number(seed, "seed", 0)
        return other

    def named(self, schema: Schema, outcome: str, rows: Indices | None = None) -> "Sample":
        """As a table's. Its classes are text, and stand for the values that they spell."""
        other = copy.copy(self)
        other.schema, other.outcome, other.rows = schema, outcome, rows
        other.labels = _spelled(self.classes) if self.labels is None else self.labels
        if self.classes:
            other.given_y = None
        return other

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        return f"Sample(n={len(self)}, p={self.inputs}, classes={self.classes})"

    @property
    def inputs(self) -> int:
        return int(self.x.shape[1]) if "x" in vars(self) else len(self.names)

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
            part.y, part.tie_rank = self.y[rows], self.tie_rank[rows]
        except IndexError as error:
            raise InputError(f"These are not rows of the sample: {error}.") from None
        if part.y.ndim != 1 or not len(part):
            raise InputError(f"A subset needs a list of one or more rows, not {rows!r:.60}.")
        for name in ("x", "rows", "given_x", "given_y", "gaps"):
            if (whole := vars(self).get(name)) is not None:
                setattr(part, name, whole[rows])
        if part.gaps is not None and not part.gaps.any():
            part.gaps = None
        return part

    def complete(self) -> "Sample":
        """The rows with no gap. It warns of the others."""
        if self.gaps is None:
            return self
        missing = self._frame().isna().sum()
        name, most = quoted(missing.idxmax()), f"{missing.max():,}"
        if self.gaps.all():
            said = tr(
                "Every row has a missing value. Try without {name}, which has the most.", name=name
            )
            raise InputError(said)
        notify(dropped_rows(int(self.gaps.sum()), name, most))
        return self.subset(~self.gaps)

    def with_outcomes(self, y: Floats) -> "Sample":
        """The same points with other outcomes, which the caller has checked."""
        other = copy.copy(self)
        other.y, other.given_y = y, None
        return other

    def columns(self, inputs: NDArray[Any] | slice) -> "Sample":
        """Every row, with only the chosen inputs."""
        part = copy.copy(self)
        part.x, part.schema, part.given_x = self.x[:, inputs], None, None
        return part

    def at(self, x: Any) -> "Sample":
        """New points with inputs like these, and no real outcomes. Columns are matched by name."""
        other = self.at_numbers(np.empty((0, 0)))
        frame = named_columns(x) if self.schema and len(getattr(x, "shape", ())) == 2 else None
        if self.schema and frame is not None:
            own = list(self.schema.labels)
            if self.names != tuple(own) and all(feature in frame for feature in self.names):
                x = frame[list(self.names)]
            elif any(column in frame for column in own):
                self.schema.require_columns(frame)
                del other.x
                return other._unlabelled(other._keep_frame(x[own]))
            else:
                notify(
                    f"The columns {', '.join(frame.columns)} are taken by position, "
                    f"for the training set’s {', '.join(self.names)}."
                )
        count = other._keep_array(x, self.gaps is not None or hasattr(x, "iloc"), self.inputs)
        if self.schema:
            other.given_x = None
        return other._unlabelled(count)

    def at_numbers(self, x: Floats) -> "Sample":
        """`at`, for (m, p) inputs that the caller has checked."""
        other = copy.copy(self)
        other.x = x
        other.given_x = other.given_y = other.gaps = other.rows = None
        return other._unlabelled(len(x))

    def aligned(self, test: "Sample") -> "Sample":
        """A test set with its named columns, and its classes, in the order that these have."""
        other = copy.copy(test)
        if self.schema and test.schema and self.names != test.names:
            other = self.at(test.given_x.copy() if test.given_x else test._frame())
            for name in ("y", "classes", "labels", "given_y", "tie_rank", "rows"):
                setattr(other, name, getattr(test, name))
        if test.classes and test.classes != self.classes and set(test.classes) <= set(self.classes):
            places = np.array([self.classes.index(name) for name in test.classes])
            other.y, other.classes, other.labels = places[test.y], self.classes, self.labels
        return other

    def to_frame(self) -> Any:
        """The inputs and the outcome as a pandas DataFrame, with labels in place of codes."""
        frame = self._frame()
        outcomes = [self.classes[index] for index in self.y] if self.classes else self.y
        if self.given_y and self.labels is not None:
            outcomes = getattr(own := as_pandas(self.given_y.copy()), "array", own)
        frame.insert(frame.shape[1], self.outcome, outcomes, allow_duplicates=True)
        return frame

    def _frame(self) -> Any:
        if self.schema and self.given_x:
            return as_pandas(self.given_x.copy())
        schema = self.schema or Schema({f"x{place + 1}": () for place in range(self.inputs)})
        return schema.decoded(self.x)

    def _keep_frame(self, frame: Any) -> int:
        self.given_x = Given.of(frame)
        gaps = as_pandas(frame).isna().to_numpy().any(axis=1)
        self.gaps = gaps if gaps.any() else None
        return len(frame)

    def _keep_array(self, x: Any, gaps: bool, inputs: int | None = None) -> int:
        self.x = input_matrix(x, inputs=inputs, gaps=True)
        if np.isnan(self.x).any():
            self.gaps = np.asarray(np.isnan(self.x).any(axis=1))
            if not gaps:
                place = np.argwhere(np.isnan(self.x.reshape(np.shape(x))))[0].tolist()
                said = tr("x{place} is nan. To keep rows with gaps, give a DataFrame.", place=place)
                raise InputError(said)
        if hasattr(x, "columns") and not any(isinstance(name, str) for name in x.columns):
            self.given_x = Given.of(x)
        elif (array := np.asarray(x)).dtype != np.float64 and array.dtype.kind in "biuf":
            self.given_x = Given.of(array.reshape(self.x.shape))
        return len(self.x)

    def _unlabelled(self, count: int) -> "Sample":
        self.y, self.tie_rank = np.zeros(count, self.y.dtype), np.zeros(count)
        return self

    def _numbered(self, y: Any) -> Any:
        """Labels as indices into the classes, which are found if none are given."""
        if (isinstance(y, np.ndarray) and y.dtype.kind in "fi") or not holds_labels(y):
            return y
        found, classes = labels_in(y, "y"), self.classes
        if not classes and len(found) == 1:
            raise InputError(f"y has only one class, {found[0]!r}. Name them all with classes=[…].")
        is_text = any(isinstance(label, str) for label in found)
        if classes and not set(found) <= set(classes) and not is_text:
            return y  # True and False, or a categorical's numbers, are indices already
        self.classes = classes or found
        self.labels = class_labels(self.classes)
        return places_among(y, self.classes, "y")


def require_sample(sample: object) -> None:
    if not isinstance(sample, Sample):
        advice = " Write Sample.from_frame(frame, outcome)." if hasattr(sample, "columns") else ""
        raise InputError(f"The data must be a Sample, not {type(sample).__name__}.{advice}")


def dropped_rows(count: int, name: str, most: str) -> str:
    return trn(
        "Dropped {count} row with a missing value. {name} has the most gaps ({most}).",
        "Dropped {count} rows with a missing value. {name} has the most gaps ({most}).",
        count,
        name=name,
        most=most,
    )


def class_labels(values: Iterable[Any]) -> NDArray[Any] | None:
    """As scikit-learn takes them: all text, or all whole numbers. Others go by their indices."""
    listed = list(values)
    if all(isinstance(value, str) for value in listed):
        return np.array(listed)
    if all(np.isscalar(value) for value in listed):
        labels = np.array(listed)
        if labels.dtype.kind in "biu" or (labels.dtype.kind == "f" and not (labels % 1).any()):
            return labels
    return None


def _spelled(classes: tuple[Any, ...]) -> NDArray[Any] | None:
    if not classes:
        return None
    try:
        numbers = [float(name) for name in classes]
    except ValueError:
        return class_labels(classes)
    plain = [f"{number:.0f}" for number in numbers] == list(classes) and np.isfinite(numbers).all()
    return np.array(list(map(int, classes))) if plain else None


@lru_cache(maxsize=4)
def _tie_ranks(n: int) -> Floats:
    ranks = uniforms(0, Stream.TIES, n)[:, 0]
    ranks.flags.writeable = False
    return ranks


def _class_indices(y: Floats, classes: tuple[Any, ...]) -> NDArray[np.intp]:
    if len(classes) < 2 or len(set(classes)) < len(classes):
        raise InputError(f"classes must be two or more different names, not {classes}.")
    stray = y[(y != np.floor(y)) | (y < 0) | (y >= len(classes))]
    if stray.size:
        raise InputError(
            tr(
                "y holds {value:g}, but with {count} classes it may hold only the indices 0 to "
                "{last}. If its numbers are the classes themselves, give pandas.Categorical(y).",
                value=stray[0],
                count=len(classes),
                last=len(classes) - 1,
            )
        )
    return y.astype(np.intp)
