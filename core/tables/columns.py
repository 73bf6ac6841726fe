"""Cells → columns of numbers or text."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import compress
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.checks import Floats, Indices
from core.language import N_, tr, trn
from core.tables.grid import Declared
from core.tables.labels import labels_of
from core.tables.numerals import MISSING, NO_NUMBER, plain, seconds_of, unit_of, value_of
from core.tables.remedies import Notice, ReadingError
from core.wording import commas, quoted

Kind = Literal["numeric", "text", "empty"]

_NOT_SIMPLE = re.compile(r"[^0-9eE+\-.,]")
# A column stays numeric with this share of other values, unless they may be one more category.
_STRAY_SHARE = 0.05
_FEW_LEVELS = 10
_TIME_UNITS = {N_("hours"): 3600, N_("minutes"): 60, N_("seconds"): 1}


class Cells:
    """One column as written. Each distinct cell is read once, under both decimal marks."""

    def __init__(
        self,
        name: str,
        cells: Sequence[str],
        lines: Indices,
        kind: str | None,
        declared: Declared,
        typed: Container[str] | None,
    ) -> None:
        """`kind` is the user's choice. `declared` and `typed` are as in `Grid`."""
        self.name, self._lines, self._labels = name, lines, declared.labels
        codes, distinct = pd.factorize(np.array(cells, dtype=object))
        self._codes = codes.astype(np.int32)
        self._distinct: list[str] = distinct.tolist()
        self._counts = np.bincount(codes)
        self._absent = np.array([cell.lower() in NO_NUMBER for cell in self._distinct])
        self._unit = self._time_unit = ""
        self._point, self._comma = self._times() or self._readings()
        if typed is not None:
            for place in np.flatnonzero(self._doubtful).tolist():
                if "." in self._distinct[place] and self._distinct[place] not in typed:
                    self._comma[place] = np.nan
        self._stray = np.isnan(self._point) & np.isnan(self._comma) & ~self._absent
        kind = kind or declared.kind
        self._chosen = kind is not None
        self.kind: Kind = self._guess_kind()
        if kind is not None and self.kind != "empty":
            self.kind = "numeric" if kind == "numeric" else "text"

    def _times(self) -> tuple[Floats, Floats] | None:
        """A column of times such as 3:05:00, in the largest unit that keeps them whole."""
        if not any(seconds_of(cell) is not None for cell in self._distinct[:_FEW_LEVELS]):
            return None
        seconds = np.array(list(map(seconds_of, self._distinct)), dtype=np.float64)
        known = ~np.isnan(seconds)
        if 2 * self._counts[known].sum() <= self._counts[~self._absent].sum():
            return None
        whole = (unit for unit, size in _TIME_UNITS.items() if not (seconds[known] % size).any())
        self._time_unit = next(whole, N_("seconds"))
        return seconds / _TIME_UNITS[self._time_unit], seconds / _TIME_UNITS[self._time_unit]

    def _readings(self) -> tuple[Floats, Floats]:
        """Each distinct cell's value with a decimal point, and with a decimal comma."""
        point, comma = np.full((2, len(self._distinct)), np.nan)
        places = np.flatnonzero(~self._absent)
        cells = [self._distinct[place] for place in places.tolist()]
        readings, units = _simple_readings(cells), {""}
        if readings is None:
            readings, units = _ornate_readings(cells)
        point[places], comma[places] = readings
        if len(units) > 1:
            # 5% and 0.05, or $5 and €5, are not on one scale.
            marked = [bool(unit_of(cell)) for cell in self._distinct]
            point[marked] = comma[marked] = np.nan
        elif units:
            self._unit = units.pop()
        return point, comma

    def _guess_kind(self) -> Kind:
        if all(cell in MISSING for cell in self._distinct):
            return "empty"
        is_number = ~self._absent & ~self._stray
        labelled = all(cell in self._labels for cell in compress(self._distinct, is_number))
        if self._time_unit or (self._labels and labelled):  # a time may be a time of day
            return "text"
        numbers, strays = self._counts[is_number].sum(), self._counts[self._stray].sum()
        rare = strays <= _STRAY_SHARE * (numbers + strays) and is_number.sum() > _FEW_LEVELS
        return "numeric" if numbers > 2 * strays and (strays <= 1 or rare) else "text"

    def likely_values(self) -> Floats | None:
        """The numbers before any doubt is settled, or None if most cells are words."""
        if self._counts[self._stray].sum() >= self._counts[~self._absent].sum() / 2:
            return None
        comma = self._only_with(",").any()
        values, other = (self._comma, self._point) if comma else (self._point, self._comma)
        return np.where(np.isnan(values), other, values)[self._codes]

    @property
    def is_lone(self) -> NDArray[np.bool_]:
        """For each row, whether no other holds the same cell."""
        return np.asarray(self._counts[self._codes] == 1)

    @property
    def labels_recur(self) -> bool:
        return bool(5 * (self._counts == 1).sum() <= len(self._codes))

    @property
    def _doubtful(self) -> NDArray[np.bool_]:
        return (self._point > self._comma) | (self._point < self._comma)

    def _only_with(self, mark: str) -> NDArray[np.bool_]:
        this, other = (self._point, self._comma) if mark == "." else (self._comma, self._point)
        return np.asarray(~np.isnan(this) & np.isnan(other))

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some value here proves to be in use."""
        if self.kind != "numeric":
            return set()
        return {mark for mark in ".," if self._only_with(mark).any()}

    def _example(self, among: NDArray[np.bool_]) -> str:
        place = int(among.argmax())
        line = self._lines[(self._codes == place).argmax()]
        return tr("{value} on line {line}", value=quoted(self._distinct[place]), line=line)

    @property
    def has_na_among_numbers(self) -> bool:
        return self.kind == "numeric" and "NA" in self._distinct

    def as_text(self, na_among_numbers: bool) -> tuple[NDArray[Any], list[Notice]]:
        """The values, None where missing, and what the user should know about them."""
        # Text copied from a web page has no-break spaces, which look like any other.
        spellings = [unquoted(cell).replace("\u00a0", " ") for cell in self._distinct]
        counts: Counter[str] = Counter()
        for spelling, count in zip(spellings, self._counts.tolist(), strict=True):
            counts[spelling] += count
        known, notices = labels_of(self.name, counts, na_among_numbers)
        labels = list(map(self._labels.get, self._distinct, map(known.get, spellings)))
        strays = self._counts[self._stray].sum()
        if self._time_unit and not self._chosen:
            notices.append(
                Notice(
                    tr(
                        "{name} holds times, which are read as text. Make it "
                        "numeric to count them in {time_unit}.",
                        name=quoted(self.name),
                        time_unit=self._time_unit,
                    )
                )
            )
        elif not self._chosen and 0 < strays <= self._counts[~self._absent].sum() / 2:
            notices.append(
                Notice(
                    tr(
                        "{name} is read as text because of values such as "
                        "{example}. Make it numeric to count them as missing.",
                        name=quoted(self.name),
                        example=self._example(self._stray),
                    )
                )
            )
        return np.array(labels, dtype=object)[self._codes], notices

    def as_numbers(
        self, decimal: str | None, elsewhere: set[str], separator: str | None
    ) -> tuple[Floats, list[Notice]]:
        """The values, NaN where missing, and what the user should know about them.

        `elsewhere` holds the decimal marks that the table's columns prove to be in use.
        """
        notices = []
        marks = self.marks
        doubtful = self._doubtful
        if len(marks) > 1 and decimal is None:
            raise ReadingError(
                tr(
                    "{name} mixes decimal points ({example}) with decimal commas "
                    "({other}). Use one of them throughout, or choose the "
                    "decimal mark.",
                    name=quoted(self.name),
                    example=self._example(self._only_with(".")),
                    other=self._example(self._only_with(",")),
                ),
                "decimal",
            )
        if len(marks) > 1:
            mark = decimal
        elif marks:
            mark = marks.pop()
        elif decimal is None and doubtful.any():
            mark = self._settle(doubtful, elsewhere, separator)
            value = (self._point if mark == "." else self._comma)[doubtful.argmax()]
            beyond_doubt = separator == "," or elsewhere == {mark}
            if not beyond_doubt or mark not in self._distinct[doubtful.argmax()]:
                notices.append(
                    Notice(
                        tr(
                            "In {name}, {example} is read as {value:g}. If that is "
                            "wrong, choose the decimal mark.",
                            name=quoted(self.name),
                            example=self._example(doubtful),
                            value=value,
                        ),
                        "decimal",
                    )
                )
        else:
            mark = decimal or "."
        values, other = (self._point, self._comma) if mark == "." else (self._comma, self._point)
        values = np.where(np.isnan(values), other, values)
        if self._stray.any():
            notices.append(
                Notice(
                    trn(
                        "{name} has {count} value that cannot be read as a number, "
                        "such as {example}. Such values count as missing.",
                        "{name} has {count} values that cannot be read as a number, "
                        "such as {example}. Such values count as missing.",
                        self._counts[self._stray].sum(),
                        name=quoted(self.name),
                        example=self._example(self._stray),
                    )
                )
            )
        if self._time_unit:
            first = ~np.isnan(values)
            notices.append(
                Notice(
                    tr(
                        "{name} is read in {time_unit}: {example} is {values:g}.",
                        name=quoted(self.name),
                        time_unit=self._time_unit,
                        example=self._example(first),
                        values=values[first.argmax()],
                    )
                )
            )
        if self._labels and not self._chosen:
            labels = commas(
                tr("{code} is {label}", code=code, label=quoted(label))
                for code, label in list(self._labels.items())[-3:]
            )
            notices.append(
                Notice(
                    tr(
                        "{name} is read as numbers, since only some have labels: {labels}.",
                        name=quoted(self.name),
                        labels=labels,
                    )
                )
            )
        if self._unit:
            notices.append(
                Notice(
                    tr(
                        "{name} is read without its {unit} sign.",
                        name=quoted(self.name),
                        unit=self._unit,
                    )
                )
            )
        return values[self._codes], notices

    def _settle(
        self, doubtful: NDArray[np.bool_], elsewhere: set[str], separator: str | None
    ) -> str:
        """The decimal mark of a column of values like 1,234 or 1.234, which fit both."""
        written = {
            "," if "," in plain(self._distinct[at]) else "." for at in np.flatnonzero(doubtful)
        }
        if elsewhere == {"."}:
            return "."
        if written == {"."} and separator != ";" and "," not in elsewhere:
            return "."
        if elsewhere == {","} and (written == {","} or separator not in (",", None)):
            return ","
        place = doubtful.argmax()
        raise ReadingError(
            tr(
                "In {name}, {example} is ambiguous: it is {point:g} if the decimal "
                "mark is a point, and {comma:g} if it is a comma. Choose the "
                "decimal mark, or remove the thousands separators.",
                name=quoted(self.name),
                example=self._example(doubtful),
                point=self._point[place],
                comma=self._comma[place],
            ),
            "decimal",
        )


def _simple_readings(cells: list[str]) -> tuple[Floats, Floats] | None:
    """Both readings of cells with one kind of mark and no ornament, without a pattern for each."""
    joined = "".join(cells)
    if _NOT_SIMPLE.search(joined) or ("," in joined and "." in joined):
        return None
    mark, other = (",", ".") if "," in joined else (".", ",")
    try:
        values = np.array([float(cell.replace(",", ".")) for cell in cells])
    except ValueError:
        return None
    rival = values.copy()
    marked = [place for place, cell in enumerate(cells) if mark in cell]
    rival[marked] = np.nan
    for place in marked:
        reading = value_of(cells[place], other)
        if reading is None:
            break  # this cell proves the mark, so no other is in doubt
        rival[place] = reading
    return (values, rival) if mark == "." else (rival, values)


def _ornate_readings(cells: list[str]) -> tuple[tuple[Floats, Floats], set[str]]:
    """Both readings of any cells, and the units written on those that are numbers."""
    numerals = list(map(plain, cells))
    point = np.array([value_of(numeral, ".") for numeral in numerals], dtype=np.float64)
    comma = np.array([value_of(numeral, ",") for numeral in numerals], dtype=np.float64)
    numbers = compress(cells, (~np.isnan(point) | ~np.isnan(comma)).tolist())
    return (point, comma), set(map(unit_of, numbers))


def unquoted(cell: str) -> str:
    """A cell without the single quotes that some programs put around text."""
    return cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == "'" else cell
