"""What each choice on a slider truly costs, read from whatever the lab itself shows."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.path_chart import Sweep
from components.framework.lab import Scene
from components.framework.picture import Figure, Readout, Trace
from components.teaching.families import FAMILIES, knobs_of
from core.assessment.cross_validation import lowest


@dataclass(frozen=True)
class ErrorPath:
    """A number at each level of one slider, and the axes to draw it on. It is all plain JSON."""

    key: str
    levels: Sequence[float]
    ladder: Sequence[float]  # the slider's own levels, among which one is the best
    values: Sequence[float]  # none, where the lab has no number to follow
    name: str
    is_error: bool  # the true test error, so that the lowest is the best
    x_title: str
    ends: Sequence[float]
    log: bool
    ticks: Sequence[tuple[float, str]]
    y_title: str
    y_range: Sequence[float]
    training: Sequence[float] = ()

    @property
    def best(self) -> int:
        return self._contenders[lowest(np.array(self.values)[self._contenders])]

    @property
    def _contenders(self) -> list[int]:
        return [at for at, level in enumerate(self.levels) if level in self.ladder]

    def value_at(self, level: float) -> float | None:
        return dict(zip(self.levels, self.values, strict=False)).get(level)

    def sweep(self) -> Sweep:
        def name_at(index: int) -> str:
            return level_name(self.key, self.levels[index])

        ends, ticks = (self.ends[0], self.ends[1]), dict(self.ticks) or None
        axis = ends, self.log, ticks
        return Sweep(self.x_title, self.key, None, self.levels, name_at, *axis, self._contenders)


def symbol(key: str) -> str:
    return next((knob.symbol for knob in knobs_of(FAMILIES.values()) if knob.key == key), key)


def level_name(key: str, level: float) -> str:
    """Such as "K = 15" and "noise = 0.3"."""
    return f"{symbol(key)} = {level:g}"


def charted_paths(scene: Scene) -> dict[str, ErrorPath]:
    """Each curve of test error that the scene draws against a slider, by that slider's key."""
    figures = [card for card in scene.picture.cards if isinstance(card, Figure)]
    controls = scene.ask.controls()
    found = [
        _path(pointer.x, controls[pointer.x]["ladder"], figure, test)
        for figure in figures
        for pointer in figure.pointers
        if pointer.x
        and not pointer.y
        and "ladder" in controls[pointer.x]
        and (test := _curve(figure, theme.TEST))
    ]
    # Of several charts along one slider, none is the truth for that slider.
    return {path.key: path for path in found if sum(p.key == path.key for p in found) == 1}


def leading_readout(scene: Scene) -> Readout | None:
    """The true test error if the view shows it, or else its first number."""
    numeric = [it for it in scene.picture.readouts if readout_value(it) is not None]
    return next((it for it in numeric if is_test_error(it)), next(iter(numeric), None))


def is_test_error(readout: Readout) -> bool:
    return bool(readout.answer) and readout.colour == theme.TEST


def readout_value(readout: Readout) -> float | None:
    try:
        value = float(readout.value.replace(",", "").replace("−", "-").removesuffix("%"))
    except ValueError:
        return None
    return value if np.isfinite(value) else None


def _curve(figure: Figure, colour: str) -> Trace | None:
    def fits(trace: Trace) -> bool:
        is_line = trace["mode"] == "lines" and trace["line"]["color"] == colour
        return is_line and "hovertemplate" in trace and np.isfinite(trace["y"]).sum() > 1

    return next(filter(fits, figure.traces), None)


def _path(key: str, ladder: Sequence[float], figure: Figure, test: Trace) -> ErrorPath:
    x, y = figure.layout["xaxis"], figure.layout["yaxis"]
    known, training = np.isfinite(test["y"]), _curve(figure, theme.TRAIN)
    beside = training and np.array_equal(training["x"], test["x"])
    return ErrorPath(
        key,
        test["x"][known].tolist(),
        ladder,
        test["y"][known].tolist(),
        html.unescape(test["name"]),
        True,
        html.unescape(x["title"]["text"]),
        _ends(x),
        x["type"] == "log",
        list(zip(x.get("tickvals", ()), map(html.unescape, x.get("ticktext", ())), strict=True)),
        html.unescape(y["title"]["text"]),
        _ends(y),
        training["y"][known].tolist() if training and beside else (),
    )


def _ends(axis: dict[str, Any]) -> list[float]:
    return [10**end if axis["type"] == "log" else end for end in axis["range"]]
