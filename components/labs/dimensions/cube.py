"""The edge of a cube that holds a share of the data: drawn up to p = 3, and plotted beyond."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from components.figures import theme
from components.figures.axes import axis, bare_plane, layout
from components.figures.placing import labels_last
from components.figures.tables import long_table
from components.figures.traces import area, label, line, points, segments
from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import (
    Column,
    Columns,
    Figure,
    Frames,
    Picture,
    Pointer,
    Trace,
)
from components.framework.wording import number, percent, sentences
from components.labs.dimensions.controls import SHARE, P, along_p
from components.teaching.scripts import script
from core.assessment.boundary import Window
from core.assessment.dimensions import cube_edge, cube_wires
from core.checks import Floats
from core.language import tr, trn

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
    x_title, name = tr("Share of the data in the cube, r"), tr("Edge of the cube")
    axes = layout(axis(x_title, -0.01, 1), axis(name, 0, 1.03, grid=True))
    levels, held, hint = ask.levels(P), f"{100 * share:g}%", tr("as a share of each input’s range")
    edges = Path("edge", along_p(ask), cube_edge(share, levels), name, hint, colour=theme.TEST)

    def table(inputs: Iterable[int], shares: ArrayLike) -> list[Column]:
        blocks = ((None, p, shares, cube_edge(shares, p)) for p in sorted(inputs))
        return long_table([tr(P.label), x_title, name], *blocks)

    def draw(p: int, edge: float) -> Columns:
        drawn = Figure(
            "cubes",
            tr("The corner that holds {held} of the data", held=held),
            tr("A line, a square and a cube, each with a corner of {held} shaded.", held=held),
            [*drawings, *_edge_alone(p, edge)],
            sheet,
            table=lambda: table({*CORNERS, p}, share),
        )
        own = [
            line([share, share, 0], [0, edge, edge], theme.FAINT, width=1.5),
            line(SHARES, cube_edge(SHARES, p), theme.TEST, name=f"p = {p}", width=3, keyed=True),
            points([share], [edge], theme.TEST, size=12),
        ]
        plotted = Figure(
            "edge-curve",
            tr("The edge is the p-th root of r"),
            tr("The cube’s edge against the share that it holds, for p = {p} among others.", p=p),
            labels_last([*others, *own]),
            axes,
            [Pointer(x=SHARE.key, drags=True)],
            table=lambda: table({*COMPARED, p}, SHARES),
        )
        return [drawn, plotted]

    def picture(p: int) -> Picture:
        edge = edges.at(levels.index(p), code="r ** (1 / p)")
        story = trn(
            "With {count} input, a cube that holds {held} of the data spans {edge} of its range.",
            "With {count} inputs, a cube that holds {held} of the data spans {edge} of each range.",
            p,
            held=held,
            edge=percent(edge.value),
        )
        caption, code = sentences(story, _verdict(edge.value)), f"r, p = {share}, {p}"
        return Picture(lambda: draw(p, edge.value), caption, [edge], code=script(code, [edge]))

    return ask.frames(P, picture)


def _verdict(edge: float) -> str:
    if round(edge, 3) >= 0.5:
        return tr("Such neighbours are not near.")
    return tr("That is local.") if round(edge, 3) <= 0.2 else tr("That is only roughly local.")


def _edge_label(x: float, y: float, p: int, edge: float, colour: str) -> Trace:
    text = tr("p = {p}: edge {edge}", p=p, edge=number(edge))
    return label(x, y - 0.06, text, colour, "bottom right", 14)


def _compared(p: int) -> list[Trace]:
    at = 0.62 / p**0.45
    return [
        line(SHARES, cube_edge(SHARES, p), theme.FAINT, name=f"p = {p}", width=1.6),
        label(at, float(cube_edge(at, p)), f" p = {p}", theme.MUTED, "bottom right"),
    ]


def _drawing(p: int, edge: float) -> list[Trace]:
    corner = np.array(CORNERS[p])
    outline = [(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 1, 1), (0, 1, 1), (0, 1, 0)]
    x, y = (corner + edge * np.array(outline)[:, :p] @ DIRECTIONS[:p]).T
    shade = area(x, y, theme.VARIANCE_TINT)
    part = _wire(corner, p, edge, theme.VARIANCE, 6 / p) | {"name": f"p = {p}"}
    caption = _edge_label(*CORNERS[p], p, edge, theme.INK)
    return [shade, _wire(corner, p, 1, theme.MUTED, 1.4), part, caption]


def _wire(corner: Floats, p: int, edge: float, colour: str, width: float) -> Trace:
    start, end = corner + edge * cube_wires(p) @ DIRECTIONS[:p]
    return segments(start[:, 0], start[:, 1], end[:, 0], end[:, 1], colour, width=width)


def _edge_alone(p: int, edge: float) -> list[Trace]:
    """Any p: no cube can be drawn, but one of its edges can."""
    left, height = 1.9, 0.9
    return [
        label(left, height + 0.1, tr("one edge of the cube"), theme.MUTED, "top right"),
        line([left, left + 1], [height] * 2, theme.MUTED, width=1.4),
        line([left, left + edge], [height] * 2, theme.TEST, width=6),
        _edge_label(left, height, p, edge, theme.TEST),
    ]
