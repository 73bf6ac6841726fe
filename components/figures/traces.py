"""The few kinds of trace that figures are made of.

All are Plotly scatter traces, which is what lets one canvas painter preview any figure during a
drag, and one SVG writer make its thumbnail. A trace with a name is data; one `keyed`
also shows in the key above its figure.
"""

import html
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from components.figures import theme
from components.framework.findings import Answers
from components.framework.picture import Trace


def plain(text: str) -> str:
    """Text that Plotly will show as it is, taking none of it for markup or a template."""
    escaped = html.escape(str(text), quote=False)
    return escaped.replace("%{", "&#37;{").replace("$", "&#36;")


def line(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    *,
    name: str = "",
    width: float = 2.2,
    dash: str = "solid",
    keyed: bool = False,
    hover: bool = False,
) -> Trace:
    """NaN lifts the pen. `dash` is "solid", "dash", "dot" or "dashdot"."""
    style = {"color": colour, "width": width, "dash": dash}
    return _scatter(x, y, "lines", name, keyed, hover, line=style)


def points(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    *,
    name: str = "",
    size: float = 7,
    symbol: str = "circle",
    opacity: float = 1.0,
    keyed: bool = False,
    hover: bool = True,
) -> Trace:
    """`symbol` is one of `theme.CLASS_SYMBOLS`, with "-open" for an outline alone."""
    outline = {"color": colour, "width": 1.6}
    if not symbol.endswith("-open"):
        outline = {"color": theme.CARD, "width": 0.7 if size > 5 and opacity == 1 else 0}
    marker = {"color": colour, "size": size, "symbol": symbol, "opacity": opacity, "line": outline}
    return _scatter(x, y, "markers", name, keyed, hover and bool(name), marker=marker)


def area(
    x: ArrayLike,
    y: ArrayLike,
    fill: str,
    *,
    outline: str = theme.INK,
    width: float = 0,
    name: str = "",
    keyed: bool = False,
) -> Trace:
    """Polygons, divided by NaN."""
    style = {"color": outline, "width": width}
    return _scatter(x, y, "lines", name, keyed, False, line=style, fill="toself", fillcolor=fill)


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, fill: str, name: str = "") -> Trace:
    x, low, high = np.broadcast_arrays(x, low, high)
    return area(np.append(x, x[::-1]), np.append(low, high[::-1]), fill, name=name)


def bars(
    left: ArrayLike, right: ArrayLike, top: ArrayLike, fill: str, bottom: ArrayLike = 0
) -> Trace:
    x = _interleaved(left, left, right, right, left)
    y = _interleaved(*np.broadcast_arrays(bottom, top, top, bottom, bottom, left)[:5])
    return area(x, y, fill)


def segments(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colour: str, **style: Any
) -> Trace:
    """Separate straight lines, from each (x0, y0) to its (x1, y1)."""
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    return line(_interleaved(x0, x1), _interleaved(y0, y1), colour, **style)


def lines(x: ArrayLike, rows: ArrayLike, colour: str, **style: Any) -> Trace:
    """One curve over `x` for each row, as a single trace."""
    curves = np.pad(np.asarray(rows, dtype=float), ((0, 0), (0, 1)), constant_values=np.nan)
    return line(np.tile(np.append(x, np.nan), len(curves)), curves.ravel(), colour, **style)


def label(
    x: float, y: float, text: str, colour: str, position: str = "middle right", size: float = 12.5
) -> Trace:
    """Text beside a point. It may run into the figure's margin."""
    style = {"textposition": position, "textfont": {"color": colour, "size": size}}
    return _scatter(
        [x], [y], "text", "", False, False, text=[plain(text)], cliponaxis=False, **style
    )


def answer(kind: Answers, *traces: Trace) -> list[Trace]:
    """Mark traces as an answer that a link can hide."""
    return [{**trace, "meta": kind} if kind else trace for trace in traces]


def spread_apart(heights: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Heights for labels: near those wanted, in the same order, and at least `gap` apart."""
    order = np.argsort(heights, kind="stable")
    lift = gap * np.arange(len(order))
    wanted = np.clip(np.asarray(heights)[order], low, high) - lift
    up, down = np.maximum.accumulate(wanted), np.minimum.accumulate(wanted[::-1])[::-1]
    placed = np.clip((up + down) / 2, low, high - lift.max(initial=0)) + lift
    return [float(height) for height in placed[np.argsort(order)]]


def _scatter(
    x: ArrayLike, y: ArrayLike, mode: str, name: str, keyed: bool, hover: bool, **style: Any
) -> Trace:
    trace: Trace = {
        "type": "scatter",
        "mode": mode,
        "x": np.asarray(x, dtype=float),
        "y": np.asarray(y, dtype=float),
        "name": plain(name),
        "showlegend": keyed,
        **style,
    }
    if hover:
        across, up = (f"%{{{axis}:{_format(trace[axis])}}}" for axis in "xy")
        return trace | {"hovertemplate": f"%{{fullData.name}}<br>{across}, {up}<extra></extra>"}
    return trace | {"hoverinfo": "skip"}


def _format(values: Any) -> str:
    """Enough digits to tell close values apart, and all those of a whole number."""
    high, low = np.fmax.reduce(values, initial=-np.inf), np.fmin.reduce(values, initial=np.inf)
    size = max(abs(high), abs(low))
    if not 0 < size < 1e12:
        return ".4~g"
    digits = max(4 + math.log10(size / ((high - low) or size)), math.log10(size) + 1, 4)
    return f".{min(int(digits), 15)}~g"


def _interleaved(*columns: ArrayLike) -> ArrayLike:
    return np.column_stack(np.broadcast_arrays(*columns, np.nan)).ravel()
