"""Any model's levels as a family with a knob, for the labs' charts and sliders."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from components.teaching.family import Family, Knob
from core.models.base import Model
from core.models.levels import is_number, rigid_first
from core.wording import shortened

KEY = "level"
LOGARITHMIC_FROM = 20  # the largest level over the smallest


class Rungs(NamedTuple):
    places: list[int]  # among the levels as they were given, from rigid to flexible
    knob: Knob | None


def rungs(level_name: str, levels: Sequence[Any]) -> Rungs:
    """Where a level is no number, such as None or "rbf", the knob counts the levels instead."""
    names = [level_text(level) for level in levels]
    places = [at for at in rigid_first(level_name, levels) if names.index(names[at]) == at]
    if len(places) == 1:
        return Rungs(places, None)
    if not all(map(is_number, levels)):
        ladder = tuple(range(1, len(places) + 1))
        title, shown = f"{level_name}, by step", tuple(names[place] for place in places)
        knob = Knob(KEY, level_name, title, ladder, _middle(ladder), logarithmic=False, names=shown)
        return Rungs(places, knob)
    ladder = tuple(levels[place] for place in places)
    wide = 0 < LOGARITHMIC_FROM * min(ladder) <= max(ladder)
    return Rungs(
        places, Knob(KEY, level_name, level_name, ladder, _middle(ladder), logarithmic=wide)
    )


def titled(name: str, level_name: str, levels: Sequence[Any]) -> tuple[list[int], Family]:
    """A family that is good only for naming a result's levels, and their order."""
    places, knob = rungs(level_name, levels)
    if knob is None and level_name != Model.level_name:
        name = f"{name}, {level_name} = {level_text(levels[0])}"
    return places, Family(name, lambda *_: NotImplemented, knob)


def level_text(level: Any) -> str:
    return f"{level:.10g}" if is_number(level) else shortened(" ".join(str(level).split()), 40)


def _middle(ladder: Sequence[Any]) -> Any:
    return ladder[(len(ladder) - 1) // 2]
