"""How a sample's inputs and classes are handed to a scikit-learn estimator."""

from collections.abc import Callable
from numbers import Integral
from typing import Any

from core.checks import Floats
from core.randomness import child_seed
from core.sample import Sample

OUR_PACKAGE = __name__.partition(".")[0]


def handover(estimator: Any, train: Sample) -> Callable[[Floats], Any]:
    """From points to a fresh copy of them, in the form that `estimator` expects.

    A part that selects, encodes or is the user's own transformer gets the columns as they were.
    Without one, labels stay 0/1 inputs, so that any estimator can take a table with text in it.
    """
    if train.schema is None:
        return lambda x: x.copy()
    parameters = estimator.get_params()
    parts = [part for part in (estimator, *parameters.values()) if hasattr(part, "get_params")]
    foreign = [p for p in parts if not type(p).__module__.startswith(("sklearn.", OUR_PACKAGE))]
    if (
        any(hasattr(part, "transform") for part in foreign)
        or any(map(_reads_columns, parts))
        or any(_names_columns(value, train.schema.labels) for value in parameters.values())
    ):
        return train.schema.decoded
    if not foreign:
        return lambda x: x.copy()  # several times as quick as a DataFrame
    import pandas as pd

    return lambda x: pd.DataFrame(x, columns=train.names, copy=True)


def with_weights_by_index(estimator: Any, train: Sample) -> Any:
    """It learns the classes as 0, 1, …, so a `class_weight` that names them must follow."""
    places = {str(name): place for place, name in enumerate(train.classes)}
    renamed = {
        key: {places[str(name)]: weight for name, weight in weights.items()}
        for key, weights in estimator.get_params().items()
        if key.endswith("class_weight")
        and isinstance(weights, dict)
        and all(str(name) in places for name in weights)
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
