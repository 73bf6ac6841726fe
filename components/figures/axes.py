"""Layouts. Every axis has a stated range, so that it holds still while a slider moves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.traces import plain
from components.framework.picture import Layout
from core.assessment.boundary import Window

Axis = dict[str, Any]
ROUND_NUMBERS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
TITLE_ROOM, DIGIT_WIDTH = 27, 8.6
LONGEST_TICK = 6  # beyond that, Plotly abbreviates


def axis(
    title: str,
    low: float,
    high: float,
    *,
    log: bool = False,
    ticks: Sequence[float] | Mapping[float, str] | None = None,
    grid: bool = False,
) -> Axis:
    """`low` is at the left or bottom, even where it is the larger number."""
    style: Axis = {
        "title": {"text": plain(title), "standoff": 6, "font": {"size": 12.5}},
        "type": "log" if log else "linear",
        "range": [float(np.log10(end) if log else end) for end in (low, high)],
        "showgrid": grid,
        "gridcolor": theme.GRID,
        "zeroline": False,
        "showline": True,
        "linecolor": theme.RULE,
        "ticks": "outside",
        "ticklen": 4,
        "tickcolor": theme.RULE,
        "tickangle": 0,
        "nticks": 8,
    }
    # A user's own units can need more room; and Plotly would write millionths as "μ".
    if not log and not 0.01 < (size := max(abs(low), abs(high))) < 10_000:
        style |= {"automargin": True, "exponentformat": "power" if size < 1 else "B"}
    if ticks is not None:
        names = ticks if isinstance(ticks, Mapping) else {at: f"{at:,g}" for at in ticks}
        style |= {"tickvals": [*map(float, names)], "ticktext": [*map(plain, names.values())]}
    return style


def layout(
    x: Axis, y: Axis, *, right: int = 12, left: int = 50, bottom: int = 42, top: int = 8
) -> Layout:
    """Margins are in pixels. `left` grows where the title of y would run into its ticks."""
    if y["title"]["text"]:
        left = max(left, round(TITLE_ROOM + DIGIT_WIDTH * _longest_tick(y)))
    return {
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": left, "r": right, "t": top, "b": bottom},
        "font": {"size": 12, "color": theme.MUTED},
        "paper_bgcolor": theme.CARD,
        "plot_bgcolor": theme.CARD,
        "hovermode": "closest",
        "showlegend": False,
    }


def _longest_tick(y: Axis) -> int:
    """In digits. Plotly chooses the ticks, about a round tenth to a half of the range apart."""
    if "ticktext" in y:
        return max(map(len, y["ticktext"]), default=0)
    low, high = sorted(y["range"])
    decimals = max(0, -int(np.floor(np.log10((high - low) / 4 or 1))))
    return min(max(len(f"{end:.{decimals}f}") for end in (low, high)), LONGEST_TICK)


def plane(window: Window, titles: Sequence[str] = ("x₁", "x₂"), *, square: bool = True) -> Layout:
    """The input plane. Where it is `square`, distances are true and a circle is round."""
    x, y = (
        axis(title, low, high) | {"mirror": True, "minallowed": low, "maxallowed": high}
        for title, (low, high) in zip(titles, (window.x, window.y), strict=True)
    )
    if square:
        x |= {"constrain": "domain"}
        y |= {"constrain": "domain", "scaleanchor": "x"}
    return layout(x, y, left=42 if square else 56, right=8)


def bare_plane(window: Window) -> Layout:
    """A small square plane with no ticks or titles."""
    full = plane(window)
    hidden = {"showticklabels": False, "ticks": "", "title": {"text": ""}}
    axes = {name: full[name] | hidden for name in ("xaxis", "yaxis")}
    return full | axes | {"margin": {"l": 2, "r": 2, "t": 2, "b": 8}}


def round_up(value: float) -> float:
    """The next round number, for the top of an axis that should seldom change."""
    if value <= 0:
        return 1.0
    power = 10 ** float(np.floor(np.log10(value)))
    return next(step for step in ROUND_NUMBERS if step * power >= value * (1 - 1e-9)) * power
