"""What a platform's format must say, for a bank to be written one question at a time."""

from typing import NamedTuple, Protocol

from components.practice.quiz.item import Item

# By a file's path, what is added to its end.
Piece = dict[str, str | bytes]


class Named(NamedTuple):
    id: str  # the same in no other bank, since an import replaces what has its id
    title: str


class Platform(Protocol):
    suffix: str

    def open_bank(self, bank: Named, points: int) -> Piece: ...
    def open_group(self, bank: Named, group: Named) -> Piece: ...
    def question(self, bank: Named, name: Named, item: Item) -> Piece: ...
    def close_group(self, bank: Named) -> Piece: ...
    def close_bank(self, bank: Named) -> Piece: ...
