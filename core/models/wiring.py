"""How a sample's inputs and classes are handed to a scikit-learn estimator."""

from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.checks import Indices
from core.randomness import child_seed
from core.sample import Sample

Handover = Callable[[Sample], Any]
OUR_PACKAGE = __name__.partition(".")[0]


def handovers(estimator: Any, train: Sample) -> list[Handover]:
    """Ways from points to a fresh copy of them for `estimator`, in the order to try.

    It gets what the user gave. If it has no part that selects or encodes columns, and refuses
    text, each label is a 0/1 input. So it is from the start for a table that was read from a file.
    """
    schema = train.schema

    def as_given(points: Sample) -> Any:
        if train.given_x and points.given_x and bool(schema) == bool(points.schema):
            return points.given_x.copy()
        return schema.decoded(points.x) if schema else points.x.copy()

    def as_indicators(points: Sample) -> Any:
        import pandas as pd

        return pd.DataFrame(points.x, columns=train.names, copy=True)

    if schema is None or (train.given_x and not any(schema.labels.values())):
        return [as_given]
    parameters = estimator.get_params()
    parts = [part for part in (estimator, *parameters.values()) if hasattr(part, "get_params")]
    foreign = [p for p in parts if not type(p).__module__.startswith(("sklearn.", OUR_PACKAGE))]
    if (
        any(hasattr(part, "transform") for part in foreign)
        or any(map(_reads_columns, parts))
        or any(_names_columns(value, schema.labels) for value in parameters.values())
    ):
        return [as_given]
    if train.given_x:
        return [as_given, as_indicators]
    # An array is several times as quick as a DataFrame.
    return [as_indicators if foreign else lambda points: points.x.copy()]


def outcomes_of(sample: Sample) -> Any:
    """A fresh copy, as the user gave them."""
    if sample.given_y:
        return sample.given_y.copy()
    return sample.y.copy() if sample.labels is None else sample.labels[sample.y]


def labels_of(sample: Sample) -> NDArray[Any]:
    """What an estimator calls each class."""
    return np.arange(len(sample.classes)) if sample.labels is None else sample.labels


def class_indices(sample: Sample, said: Any) -> Indices:
    """For labels that an estimator gives."""
    places = {label: place for place, label in enumerate(labels_of(sample).tolist())}
    distinct, which = np.unique(np.ravel(said), return_inverse=True)
    if stray := [label for label in distinct.tolist() if label not in places]:
        raise ValueError(f"it answers {stray[0]!r}, which is not one of {list(places)!r:.200}.")
    return np.array([places[label] for label in distinct.tolist()], dtype=np.intp)[which]


def with_weights_by_label(estimator: Any, train: Sample) -> Any:
    """A `class_weight` may use the classes' names, where the outcomes are their indices."""
    labels = dict(zip(map(str, train.classes), labels_of(train).tolist(), strict=True))
    renamed = {
        key: {labels[str(name)]: weight for name, weight in weights.items()}
        for key, weights in estimator.get_params().items()
        if key.endswith("class_weight")
        and isinstance(weights, dict)
        and all(str(name) in labels for name in weights)
    }
    return estimator.set_params(**renamed)


def reseeded(estimator: Any, seed: int) -> Any:
    """With `seed` mixed into each fixed `random_state`. One that is None is fresh already."""
    states = {
        key: child_seed(seed, int(state) if isinstance(state, Integral) else 0) % 2**32
        for key, state in estimator.get_params().items()
        if key.rpartition("__")[2] == "random_state" and state is not None
    }
    return estimator.set_params(**states)


def _reads_columns(part: Any) -> bool:
    """Whether a part may pick a column by name, or encodes labels."""
    if not hasattr(part, "transform"):
        return False
    from sklearn.compose import ColumnTransformer
    from sklearn.preprocessing import FunctionTransformer
    from sklearn.utils import get_tags

    picks = isinstance(part, ColumnTransformer | FunctionTransformer)
    return picks or bool(get_tags(part).input_tags.categorical)


def _names_columns(value: Any, names: Any) -> bool:
    """As `categorical_features=["island"]` does."""
    return isinstance(value, list | dict) and any(isinstance(v, str) and v in names for v in value)
