"""What every format is turned into: rows of cells, and what the file says about them."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from core.tables.remedies import Notice


class Row(NamedTuple):
    line: int
    cells: list[str]  # without padding, and without the empty cells at the end
    fields: int  # how many cells were written, empty ones included
    after_blank: bool = False

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Merge(NamedTuple):
    """Merged cells, from line `top` to line `bottom` and from column `left` to column `right`."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True)
class Declared:
    """What a file says of one column."""

    kind: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)  # by code
    remark: str = ""  # a notice, with a blank for the column's {name}


@dataclass(frozen=True)
class Grid:
    format: str
    rows: list[Row]
    blank_lines: int = 0
    encoding: str | None = None
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    names: list[str] | None = None  # where the format names its columns, every row is data
    declared: Mapping[int, Declared] = field(default_factory=dict)  # by column, from 0
    merges: tuple[Merge, ...] = ()
    # Where numbers are stored as such, only these cells of text leave a doubt such as 1.234's.
    typed: Container[str] | None = None
    notices: tuple[Notice, ...] = ()
