"""A surface over the unit square, with its points: in 3-D, or as contours without WebGL."""

from dataclasses import replace
from functools import partial

import numpy as np
from contourpy import LineType, contour_generator

from components.figures import theme
from components.figures.axes import plane
from components.figures.tables import long_table
from components.figures.traces import answer, label, line, points
from components.framework.findings import Answers
from components.framework.picture import Figure, Trace
from core.assessment.boundary import Window
from core.checks import Floats
from core.language import tr
from core.sample import Sample

SIDE = np.linspace(0, 1, 41)
SURFACE_GRID = np.column_stack([axis.ravel() for axis in np.meshgrid(SIDE, SIDE)])
LOW, HIGH = -1, 14
HEIGHT_COLOURS = [[0, "#3f7fc1"], [0.5, "#8fd0c4"], [1, "#f6d568"]]


def surface_figure(
    title: str, heights: Floats, sample: Sample, feet: Floats, hidden_as: Answers
) -> Figure:
    """`heights` are at SURFACE_GRID. Each point's residual ends at its entry in `feet`."""
    z = heights.reshape(len(SIDE), len(SIDE))
    mesh = {"show": True, "start": 0, "end": 1.01, "color": "#ffffff", "highlight": False}
    sheet = {
        "type": "surface",
        "x": SIDE,
        "y": SIDE,
        "z": z,
        "colorscale": HEIGHT_COLOURS,
        "cmin": 2,
        "cmax": 11,
        "opacity": 0.85,
        "showscale": False,
        "hoverinfo": "skip",
        "contours": {"x": mesh, "y": mesh, "z": {"highlight": False}},
    }
    x1, x2, gap = *sample.x.T, np.full(len(sample), np.nan)
    ends = [
        np.column_stack([*pair, gap]).ravel() for pair in ((x1, x1), (x2, x2), (sample.y, feet))
    ]
    residuals = _in_space(
        *ends, mode="lines", line={"color": theme.INK, "width": 3}, hoverinfo="skip"
    )
    marker = {"color": theme.TEST, "size": 4 if len(sample) < 150 else 2.5}
    dots = _in_space(x1, x2, sample.y, mode="markers", marker=marker, name=tr("Training points"))
    alt = tr("A surface over two inputs, with {n} points above and below it.", n=len(sample))
    blocks = (
        (None, tr("Training points"), x1, x2, sample.y),
        (hidden_as, tr("The surface, at the points"), x1, x2, feet),
        (hidden_as, tr("The surface"), *SURFACE_GRID.T, heights),
    )
    table = partial(long_table, ("series", "x₁", "x₂", "y"), *blocks)
    contours, square = _contours(z, sample, hidden_as), plane(Window((0, 1), (0, 1)))
    flat = Figure("surface", title, alt, contours, square, width=1.5, table=table)
    traces = [*answer(hidden_as, sheet, residuals), dots]
    return replace(flat, traces=traces, layout=_SPACE, without_webgl=flat)


def _in_space(x: Floats, y: Floats, z: Floats, **style: object) -> Trace:
    return {"type": "scatter3d", "x": x, "y": y, "z": z, "showlegend": False, **style}


def _contours(z: Floats, sample: Sample, hidden_as: Answers) -> list[Trace]:
    tracer = contour_generator(SIDE, SIDE, z, line_type=LineType.ChunkCombinedNan)
    traces = []
    for height in range(LOW + 1, HIGH):
        (path,) = tracer.lines(height)[0]
        if path is not None:
            x, y = np.asarray(path).T
            middle = np.nanargmin(np.abs(y - 0.5) + np.abs(x - 0.5) / 10)
            traces += [
                line(x, y, theme.BIAS, name=f"y = {height}", width=1.6),
                label(x[middle], y[middle], f" {height}", theme.BIAS),
            ]
    dots = points(
        sample.x[:, 0], sample.x[:, 1], theme.TEST, name=tr("Training points"), keyed=True
    )
    return [*answer(hidden_as, *traces), dots]


def _axis(title: str, low: float, high: float) -> dict[str, object]:
    style = {"gridcolor": theme.RULE, "zeroline": False, "showspikes": False, "nticks": 4}
    return {"title": {"text": title}, "range": [low, high], **style}


_SPACE = {
    "scene": {
        "xaxis": _axis("x₁", 0, 1),
        "yaxis": _axis("x₂", 0, 1),
        "zaxis": _axis("y", LOW, HIGH),
        "aspectmode": "manual",
        "aspectratio": {"x": 1.1, "y": 1.1, "z": 0.85},
        "camera": {"eye": {"x": -1.08, "y": -1.68, "z": 0.58}, "center": {"z": -0.24}},
    },
    "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
    "font": {"size": 12, "color": theme.MUTED},
    "paper_bgcolor": theme.CARD,
    "showlegend": False,
}
