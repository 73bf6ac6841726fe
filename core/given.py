"""A user's own DataFrame, Series or array, kept for the estimators that read it."""

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.checks import Indices


@dataclass(frozen=True, eq=False)
class Given:
    """Some of its rows. They are taken out only when an estimator wants them."""

    whole: Any
    rows: Indices

    @classmethod
    def of(cls, data: Any) -> "Given":
        return cls(copy.deepcopy(data), np.arange(len(data)))

    def __getitem__(self, rows: NDArray[Any] | slice) -> "Given":
        return Given(self.whole, self.rows[rows])

    def copy(self) -> Any:
        # pandas may give a view, which a transformer with copy=False would write to.
        return copy.deepcopy(getattr(self.whole, "iloc", self.whole)[self.rows])


def as_pandas(data: Any) -> Any:
    """A polars frame or series as pandas's, which `to_pandas` would need pyarrow for."""
    if type(data).__module__.partition(".")[0] != "polars" or not hasattr(data, "shape"):
        return data
    import pandas as pd

    if hasattr(data, "columns"):
        return pd.DataFrame({name: as_pandas(data[name]) for name in data.columns})
    order = getattr(data.dtype, "categories", None)
    kind = pd.CategoricalDtype(order.to_list()) if isinstance(order, type(data)) else None
    return pd.Series(data.to_numpy(), dtype=kind, name=data.name)
