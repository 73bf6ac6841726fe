"""Values that are read as written, but that their author may not have meant so."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from core.wording import counted, quoted

MISSING_CODES = (-9999, -999, -99, -9, 99, 999, 9999)


def doubts(name: str, values: pd.Series) -> Iterator[str]:
    """A notice for each, from a column with no missing values."""
    if pd.api.types.is_numeric_dtype(values):
        numbers = values.to_numpy()
        others = numbers[~np.isin(numbers, MISSING_CODES)]
        for code in np.intersect1d(numbers, MISSING_CODES) if len(np.unique(others)) > 1 else ():
            if np.abs(others - code).min() > np.ptp(others):
                yield (
                    f"{quoted(name)} is {code:g} in {counted((numbers == code).sum(), 'row')}, far "
                    "from the rest. If that means “missing”, replace it with NA."
                )
        return
    first_spelling: dict[str, str] = {}
    for label in values.unique():
        first = first_spelling.setdefault(label.casefold().rstrip("."), label)
        if first != label:
            yield f"In {quoted(name)}, {quoted(first)} and {quoted(label)} are two labels."
            return
