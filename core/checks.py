"""Turn what a caller passed into clean numbers, or say what is wrong with it."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Squares of squares of larger numbers, as in the spread of squared errors, overflow.
LARGEST = 1e60


class InputError(ValueError):
    """Bad input, with a message that a student can act on."""


def finite_array(values: ArrayLike, name: str, *, gaps: bool = False) -> Floats:
    """A float copy of `values`, every entry an ordinary number, or with `gaps` NaN."""
    try:
        if (kind := np.asarray(values).dtype).kind in "cmM":  # complex numbers, and times
            raise TypeError(f"it holds {kind}")
        array = np.array(values, dtype=np.float64)
        if isinstance(values, np.ma.MaskedArray):
            array[np.ma.getmaskarray(values)] = np.nan
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be a rectangular array of numbers: {error}.") from None
    ordinary = ~(np.abs(array) >= LARGEST) if gaps else np.abs(array) < LARGEST
    if not ordinary.all():
        place = tuple(np.argwhere(~ordinary)[0].tolist())
        raise InputError(
            f"{name}{list(place)} is {array[place]}; "
            f"every value must be a finite number below {LARGEST:g} in size."
        )
    return array


def input_matrix(
    values: ArrayLike, name: str = "x", inputs: int | None = None, *, gaps: bool = False
) -> Floats:
    """Points as an (m, p) array. A flat array is m points with one input each."""
    array = finite_array(values, name, gaps=gaps)
    shape = array.shape
    if array.ndim == 1:
        array = array[:, None]
    if array.ndim != 2 or array.size == 0:
        raise InputError(f"{name} must have a row for each point, but its shape is {shape}.")
    if inputs is not None and array.shape[1] != inputs:
        raise InputError(
            f"{name} must have {inputs} column(s), one for each input, but its shape is {shape}."
        )
    return array


def real_number(value: Any, name: str, least: float = -LARGEST) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not _ordinary(value):
        raise InputError(f"{name} must be a finite number, not {value!r}.")
    if float(value) < least:
        raise InputError(f"{name} must be at least {least:g}, not {value}.")
    return float(value)


def whole_number(value: Any, name: str, least: int) -> int:
    if type(value) is int and least <= value < LARGEST:
        return value
    if not real_number(value, name, least).is_integer():
        raise InputError(f"{name} must be a whole number, not {value}.")
    return int(value)


def _ordinary(number: Any) -> bool:
    return bool(abs(number.item() if isinstance(number, np.generic) else number) < LARGEST)
