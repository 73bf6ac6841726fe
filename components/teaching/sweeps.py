"""The levels of a slider as the axis that a path runs along."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.framework.ask import Ask
from components.framework.findings import Sweep
from components.framework.settings import Number, Slider
from components.teaching.family import FLEXIBILITY, Family
from components.teaching.flexibility import Flexibility
from core.language import tr


def along_slider(ask: Ask, slider: Slider[Number], symbol: str, *, log: bool = False) -> Sweep:
    """At `ask.levels(slider)`. A typed level is among them, but cannot be the best."""
    levels, ladder = ask.levels(slider), ask.slider(slider).ladder
    return Sweep(
        tr(slider.label),
        symbol,
        slider.key,
        levels,
        lambda index: f"{symbol} = {levels[index]:g}",
        padded(levels[0], levels[-1], log),
        log,
        log_ticks(min(levels), max(levels)) if log else None,
        [at for at, level in enumerate(levels) if level in ladder],
        symbol,
    )


def toward_flexible(ask: Ask, slider: Slider[Number], symbol: str, *, log: bool = False) -> Sweep:
    title = tr("← rigid      {setting}      flexible →", setting=symbol)
    return replace(along_slider(ask, slider, symbol, log=log), title=title)


def padded(first: float, last: float, log: bool = True) -> tuple[float, float]:
    """The ends of an axis, with a little room for the marker."""
    if log:
        room = (last / first) ** 0.025
        return first / room, last * room
    return first - (last - first) / 40, last + (last - first) / 40


def along(flexibility: Flexibility) -> Sweep:
    """No level is the best until all have been computed."""
    sweep = rigid_to_flexible(flexibility.family, flexibility.levels)
    return replace(sweep, contenders=flexibility.places if flexibility.complete else [])


def log_ticks(low: float, high: float) -> list[float]:
    steps = (1, 2, 5) if high <= 100 * low else (1, 3) if high <= 1000 * low else (1,)
    powers = range(int(np.floor(np.log10(low))), int(np.log10(high)) + 1)
    return [at for power in powers for step in steps if low <= (at := step * 10.0**power) <= high]


def one_level(model: str) -> Sweep:
    title, spoken = tr("This model has no flexibility to choose"), tr("flexibility")
    return Sweep(
        title, spoken, None, [1], lambda _: model, (0, 2), False, {1: model}, None, "level"
    )


def rigid_to_flexible(family: Family, levels: Sequence[float]) -> Sweep:
    def name_at(index: int) -> str:
        return family.name_at(levels[index])

    knob, spoken = family.knob, tr("flexibility, with the most rigid fit at the left")
    if knob is None:
        return one_level(family.title)
    ends = sorted([min(knob.ladder), knob.largest], reverse=knob.ladder[0] > knob.ladder[-1])
    named: dict[float, str] = dict(enumerate(knob.names, 1))
    decades = log_ticks(min(ends), max(ends)) if knob.logarithmic else []
    crowded = max(ends) > 10_000 * min(ends)
    return Sweep(
        f"← {knob.ends[0]}      {knob.symbol}      {knob.ends[1]} →",
        spoken if knob.ends == FLEXIBILITY else knob.symbol,
        knob.key,
        levels,
        name_at,
        padded(ends[0], ends[1], knob.logarithmic),
        knob.logarithmic,
        decades[:: 1 + crowded] or named or None,
        column=knob.symbol,
    )
