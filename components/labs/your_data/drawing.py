"""Draw your own: the boundaries and the cross-validated curve follow the brush."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import boundary, class_points
from components.figures.fits import CELLS
from components.framework.ask import Ask
from components.framework.elements import el
from components.framework.picture import Figure, Frames, Panel, Picture
from components.labs.your_data import controls as c
from components.labs.your_data.comparison import Comparison, Rows
from components.labs.your_data.downloads import Lines
from components.labs.your_data.fit_figures import boundary_cards
from components.labs.your_data.inputs import SIDE
from components.labs.your_data.report import Origin, Report, main_readouts, unfinished
from components.teaching.families import LECTURES
from core.assessment.boundary import Window
from core.assessment.dependence import Dependence
from core.models.least_squares import LeastSquares
from core.populations.mixture import COLOURS
from core.sample import Sample
from core.wording import counted

CLASSES = COLOURS[:2]
LEAST_OF_EACH = 3
WINDOW = Window((0, SIDE), (0, SIDE), CELLS)
AXES = plane(WINDOW) | {"dragmode": False, "hovermode": False}
CANVAS = "canvas"


def drawing_view(ask: Ask) -> Picture | Frames:
    drawn = np.array(ask[c.POINTS], dtype=int).reshape(-1, 3)
    counts = np.bincount(drawn[:, 0], minlength=2)
    sample = Sample(drawn[:, 1:], drawn[:, 0], CLASSES) if len(drawn) else None
    if sample is None or counts.min() < LEAST_OF_EACH:
        ask.conceal(c.MODEL, c.COMPARE, c.SPLIT, *c.knob_sliders())
        return _too_few(sample, counts.tolist())
    rows = Rows(sample, Dependence.none(len(sample)))
    # The plane is square, so neighbours are as they look. A kernel's width needs units of 1.
    comparison = Comparison(ask, rows, lambda name: name not in LECTURES, first="knn")
    if not comparison.finished:
        return unfinished(comparison, [_canvas(sample, counts.tolist())])
    x, y = drawn[:, 1:].tolist(), drawn[:, 0].tolist()
    code = f"x = {x}\ny = {y}\nsample = Sample(x, y, {CLASSES})\n"
    report = Report(comparison, Origin(code, Lines("class", np.arange(len(sample)) + 1)))
    card = boundary_cards(comparison, WINDOW, AXES)

    straight = LeastSquares().predict(sample, WINDOW.grid)[0]
    rival = boundary(WINDOW, straight, theme.MUTED, "Least squares", dash="dot")

    def picture(index: int) -> Picture:
        figure = card(index)
        return report.picture(index, [replace(figure, id=CANVAS, traces=[*figure.traces, rival])])

    return comparison.flexibility.frames(picture)


def _canvas(sample: Sample | None, counts: list[int]) -> Figure:
    dots = class_points(sample, keyed=True) if sample else []
    return Figure(CANVAS, "Paint here", f"A drawing of {_tally(counts)}.", dots, AXES)


def _tally(counts: list[int]) -> str:
    blue, orange = (counted(n, f"{name} point") for n, name in zip(counts, CLASSES, strict=True))
    return f"{blue} and {orange}"


def _too_few(sample: Sample | None, counts: list[int]) -> Picture:
    need = f"Paint at least {LEAST_OF_EACH} points of each colour, and the models will follow."
    waiting = Panel("waiting", "No model yet", [el("p", need, class_="big")])
    caption = f"So far there are {_tally(counts)}."
    return Picture([_canvas(sample, counts), waiting], caption, main_readouts(classes=True))
