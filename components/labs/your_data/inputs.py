"""The kinds of setting that carry a user's own data."""

import base64
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from components.framework.settings import Setting
from core.checks import InputError
from core.tables import limits

MOST_POINTS = 500
SIDE = 1000  # a drawn point's coordinates are whole numbers below this


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True, eq=False)
class Upload(Setting[File | None]):
    """Written as the content in base64, a comma, and the file's name."""

    also: dict[str, str] = field(default_factory=dict)  # what else an upload sets
    retry_with: tuple[str, ...] = ()  # the choices that can get a refused file read

    rule = "a file"

    def parse(self, text: str) -> File:
        content, _, name = text.partition(",")
        try:
            return File(name[:200] or "table", base64.b64decode(content, validate=True))
        except ValueError:
            raise InputError("The file arrived damaged. Choose it again.") from None

    def control_state(self) -> dict[str, Any]:
        limit = {"most": limits.MAX_BYTES, "tooLarge": str(limits.too_large())}
        return {"also": self.also, "retryWith": self.retry_with, **limit}


class Kinds(Setting[dict[int, str]]):
    """Corrected kinds, by column number: "2t,5n" makes one column text and another numeric."""

    rule = "a list such as 2t,5n"

    def parse(self, text: str) -> dict[int, str]:
        if not re.fullmatch(r"([0-9]{1,3}[tn](,|$)){0,200}", text):
            raise ValueError(text)
        pairs = re.findall(r"(\d+)(.)", text)
        return {int(number): "text" if kind == "t" else "numeric" for number, kind in pairs}

    def format(self, value: dict[int, str]) -> str:
        return ",".join(f"{number}{kind[0]}" for number, kind in sorted(value.items()))


Point = tuple[int, int, int]  # class, across, up


class Drawing(Setting[tuple[Point, ...]]):
    """Format 1: "v1", then for each point "a" or "b" and three digits for each coordinate."""

    rule = f"up to {MOST_POINTS} drawn points"

    def parse(self, text: str) -> tuple[Point, ...]:
        if not re.fullmatch(rf"v1([ab][0-9]{{6}}){{0,{MOST_POINTS}}}", text):
            raise ValueError(text)
        found = re.findall(r"([ab])(...)(...)", text)
        return tuple(("ab".index(label), int(x), int(y)) for label, x, y in found)

    def format(self, value: tuple[Point, ...]) -> str:
        return "v1" + "".join(f"{'ab'[label]}{x:03}{y:03}" for label, x, y in value)

    def control_state(self) -> dict[str, Any]:
        return {"default": self.format(self.default), "most": MOST_POINTS}
