"""The kinds of setting that carry a user's own data."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import orjson

from components.framework.settings import Setting
from components.framework.study import LARGEST_SUM
from core.checks import LARGEST, Floats, InputError
from core.language import N_, tr
from core.tables import limits

MOST_CODES = 1000
MOST_POINTS = 500
SIDE = 1000  # a drawn point's coordinates are whole numbers below this


class File(NamedTuple):
    name: str
    data: Any  # bytes, or the DataFrame of a notebook
    packed: str = ""  # in place of the data; see `core.tables.packing`

    @property
    def is_frame(self) -> bool:
        return not isinstance(self.data, bytes)


@dataclass(frozen=True, eq=False)
class Upload(Setting[File | None]):
    """Written as the content in base64, or "~" and a packed table; then a comma and its name."""

    also: dict[str, str] = field(default_factory=dict)  # what else an upload sets

    rule = N_("a file")

    def parse(self, text: str) -> File | None:
        content, _, name = text.partition(",")
        name = name[:200] or "table"
        if content.startswith("~"):
            return File(name, b"", content[1:])
        try:
            return File(name, base64.b64decode(content, validate=True)) if text else None
        except ValueError:
            raise InputError(tr("The file arrived damaged. Choose it again.")) from None

    def control_state(self) -> dict[str, Any]:
        return {"also": self.also, "most": limits.MAX_BYTES, "tooLarge": str(limits.too_large())}


@dataclass(frozen=True, eq=False)
class Names(Setting[tuple[str, ...]]):
    """A table's outcome and then its columns, as JSON. The table on show gives the default."""

    options: Mapping[str, str]  # none, but `Ask.choose` sets them

    rule = N_("a list of names")

    def parse(self, text: str) -> tuple[str, ...]:
        if not text.startswith('["'):
            raise ValueError(text)
        return tuple(map(str, orjson.loads(text)))

    def format(self, value: tuple[str, ...]) -> str:
        return orjson.dumps(value).decode() if value else ""

    def control_state(self) -> dict[str, Any]:
        return {"default": self.format(self.default)}


class Results(Setting[dict[str, Floats]]):
    """Arrays that the server handed back, each as its key, a colon and its bytes in base64."""

    rule = N_("results that this server gave")

    def parse(self, text: str) -> dict[str, Floats]:
        pairs = (item.split(":") for item in text.split())
        results = {key: np.frombuffer(base64.b64decode(data)) for key, data in pairs}
        if not all(((values >= 0) & (values < LARGEST_SUM)).all() for values in results.values()):
            raise ValueError(text)
        return results

    def format(self, value: dict[str, Floats]) -> str:
        return " ".join(f"{k}:{base64.b64encode(a.tobytes()).decode()}" for k, a in value.items())


class Codes(Setting[tuple[tuple[int, float], ...]]):
    """Values that mean "missing", by column number: "3:-200,5:99"."""

    rule = N_("a list such as 3:-200,5:99")

    def parse(self, text: str) -> tuple[tuple[int, float], ...]:
        pairs = [item.split(":") for item in text.split(",") if item]
        codes = tuple(dict.fromkeys((int(number), float(value)) for number, value in pairs))
        if len(codes) > MOST_CODES or not all(abs(value) < LARGEST for _, value in codes):
            raise ValueError(text)
        return codes

    def format(self, value: tuple[tuple[int, float], ...]) -> str:
        return ",".join(f"{number}:{repr(code).removesuffix('.0')}" for number, code in value)


class Kinds(Setting[dict[int, str]]):
    """Corrected kinds, by column number: "2t,5n" makes one column text and another numeric."""

    rule = N_("a list such as 2t,5n")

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

    rule = N_("up to {most_points} drawn points", most_points=MOST_POINTS)

    def parse(self, text: str) -> tuple[Point, ...]:
        if not re.fullmatch(rf"v1([ab][0-9]{{6}}){{0,{MOST_POINTS}}}", text):
            raise ValueError(text)
        found = re.findall(r"([ab])(...)(...)", text)
        return tuple(("ab".index(label), int(x), int(y)) for label, x, y in found)

    def format(self, value: tuple[Point, ...]) -> str:
        return "v1" + "".join(f"{'ab'[label]}{x:03}{y:03}" for label, x, y in value)

    def control_state(self) -> dict[str, Any]:
        shape = {"empty": self.format(()), "side": SIDE, "digits": len(str(SIDE - 1))}
        return {"default": self.format(self.default), "most": MOST_POINTS, **shape}
