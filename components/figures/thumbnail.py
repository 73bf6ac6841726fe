"""A figure's marks as a small SVG, without a browser: no axes and no text."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from components.figures.placing import scales
from components.framework.files import ASSETS
from components.framework.picture import Figure, Trace
from core.checks import Floats

SIDE = 300
GAP = 12
MOST_MARKERS = 400
DASHES = {"solid": "none", "dash": "8 6", "dot": "2 5", "dashdot": "9 4 2 4"}


def thumbnail(figures: Sequence[Figure]) -> str:
    """The figures side by side, each square. It follows the page between light and dark."""
    tiles = "".join(
        f'<svg x="{index * (SIDE + GAP)}" width="{SIDE}" height="{SIDE}">{_marks(figure)}</svg>'
        for index, figure in enumerate(figures)
    )
    width = max(len(figures), 1) * (SIDE + GAP) - GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {SIDE}" '
        f'stroke-linejoin="round"><style>{_palette()}</style>{tiles}</svg>'
    )


@cache
def _palette() -> str:
    return " ".join((ASSETS / "styles" / "palette.css").read_text(encoding="utf-8").split())


def _marks(figure: Figure) -> str:
    flat = figure.without_webgl or figure
    frame = f'<rect width="{SIDE}" height="{SIDE}" style="fill:none;stroke:var(--rule)"/>'
    return "".join(_trace(trace, flat.layout) for trace in flat.traces) + frame


def _trace(trace: Trace, layout: dict[str, Any]) -> str:
    if trace["type"] != "scatter" or trace["mode"] == "text":
        return ""
    across, up = scales(layout)
    x, y = SIDE * np.clip([across.share(trace["x"]), 1 - up.share(trace["y"])], -50, 50)
    if trace["mode"] == "markers":
        return _markers(x[:MOST_MARKERS], y[:MOST_MARKERS], trace["marker"])
    drawn = np.isfinite(x + y)
    starts = drawn & ~np.append(False, drawn[:-1])
    path = "".join(
        f"{'M' if start else 'L'}{right:.1f} {down:.1f}"
        for right, down, start in zip(x[drawn], y[drawn], starts[drawn], strict=True)
    )
    pen = trace["line"]
    dashes = DASHES[pen.get("dash", "solid")]
    return (
        f'<path d="{path}" style="fill:{trace.get("fillcolor", "none")};stroke:{pen["color"]};'
        f'stroke-width:{pen["width"] * 1.2:.1f};stroke-dasharray:{dashes}"/>'
    )


def _markers(x: Floats, y: Floats, marker: dict[str, Any]) -> str:
    colour = marker["color"]
    paint = f"fill:none;stroke:{colour}" if marker["symbol"].endswith("-open") else f"fill:{colour}"
    dots = "".join(
        f'<circle cx="{across:.0f}" cy="{down:.0f}" r="{marker["size"] * 0.45:.1f}"/>'
        for across, down in zip(x, y, strict=True)
        if np.isfinite(across + down)
    )
    return f'<g style="{paint};opacity:{marker["opacity"]}">{dots}</g>'
