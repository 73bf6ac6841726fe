"""Each class's fitted density against its true one, in small planes side by side."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from contourpy import contour_generator

from components.figures import theme
from components.figures.axes import bare_plane
from components.figures.classes import class_colour
from components.figures.simulated import plane_of
from components.figures.tables import long_table
from components.figures.traces import answer, area, label, line
from components.framework.findings import Answers
from components.framework.picture import Figure
from core.assessment.boundary import GAP, Window
from core.assessment.densities import Bell, level_holding, true_density
from core.checks import Floats
from core.language import tr
from core.populations.mixture import Mixture

SHARE = 0.8
PITCH = 1.06  # from one plane to the next, in widths
TRUE: Answers = ("bayes", "truth")  # true densities give the Bayes boundary away


def densities(model: str, bells: Sequence[Bell], population: Mixture) -> Figure:
    window, traces, blocks = plane_of(population), [], list[tuple[object, ...]]()
    (left, right), (bottom, top) = window.x, window.y
    fitted_name, true_name = tr("Fitted"), tr("True")
    for index, (bell, name) in enumerate(zip(bells, population.classes, strict=True)):
        shift, colour, first = index * PITCH * (right - left), class_colour(index), index == 0
        fitted, true = bell.outline(SHARE), _true_outline(population, index)
        x, y = np.clip(fitted, (left, bottom), (right, top)).T
        rim = np.where(window.holds(fitted), y, np.nan)
        frame = np.array([left, left, right, right, left]) + shift
        truth = line(true[:, 0] + shift, true[:, 1], theme.TRUTH, name=true_name, width=1.8)
        truth["line"]["dash"], truth["showlegend"] = "dash", first
        traces += [
            area(x + shift, y, theme.CLASS_TINTS[index]),
            line(frame, [bottom, top, top, bottom, bottom], theme.RULE, width=1),
            line(x + shift, rim, colour, name=fitted_name, keyed=first),
            *answer(TRUE, truth),
            label(left + shift, top, f" {name}", colour, "bottom right"),
        ]
        blocks.append((None, fitted_name, name, *fitted.T))
        blocks.append((TRUE, true_name, name, *true[~np.isnan(true[:, 0])].T))
    room = (right - left) / 100
    axes = bare_plane(Window((left - room, frame.max() + room), (bottom - room, top + room)))
    axes |= {name: axes[name] | {"showline": False} for name in ("xaxis", "yaxis")}
    return Figure(
        "densities",
        tr("Densities: where 80% of a class lies"),
        tr("For each class, the ellipse in which {model} expects 80% of its points.", model=model),
        traces,
        axes,
        table=lambda: long_table([tr("outline"), tr("class"), "x₁", "x₂"], *blocks),
    )


@lru_cache(maxsize=64)
def _true_outline(population: Mixture, index: int) -> Floats:
    window = plane_of(population)
    # A log density is nearly straight across a cell, however narrow the class.
    heights = np.log(true_density(population, index, window.grid)).reshape(window.cells, -1)
    level = np.log(level_holding(population, index, SHARE))
    pieces = contour_generator(*window.mesh, heights).lines(level)
    outline = np.vstack([GAP, *(np.vstack([np.asarray(piece), GAP]) for piece in pieces)])
    return np.where(window.holds(outline)[:, None], outline, np.nan)
