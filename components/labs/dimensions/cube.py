"""The edge of a cube that holds a share of the data: drawn up to p = 3, and plotted beyond."""

from itertools import product

import numpy as np

from components.figures import theme
from components.figures.axes import axis, bare_plane, layout
from components.figures.placing import labels_last
from components.figures.traces import area, label, line, points, segments
from components.framework.ask import Ask
from components.framework.picture import Column, Figure, Frames, Picture, Pointer, Readout, Trace
from components.labs.dimensions.controls import SHARE, P
from components.teaching.scripts import script
from components.teaching.wording import number, percent
from core.assessment.boundary import Window
from core.assessment.dimensions import cube_edge
from core.checks import Floats
from core.wording import counted

# Where each input's direction points on the page, and where each drawing's corner is.
DIRECTIONS = np.array([[1, 0], [0, 1], [0.42, 0.3]])
CORNERS = {1: (0.15, 2.35), 2: (1.65, 1.85), 3: (0.15, 0.3)}
COMPARED = (1, 2, 3, 10)
SHARES = np.linspace(0, 1, 161) ** 4  # dense near zero, where the curves are steep


def cube_view(ask: Ask) -> Frames:
    share = ask[SHARE]
    drawings = [trace for p in CORNERS for trace in _drawing(p, float(cube_edge(share, p)))]
    sheet = bare_plane(Window((0, 3.1), (0, 3.1)))
    sheet |= {name: sheet[name] | {"showline": False} for name in ("xaxis", "yaxis")}
    others = [trace for p in COMPARED for trace in _compared(p)]
    axes = layout(
        axis("Share of the data in the cube, r", -0.01, 1),
        axis("Edge of the cube", 0, 1.03, grid=True),
    )
    held = f"{100 * share:g}%"

    def picture(p: int) -> Picture:
        edge = float(cube_edge(share, p))
        drawn = Figure(
            "cubes",
            f"The corner that holds {held} of the data",
            f"A line, a square and a cube, each with the corner that holds {held} shaded.",
            [*drawings, *_edge_alone(p, edge)],
            sheet,
            table=lambda: _table(share, sorted({*CORNERS, p})),
        )
        own = [
            line([share, share, 0], [0, edge, edge], theme.FAINT, width=1.5),
            line(SHARES, cube_edge(SHARES, p), theme.TEST, name=f"p = {p}", width=3, keyed=True),
            points([share], [edge], theme.TEST, size=12),
        ]
        plotted = Figure(
            "edge-curve",
            "The edge is the p-th root of r",
            f"The cube’s edge against the share that it holds, for p = {p} among others.",
            labels_last([*others, *own]),
            axes,
            [Pointer(x=SHARE.key, drags=True)],
        )
        hint = "as a share of each input’s range"
        return Picture(
            [drawn, plotted],
            f"With {counted(p, 'input')}, a cube that holds {held} of the data spans "
            f"{percent(edge)} of {'its' if p == 1 else 'each one’s'} range. {_verdict(edge)}",
            [Readout("edge", "Edge of the cube", number(edge), theme.TEST, hint)],
            code=script(f"r, p = {share}, {p}", {"Edge of the cube": "r ** (1 / p)"}),
        )

    return ask.frames(P, picture)


def _verdict(edge: float) -> str:
    if round(edge, 3) >= 0.5:
        return "Such neighbours are not near."
    return "That is local." if round(edge, 3) <= 0.2 else "That is only roughly local."


def _table(share: float, inputs: list[int]) -> list[Column]:
    return [
        Column("Number of inputs, p", inputs),
        Column("Share of the data in the cube, r", [share] * len(inputs)),
        Column("Edge of the cube", cube_edge(share, inputs)),
    ]


def _compared(p: int) -> list[Trace]:
    at = 0.62 / p**0.45
    return [
        line(SHARES, cube_edge(SHARES, p), theme.FAINT, name=f"p = {p}, to compare", width=1.6),
        label(at, float(cube_edge(at, p)), f" p = {p}", theme.MUTED, "bottom right"),
    ]


def _drawing(p: int, edge: float) -> list[Trace]:
    corner = np.array(CORNERS[p])
    caption = label(
        corner[0], corner[1] - 0.06, f"p = {p}: edge {number(edge)}", theme.INK, "bottom right", 14
    )
    outline = [(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 1, 1), (0, 1, 1), (0, 1, 0)]
    x, y = (corner + edge * np.array(outline)[:, :p] @ DIRECTIONS[:p]).T
    shade = area(x, y, theme.VARIANCE_TINT)
    whole, part = (
        _wire(corner, p, 1, theme.MUTED, 1.4),
        _wire(corner, p, edge, theme.VARIANCE, 6 / p),
    )
    return [shade, whole, part | {"name": f"p = {p}"}, caption]


def _wire(corner: Floats, p: int, edge: float, colour: str, width: float) -> Trace:
    vertices = np.array(list(product((0, 1), repeat=p)))
    pairs = [
        (a, b) for a, b in product(vertices, repeat=2) if (b - a).sum() == abs(b - a).sum() == 1
    ]
    start, end = (
        corner + edge * np.array(ends) @ DIRECTIONS[:p] for ends in zip(*pairs, strict=True)
    )
    return segments(start[:, 0], start[:, 1], end[:, 0], end[:, 1], colour, width=width)


def _edge_alone(p: int, edge: float) -> list[Trace]:
    """Any p: no cube can be drawn, but one of its edges can."""
    left, height = 1.9, 0.9
    return [
        label(left, height + 0.1, "one edge of the cube", theme.MUTED, "top right"),
        line([left, left + 1], [height] * 2, theme.MUTED, width=1.4),
        line([left, left + edge], [height] * 2, theme.TEST, width=6),
        label(left, height - 0.06, f"p = {p}: edge {number(edge)}", theme.TEST, "bottom right", 14),
    ]
