"""The named columns that a sample's inputs came from. pandas loads only to give a frame back."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.checks import Floats, InputError, finite_array
from core.given import as_pandas
from core.language import tr
from core.wording import quoted

FREE_TEXT = 50  # labels in a column
MOST_INDICATORS = 100_000_000  # rows times inputs, where there is free text


@dataclass(frozen=True)
class Schema:
    """A numeric column is one input. A column of labels is a 0/1 input for each of its labels."""

    labels: Mapping[str, tuple[Any, ...]]  # by column; none for a numeric one
    # A DataFrame's own types, since a Pipeline may select by type.
    dtypes: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: Any, labelled: Container[str] | None = None) -> "Schema":
        if labelled is None:
            labelled = [name for name in frame if holds_labels(frame[name])]
        labels = {n: labels_in(frame[n].dropna(), n) if n in labelled else () for n in frame}
        return cls(labels, dict(frame.dtypes))

    @cached_property
    def features(self) -> tuple[str, ...]:
        """A name for each input, such as "island = Dream"."""
        return tuple(
            feature
            for name, labels in self.labels.items()
            for feature in [f"{name} = {label}" for label in coded(labels)] or [name]
        )

    @property
    def spans(self) -> dict[str, slice]:
        """Each column's inputs."""
        ends = [0, *accumulate(len(coded(labels)) or 1 for labels in self.labels.values())]
        return {name: slice(*span) for name, span in zip(self.labels, pairwise(ends), strict=True)}

    @property
    def is_plain(self) -> bool:
        """Whether it has neither dates nor free text, which only an estimator can read."""
        dated = any(dtype.kind in "mM" for dtype in self.dtypes.values())
        return not dated and all(len(labels) <= FREE_TEXT for labels in self.labels.values())

    def require_columns(self, frame: Any) -> None:
        if absent := [name for name in self.labels if name not in frame]:
            raise InputError(
                f"There is no column {quoted(absent[0])}. The training set has "
                f"{', '.join(map(quoted, self.labels))}, and columns are matched by name."
            )

    def encoded(self, frame: Any) -> Floats:
        """The inputs, from a frame that holds these columns in any order. A gap is NaN."""
        self.require_columns(frame)
        if not self.is_plain and len(frame) * len(self.features) > MOST_INDICATORS:
            name = max(self.labels, key=lambda name: len(self.labels[name]))
            raise InputError(
                tr(
                    "{name} has {count} different labels, too many for each to be an input. "
                    "Leave it out, or encode it in a Pipeline.",
                    name=quoted(name),
                    count=f"{len(self.labels[name]):,}",
                )
            )
        x = np.empty((len(frame), len(self.features)))
        for name, span in self.spans.items():
            values, labels = frame[name], self.labels[name]
            if (gaps := values.isna().to_numpy()).any():
                values = np.array(values, dtype=object)
                values[gaps] = labels[0] if labels else 0
            if labels:
                with_input = np.arange(len(labels))[-len(coded(labels)) :]
                x[:, span] = places_among(values, labels, name)[:, None] == with_input
            else:
                x[:, span] = finite_array(values, name)[:, None]
            x[gaps, span] = np.nan
        return x

    def decoded(self, x: Floats) -> Any:
        """The DataFrame that gives `x`. A point between two labels gets the nearer."""
        import pandas as pd

        columns: dict[str, Any] = {}
        for name, span in self.spans.items():
            part, labels, dtype = x[:, span], self.labels[name], self.dtypes.get(name)
            if labels:
                places = part[:, 0] > 0.5 if len(labels) == 2 else part.argmax(axis=1)
                places = np.where(np.isnan(part[:, 0]), -1, places)
                columns[name] = pd.Series(labels, dtype=dtype).array.take(places, allow_fill=True)
            else:
                kind = getattr(dtype, "kind", "O")
                holds_them = kind == "f" or (kind in "iu" and not (part % 1).any())
                columns[name] = pd.Series(part[:, 0], dtype=dtype if holds_them else float)
        return pd.DataFrame(columns)


def coded(labels: tuple[Any, ...]) -> tuple[Any, ...]:
    """The labels that get a 0/1 input."""
    # Omitting one of three labels would put it nearer to the others than they are to each other.
    return labels[1:] if len(labels) == 2 else labels


def named_columns(x: Any) -> Any:
    """`x` as a DataFrame whose columns all have text for names, as scikit-learn wants; or None."""
    if hasattr(x := as_pandas(x), "iloc") and x.ndim == 1:
        x = x.to_frame()
    if not hasattr(x, "iloc") or not x.size or not all(isinstance(name, str) for name in x):
        return None
    if not x.columns.is_unique:
        repeated = x.columns[x.columns.duplicated()][0]
        raise InputError(f"Two columns are named {quoted(repeated)}. Rename one.")
    return x


def holds_labels(values: Any) -> bool:
    """Whether they are categorical, true and false, or text that does not spell numbers."""
    if _categories(values) is not None:
        return True
    try:
        array = np.asarray(values)
    except ValueError:  # ragged
        return False
    if array.dtype.kind not in "OU" or array.ndim != 1:
        return array.dtype.kind == "b"
    if any(isinstance(value, bool | np.bool_) for value in array):
        return True
    try:
        array[[isinstance(value, str) for value in array]].astype(float)
    except ValueError:
        return True
    return False


def labels_in(values: Any, name: str) -> tuple[Any, ...]:
    """Those that occur: sorted, or in a categorical's own order."""
    found = set(_complete(values, name).tolist())
    if (order := _categories(values)) is not None:
        return tuple(label for label in order.tolist() if label in found)
    return tuple(sorted(found, key=str))


def places_among(values: Any, labels: tuple[Any, ...], name: str) -> NDArray[np.intp]:
    import pandas as pd

    given = _complete(values, name)
    places = pd.Index(labels, dtype=object, tupleize_cols=False).get_indexer(
        pd.Index(given, dtype=object)
    )
    if (places < 0).any():
        stray = quoted(given[places.argmin()])
        raise InputError(f"{name} holds {stray}, which is not one of {labels!r:.200}.")
    return np.asarray(places)


def _categories(values: Any) -> Any:
    return getattr(getattr(values, "dtype", None), "categories", None)


def _complete(values: Any, name: str) -> NDArray[Any]:
    import pandas as pd

    array = np.asarray(values, dtype=object)
    if array.ndim != 1:
        raise InputError(f"{name} must be one flat list of labels, but its shape is {array.shape}.")
    if (gaps := np.flatnonzero(pd.isna(array))).size:
        raise InputError(f"{name}[{gaps[0]}] is missing. Sample.from_frame leaves such rows out.")
    return array
