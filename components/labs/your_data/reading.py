"""A file, read with the user's corrections. A refusal offers the controls that could mend it."""

from functools import lru_cache
from typing import Any

import numpy as np

from components.framework.ask import Ask
from components.framework.refusal import Mendable
from components.labs.your_data import controls as c
from components.labs.your_data.inputs import File, Upload
from core.checks import Indices
from core.tables import excerpt
from core.tables.dataframes import table_of
from core.tables.doubts import marked_missing
from core.tables.prepare import thinned
from core.tables.reader import options_for, parse_table
from core.tables.remedies import ReadingError
from core.tables.table import Table
from core.wording import shortened

EXCERPT_FROM_BYTES = 2**18
# Up to here, an excerpt also holds the rows that choices with no gaps would use.
ROOMY_CELLS = 150_000
LONGEST_SHEET = 31


class Reading:
    """`options` are what `read_sample` needs in order to read the file alike."""

    def __init__(self, ask: Ask, file: File, is_public: bool = False) -> None:
        self._ask, self.file = ask, file
        self._parse = _shared if is_public and not file.is_frame else _parsed
        self.options = self._corrections()
        self.key = " ".join(ask.text(key) for key in c.READING)
        if file.excerpt:
            part = excerpt.unpacked(file.excerpt, self.key)
            self.table: Table = part
            self._open_to = part.options
        else:
            try:
                self.table = self._read()
                self._open_to = () if file.is_frame else options_for(file.data)
            except ReadingError as error:
                raise _mendable(error) from None
        ask.conceal(*(menu for option, menu in c.MENUS.items() if option not in self._open_to))
        sheets = _numbered(self.table.sheets)
        if ask.choose(c.SHEET, c.AUTOMATIC | sheets, "auto") != "auto":
            self.options["sheet"] = sheets[ask[c.SHEET]]
        by_name = {"kinds": self._kinds(self.table), "missing": self._codes(self.table)}
        self.options |= {option: given for option, given in by_name.items() if given}

    def hand_back(self, upload: Upload, table: Table, rows: Indices | None, tag: str = "") -> None:
        """Give the browser what to send in place of a large file. `rows` are those now in use."""
        file = self._ask[upload]
        if file is None or len(file.data) < EXCERPT_FROM_BYTES:
            return
        usual = thinned(np.arange(len(table.lines)))
        if rows is not None:
            roomy = 2 * len(usual) * len(table.columns) <= ROOMY_CELLS
            usual = np.union1d(usual, rows) if roomy else rows
        packed = excerpt.packed(table, usual, self.key + tag, self._open_to)
        self._ask.offer_stand_in(upload, upload.stand_in(packed, file.name))

    def _corrections(self) -> dict[str, Any]:
        ask = self._ask
        options = {
            "encoding": None if ask[c.ENCODING] == "auto" else ask[c.ENCODING],
            "separator": c.SEPARATOR_MARKS.get(ask[c.SEPARATOR]),
            "decimal": c.DECIMAL_MARKS.get(ask[c.DECIMAL]),
            "header_row": None if ask[c.HEADER] == "auto" else int(ask[c.HEADER]),
        }
        return {name: value for name, value in options.items() if value is not None}

    def _read(self) -> Table:
        """Settings count sheets and columns, so a first reading must find their names."""
        options = dict(self.options)
        if self._ask[c.SHEET] != "auto":
            try:
                sheets = self._parse(self.file).sheets
            except ReadingError as error:
                sheets = error.sheets
            options["sheet"] = _numbered(sheets).get(self._ask[c.SHEET])
        table = self._parse(self.file, **options)
        if kinds := self._kinds(table):
            table = self._parse(self.file, tuple(kinds.items()), **options)
        codes = self._codes(table)
        return marked_missing(table, codes) if codes else table

    def _kinds(self, table: Table) -> dict[str, str]:
        kinds = self._ask[c.KINDS]
        return {column.name: kinds[i] for i, column in enumerate(table.columns, 1) if i in kinds}

    def _codes(self, table: Table) -> dict[str, list[float]]:
        codes: dict[str, list[float]] = {}
        for number, value in self._ask[c.MISSING]:
            if 0 < number <= len(table.columns) and table.columns[number - 1].kind == "numeric":
                codes.setdefault(table.columns[number - 1].name, []).append(value)
        return codes


def _parsed(file: File, kinds: tuple[tuple[str, str], ...] = (), **options: Any) -> Table:
    if file.is_frame:
        return table_of(file.data, dict(kinds))
    return parse_table(file.data, file.name, kinds=dict(kinds), **options)


# A whole class opens an instructor's table at once, and it is nobody's own.
_shared = lru_cache(maxsize=3)(_parsed)


def _numbered(sheets: tuple[str, ...]) -> dict[str, str]:
    return {str(number): sheet for number, sheet in enumerate(sheets, 1)}


def _mendable(error: ReadingError) -> Mendable:
    remedies: dict[str, dict[str, str] | None] = {c.MENUS[o].key: None for o in error.options}
    if len(error.sheets) > 1:
        names = tuple(shortened(sheet, LONGEST_SHEET) for sheet in error.sheets)
        remedies[c.SHEET.key] = c.AUTOMATIC | _numbered(names)
    else:
        remedies.pop(c.SHEET.key, None)
    return Mendable(str(error), remedies)
