"""The named columns that a sample's inputs came from. pandas loads only to give a frame back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.checks import Floats, InputError, finite_array
from core.wording import quoted


@dataclass(frozen=True)
class Schema:
    """A numeric column is one input. A column of labels is a 0/1 input for each of its labels."""

    labels: Mapping[str, tuple[Any, ...]]  # by column; none for a numeric one
    # A DataFrame's own types for its columns of labels, since a Pipeline may select by type.
    dtypes: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: Any) -> "Schema":
        labelled = [name for name in frame.columns if holds_labels(frame[name])]
        return cls(
            {name: labels_in(frame[name], name) if name in labelled else () for name in frame},
            {name: frame[name].dtype for name in labelled},
        )

    @property
    def features(self) -> tuple[str, ...]:
        """A name for each input, such as "island = Dream"."""
        return tuple(
            feature
            for name, labels in self.labels.items()
            for feature in [f"{name} = {label}" for label in coded(labels)] or [name]
        )

    def encoded(self, frame: Any) -> Floats:
        """The inputs, from a frame that holds these columns in any order, and maybe others."""
        if absent := [name for name in self.labels if name not in frame]:
            raise InputError(
                f"There is no column {quoted(absent[0])}. The training set has "
                f"{', '.join(map(quoted, self.labels))}, and columns are matched by name."
            )
        inputs = []
        for name, labels in self.labels.items():
            if labels:
                places = places_among(frame[name], labels, name)
                inputs += [places == labels.index(label) for label in coded(labels)]
            else:
                inputs.append(finite_array(frame[name], name))
        return np.column_stack(inputs).astype(np.float64)

    def decoded(self, x: Floats) -> Any:
        """The DataFrame that gives `x`. A point between two labels gets the nearer."""
        import pandas as pd

        columns: dict[str, Any] = {}
        start = 0
        for name, labels in self.labels.items():
            part = x[:, start : (start := start + (len(coded(labels)) or 1))]
            if labels:
                places = part[:, 0] > 0.5 if len(labels) == 2 else part.argmax(axis=1)
                named = pd.Series(labels, dtype=self.dtypes.get(name))
                columns[name] = named.array.take(places.astype(np.intp))
            else:
                columns[name] = part[:, 0]
        return pd.DataFrame(columns)


def coded(labels: tuple[Any, ...]) -> tuple[Any, ...]:
    """The labels that get a 0/1 input."""
    # Omitting one of three labels would put it nearer to the others than they are to each other.
    return labels[1:] if len(labels) == 2 else labels


def named_columns(x: Any) -> Any:
    """`x` as a DataFrame whose columns all have text for names, as scikit-learn wants; or None."""
    if hasattr(x, "iloc") and x.ndim == 1:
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
        raise InputError(f"{name}[{gaps[0]}] is missing. Sample.from_frame drops incomplete rows.")
    return array
