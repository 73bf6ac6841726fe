"""A file, read with the user's corrections. A refusal offers the controls that could correct it."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from components.framework.ask import Ask
from components.framework.refusal import CorrectableError
from components.labs.your_data import controls as c
from components.labs.your_data.inputs import File, Upload
from components.labs.your_data.replacing import follow_columns
from core.language import language, tr
from core.tables import packing
from core.tables.choices import MIN_ROWS
from core.tables.dataframes import table_of
from core.tables.doubts import marked_missing
from core.tables.reader import options_for, parse_table
from core.tables.remedies import Option, ReadingError
from core.tables.table import Table
from core.wording import quoted, shortened

PACKED_FROM_BYTES = 2**18
LONGEST_SHEET = 31


class Reading:
    """`options` are what `read_sample` needs in order to read the file alike."""

    def __init__(self, ask: Ask, file: File, is_public: bool = False) -> None:
        self._ask, self.file = ask, file
        self._parse = _shared if is_public and not file.is_frame else _parsed
        self.options = self._corrections()
        if file.packed:
            self.table, self._open_to = packing.unpacked(file.packed, self.key)
        else:
            try:
                self._open_to = () if file.is_frame else options_for(file.data)
                self.table = self._read()
            except ReadingError as error:
                raise _refusal(str(error), error.options, error.sheets) from None
        if not is_public:
            self.offer_packed(c.FILE, self.table)
        ask.conceal(*(menu for option, menu in c.MENUS.items() if option not in self._open_to))
        sheets = _numbered(self.table.sheets)
        if ask.choose(c.SHEET, c.AUTOMATIC | sheets, "auto") != "auto":
            self.options["sheet"] = sheets[ask[c.SHEET]]
        by_name = {"kinds": self._kinds(self.table), "missing": self._codes(self.table)}
        self.options |= {option: given for option, given in by_name.items() if given}

    @property
    def key(self) -> str:
        return " ".join(self._ask.text(key) for key in c.READING)

    def offer_packed(self, upload: Upload, table: Table, tag: str = "") -> None:
        """Give the browser what to send in place of a large file."""
        if (file := self._ask[upload]) and len(file.data) >= PACKED_FROM_BYTES:
            packed = packing.packed(table, self.key + tag, self._open_to)
            self._ask.offer_stand_in(upload, f"~{packed},{file.name}")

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
        if self._ask[c.NAMES]:
            self._require_usable(table)
            follow_columns(self._ask, [column.name for column in table.columns])
        if kinds := self._kinds(table):
            table = self._parse(self.file, tuple(kinds.items()), **options)
        codes = self._codes(table)
        return marked_missing(table, codes) if codes else table

    def _require_usable(self, table: Table) -> None:
        """A stray paste must not cost the table in hand. A doubtful reading can be corrected."""
        is_small = len(table.lines) < MIN_ROWS or len(table.columns) < 2
        if is_small and not any(notice.option for notice in table.notices):
            said = tr(
                "{name} has fewer than {rows} rows or 2 columns, so your last table stays.",
                name=quoted(table.name),
                rows=MIN_ROWS,
            )
            raise _refusal(said, self._open_to, table.sheets)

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
_shared = cached(LRUCache(3), lambda *given, **named: hashkey(language(), *given, **named), Lock())(
    _parsed
)


def _numbered(sheets: tuple[str, ...]) -> dict[str, str]:
    return {str(number): sheet for number, sheet in enumerate(sheets, 1)}


def _refusal(message: str, options: Sequence[Option], sheets: tuple[str, ...]) -> CorrectableError:
    remedies: dict[str, dict[str, str] | None] = {c.MENUS[o].key: None for o in options}
    remedies.pop(c.SHEET.key, None)
    if len(sheets) > 1:
        names = tuple(shortened(sheet, LONGEST_SHEET) for sheet in sheets)
        remedies[c.SHEET.key] = c.AUTOMATIC | _numbered(names)
    return CorrectableError(message, remedies)
