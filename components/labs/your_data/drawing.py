"""Draw your own: the boundaries and the cross-validated curve follow the brush."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import boundary, class_points
from components.figures.fits import CELLS, class_regions
from components.framework.ask import Ask
from components.framework.elements import el
from components.framework.picture import Column, Figure, Frames, Panel, Picture
from components.labs.your_data import controls as c
from components.labs.your_data.comparison import Comparison, Data
from components.labs.your_data.fit_figures import drawn
from components.labs.your_data.inputs import SIDE
from components.labs.your_data.report import main_readouts, report, unfinished
from components.teaching.families import LECTURES
from core.assessment.boundary import Window
from core.assessment.dependence import Dependence
from core.language import tr
from core.models.least_squares import LeastSquares
from core.populations.mixture import COLOURS
from core.sample import Sample

CLASSES = COLOURS[:2]
LEAST_OF_EACH = 3
WINDOW = Window((0, SIDE), (0, SIDE), CELLS)
AXES = plane(WINDOW) | {"dragmode": False, "hovermode": False}
CANVAS = "canvas"


def drawing_view(ask: Ask) -> Picture | Frames:
    points = np.array(ask[c.POINTS], dtype=int).reshape(-1, 3)
    x, y = points[:, 1:], points[:, 0]
    blue, orange = np.bincount(y, minlength=2)
    tally = tr("Points so far: {blue} blue and {orange} orange.", blue=blue, orange=orange)
    dots = class_points(Sample(x, y, CLASSES), keyed=True) if len(y) else []
    rows = [Column("x", x[:, 0]), Column("y", x[:, 1]), Column("class", np.array(CLASSES)[y])]
    canvas = Figure(CANVAS, tr("Paint here"), tally, dots, AXES, table=lambda: rows)
    if min(blue, orange) < LEAST_OF_EACH:
        ask.conceal(c.MODEL, c.COMPARE, c.ALSO, c.SPLIT, *c.knob_sliders())
        need = tr(
            "Paint at least {n} points of each colour, and the models will follow.", n=LEAST_OF_EACH
        )
        waiting = Panel("waiting", tr("No model yet"), [el("p", need, class_="big")])
        return Picture([canvas, waiting], tally, main_readouts(classes=True))
    sample = Sample(x, y, CLASSES)
    sample.outcome = "class"
    code = f"x = {x.tolist()}\ny = {y.tolist()}\nsample = Sample(x, y, {CLASSES})\n"
    data = Data(sample, Dependence.none(len(y)), code, np.arange(len(y)) + 1)
    # The plane is square, so neighbours are as they look. A kernel's width needs units of 1.
    comparison = Comparison(ask, data, lambda name: name not in LECTURES, first="knn")
    if not comparison.finished:
        return unfinished(comparison, canvas)
    card = drawn(comparison, class_regions(sample, WINDOW, AXES))
    straight = LeastSquares().predict(sample, WINDOW.grid)[0]
    rival = boundary(WINDOW, straight, theme.MUTED, tr("Least squares boundary"), dash="dot")

    def left(index: int) -> list[Figure]:
        figure = card(index)
        return [replace(figure, id=CANVAS, traces=[*figure.traces, rival])]

    return report(comparison, left)
