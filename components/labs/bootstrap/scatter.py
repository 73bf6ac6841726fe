"""The axes and the lines that both views draw over a sample."""

import numpy as np
from numpy.typing import ArrayLike

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.placing import out_of_view
from components.figures.traces import answer, points, segments
from components.framework.picture import Trace
from core.sample import Sample

ACROSS, UP = 3.5, 6.5
SCATTER_LAYOUT = layout(axis("x", -ACROSS, ACROSS), axis("y", -UP, UP, grid=True), left=44)


def straight(
    intercepts: ArrayLike,
    slopes: ArrayLike,
    colour: str,
    name: str,
    width: float,
    dash: str = "solid",
) -> Trace:
    left, right = (np.add(intercepts, np.multiply(slopes, x)) for x in (-ACROSS, ACROSS))
    return segments(
        -ACROSS, left, ACROSS, right, colour, name=name, width=width, dash=dash, keyed=True
    )


def true_line(slope: float, name: str) -> list[Trace]:
    return answer("truth", straight([0], [slope], theme.TRUTH, name, 2.2, "dash"))


def beyond_the_axes(sample: Sample) -> list[Trace]:
    return out_of_view([points(sample.x[:, 0], sample.y, theme.MUTED)], SCATTER_LAYOUT)
