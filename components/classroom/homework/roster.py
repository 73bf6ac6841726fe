"""Who each row of an export belongs to, and which of her attempts is the last."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from components.classroom.homework.identity import plain_id

Row = Sequence[str]
# As Moodle, Canvas, Blackboard and the forms head them, in the spelling of `plain_id`.
HEADINGS = {
    "id": ("idnumber", "sisid", "sisuserid", "studentid", "studentnumber"),
    "login": ("username", "sisloginid", "loginid"),
    "name": ("name", "student", "fullname"),
    "first": ("firstname",),
    "last": ("lastname", "surname"),
    "section": ("section",),
}
OF_CANVAS = {"sisid", "sisuserid", "sectionid"}  # elsewhere, "ID" may only number the rows
_EMAIL = re.compile(r"[^@\s]{1,100}@[^@\s]{1,100}\.\w+")
_NO_ONE = re.compile(r"#?n/?a|nan|null|none|anonymous|-+", re.I)
_ZONE = re.compile(r"\s+(UTC|GMT|[A-Z]{1,3}[SD]T)\S*$")


@dataclass(frozen=True)
class Student:
    """As the platform knows her. Any of these may be empty."""

    listed: str = ""  # in the column that the typed IDs are checked against
    id: str = ""
    login: str = ""
    email: str = ""
    canvas_id: str = ""
    name: str = ""
    section: str = ""

    @property
    def identity(self) -> str:
        """Equal in all her rows, and empty if the export does not say who she is."""
        known = (self.listed, self.id, self.login, self.email, self.canvas_id)
        return " ".join(it.casefold() for it in known if plain_id(it))

    def goes_by(self, typed_id: str) -> bool:
        known = (self.listed, self.id, self.login, self.email)
        return not self.listed or any(plain_id(typed_id) in _spellings(it) for it in known)


class Roster:
    """`typed` has the ID in each row's answer, if any."""

    def __init__(self, header: Row, rows: Sequence[Row], typed: Sequence[str]) -> None:
        self._rows, self._headings = rows, [plain_id(name) for name in header]
        named = [(row, plain_id(id)) for row, id in zip(rows, typed, strict=True) if plain_id(id)]
        agreeing = Counter(
            at for row, id in named for at, cell in enumerate(row) if id in _spellings(cell)
        )
        # The platform's column that most often agrees with the IDs that students typed.
        self.id_column = next(
            (at for at, count in agreeing.most_common(1) if 2 * count >= len(named)), None
        )
        emails = Counter(at for row in rows for at, it in enumerate(row) if _EMAIL.fullmatch(it))
        self._columns = {field: self._headed(*names) for field, names in HEADINGS.items()} | {
            "listed": self.id_column,
            "email": next((at for at, n in emails.most_common(1) if 2 * n >= len(rows)), None),
            "canvas_id": self._headed("id") if OF_CANVAS & {*self._headings} else None,
        }

    def student(self, row: Row) -> Student:
        cells = {field: "" if at is None else _tidy(row[at]) for field, at in self._columns.items()}
        parts = ", ".join(filter(None, [cells.pop("last"), cells.pop("first")]))
        return Student(**cells | {"name": cells["name"] or parts})

    def order(self, places: Sequence[int]) -> list[int]:
        """Those rows from the earliest: by their attempt's number, their date or their place."""
        columns = list(zip(*(self._rows[place] for place in places), strict=True))
        counted = (
            it for name, it in zip(self._headings, columns, strict=True) if "attempt" in name
        )
        numbers = next(([*map(float, it)] for it in counted if all(map(str.isdecimal, it))), None)
        times = numbers or next(filter(None, map(_times, columns)), places)
        return [place for _, place in sorted(zip(times, places, strict=True))]

    def _headed(self, *names: str) -> int | None:
        return next((at for at, heading in enumerate(self._headings) if heading in names), None)


def _tidy(cell: str) -> str:
    """A word for "missing" would make one student of many, and 20417.0 is no one's ID."""
    return "" if _NO_ONE.fullmatch(cell) else re.sub(r"^(\d+)\.0$", r"\1", cell)


def _spellings(cell: str) -> set[str]:
    """An address is often the ID and the university's domain."""
    names = (cell, cell.partition("@")[0]) if _EMAIL.fullmatch(cell) else (_tidy(cell[:200]),)
    return {plain_id(name) for name in names}


def _times(cells: Sequence[str]) -> list[float]:
    import pandas as pd

    from core.tables.dates import read_times

    times, _ = read_times("", pd.Series([_ZONE.sub("", cell[:60]) for cell in cells]))
    return [] if times is None else pd.Series(times).fillna(0).tolist()
