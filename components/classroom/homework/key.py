"""A sealed homework's key: all that marking needs, so that no later release changes a mark."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

import numpy as np
import orjson
from pydantic import BaseModel, Field, FiniteFloat, ValidationError, model_validator

from components.framework.findings import Path, Sweep
from components.questions.keys import near_best
from components.questions.question import Key
from components.teaching.sweeps import log_ticks, padded
from core.checks import InputError
from core.language import tr

KIND, FORMAT = "U-Curve homework key", 1
LARGEST_KEY = 2**21
Points = Annotated[float, Field(gt=0, le=1000)]
Tolerance = Annotated[float, Field(ge=0, le=5)]  # in standard errors


class Results(BaseModel):
    """Of one sample, at each level of the slider, from rigid to flexible."""

    symbol: str  # in English, as are the names, since marking may be in another language
    log: bool
    levels: list[Annotated[str, Field(pattern=r"^-?\d{1,20}(\.\d{1,30})?$")]] = Field(min_length=2)
    names: list[str]
    # These two are rounded as she sees them, so that she can check her own mark.
    estimates: list[FiniteFloat]
    standard_error: float = Field(ge=0, allow_inf_nan=False)  # of the lowest estimate
    truths: list[FiniteFloat]

    @model_validator(mode="after")
    def _aligned(self) -> Self:
        if not len(self.levels) == len(self.names) == len(self.estimates) == len(self.truths):
            raise ValueError
        if self.log and min(map(float, self.levels)) <= 0:
            raise ValueError
        return self

    @property
    def sweep(self) -> Sweep:
        levels, symbol, log = [*map(float, self.levels)], tr(self.symbol), self.log
        ends = padded(levels[0], levels[-1], log)
        ticks = log_ticks(min(levels), max(levels)) if log else None
        return Sweep(
            symbol, symbol, None, levels, self.name_at, ends, log, ticks, None, self.symbol
        )

    def name_at(self, at: int) -> str:
        return self.names[at].replace(self.symbol, tr(self.symbol), 1)

    def path(self, values: list[float]) -> Path:
        return Path("", self.sweep, np.array(values), "", better="low")

    def key(self, tolerance: float, feedback: Callable[[int, bool], str] = lambda *_: "") -> Key:
        within = tolerance * self.standard_error + 1e-9
        return near_best(self.path(self.estimates), within, self.symbol, feedback)


class Terms(BaseModel):
    """What the instructor sets."""

    prompt: str = Field(default="", max_length=4000)
    title: str = Field(default="", max_length=100)
    points: Points = 10
    tolerance: Tolerance = 1


class HomeworkKey(BaseModel):
    kind: Literal["U-Curve homework key"] = "U-Curve homework key"
    format: Literal[1] = 1
    name: str  # which each answer quotes
    link: str  # to the view that it was made from. The samples' seeds are kept nowhere.
    terms: Terms
    samples: list[Results] = Field(min_length=1, max_length=200)


def is_key(data: bytes) -> bool:
    return KIND.encode() in data[:200]


def read_key(data: bytes) -> HomeworkKey:
    if len(data) > LARGEST_KEY or not is_key(data):
        raise InputError(tr("That is not a homework’s key, whose name ends in “key.json”."))
    try:
        content = orjson.loads(data.decode("utf-8-sig"))
        if content["format"] <= FORMAT:
            return HomeworkKey.model_validate(content)
    except (ValidationError, ValueError, KeyError, TypeError):
        raise InputError(tr("The key is damaged. Use the file as it was saved.")) from None
    raise InputError(tr("The key comes from a newer release of U-Curve."))
