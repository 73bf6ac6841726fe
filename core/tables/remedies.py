"""Refusals and notices that say, as data, which option of the reader could put them right."""

from typing import Literal, Self

from core.checks import InputError

Option = Literal["sheet", "header_row", "encoding", "separator", "decimal"]


class ReadingError(InputError):
    """A file that gives no table. `options` might fix that, the likeliest first."""

    def __init__(self, message: str, *options: Option) -> None:
        super().__init__(message)
        self.options = options
        self.sheets: tuple[str, ...] = ()  # all that the file offers
        self.sheet: str | None = None  # the one that was tried


class Notice(str):
    """Something to check in a table that was read, and the option that would change it."""

    option: Option | None

    def __new__(cls, text: str, option: Option | None = None) -> Self:
        notice = super().__new__(cls, text)
        notice.option = option
        return notice
