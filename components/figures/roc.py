"""Each class's scores with a threshold through them, and the ROC curve that it traces."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.classes import class_colour
from components.figures.tables import long_table
from components.figures.traces import answer, bars, label, line, plain, points
from components.framework.findings import Answer
from components.framework.picture import Column, Figure, Layout, Pointer, Trace
from components.framework.settings import steps
from core.assessment.roc import RocCurve, Scores
from core.checks import Floats, Indices
from core.language import tr
from core.wording import shortened

THRESHOLDS = (0.01, *steps(0.02, 0.98, 0.02), 0.99)
EDGES = np.array(steps(0, 1, 0.05))
SHARES = (0, 0.25, 0.5, 0.75, 1)
STEPS_DRAWN = 200
# A taller bar is cut off, and its height is written on it.
TALLEST = 0.4


def unit_square(x_title: str, y_title: str) -> Layout:
    x, y = (axis(title, -0.02, 1.02, ticks=SHARES, grid=True) for title in (x_title, y_title))
    return layout(x, y, left=56)


def thinned(x: Floats, y: Floats) -> Indices:
    """The points of a curve in the unit square that a screen can tell apart, with its corners."""
    travelled = np.append(0, (np.abs(np.diff(x)) + np.abs(np.diff(y))).cumsum())
    moves = np.diff(np.floor(travelled * STEPS_DRAWN / 2)) > 0
    return np.flatnonzero(np.append(True, moves) | np.append(moves, True))


def unit_curve(x: Floats, y: Floats, name: str, colour: str, dash: str = "solid") -> Trace:
    kept, width = thinned(x, y), 2.6 if dash == "solid" else 1.8
    return line(x[kept], y[kept], colour, name=name, width=width, dash=dash, keyed=True)


class RocChart:
    """`at` marks one threshold's point. `bayes` is the curve of the true probabilities."""

    def __init__(
        self,
        curve: RocCurve,
        name: str,
        colour: str = theme.TEST,
        *,
        bayes: RocCurve | None = None,
        hidden_as: Answer | None = None,
    ) -> None:
        self._curve, self._name, self._bayes = curve, name, bayes
        self._colour, self._hidden_as = colour, hidden_as
        self._layout = unit_square(tr("False alarm rate"), tr("Share found (recall)"))
        self._shared = [
            line([0, 1], [0, 1], theme.FAINT, width=1.2, dash="dot"),
            label(0.52, 0.48, tr("guessing"), theme.MUTED, "bottom right", size=11),
        ]
        if bayes:
            best = bayes.false_positive, bayes.true_positive
            self._shared += answer("bayes", unit_curve(*best, tr("Bayes"), theme.TRUTH, "dash"))
        own = unit_curve(curve.false_positive, curve.true_positive, name, colour)
        self._shared += answer(hidden_as, own)

    def at(self, false_alarm_rate: float, recall: float, *marks: Trace) -> Figure:
        dot = points([false_alarm_rate], [recall], self._colour, name=tr("This threshold"), size=13)
        alt = tr("The share of positives found against the false alarm rate, at every threshold.")
        traces = [*self._shared, *answer(self._hidden_as, *marks, dot)]
        return Figure("roc", tr("The ROC curve"), alt, traces, self._layout, table=self._table)

    def _table(self) -> list[Column]:
        def rows(curve: RocCurve) -> list[Floats]:
            lowest = np.array([None, *curve.thresholds[1:]])  # at first, no score is called so
            return [lowest, curve.false_positive, curve.true_positive]

        blocks: list[tuple[object, ...]] = [(self._hidden_as, self._name, *rows(self._curve))]
        if bayes := self._bayes:
            kept = thinned(bayes.false_positive, bayes.true_positive)
            blocks.append(("bayes", tr("Bayes"), *(column[kept] for column in rows(bayes))))
        names = tr("Lowest score called positive"), tr("False alarm rate"), tr("Recall")
        return long_table([tr("Model"), *names], *blocks)


class ScoreChart:
    """The positives' scores above the axis and the negatives' below. A drag sets `key`."""

    def __init__(
        self,
        scores: Scores,
        classes: Sequence[object],
        key: str,
        hidden_as: Answer | None = None,
        width: float = 1.0,
    ) -> None:
        self._width = width
        self._names = [shortened(str(name), 18) for name in classes]
        self._shares, self._key, self._hidden_as = scores.histogram(EDGES), key, hidden_as
        self._tallest = min(round_up(self._shares.max()), TALLEST)
        self._top = top = 1.22 * self._tallest
        ticks = {self._tallest * at: f"{abs(at) * self._tallest:.0%}" for at in (-1, 0, 1)}
        x = axis(tr("Score for {name}", name=self._names[1]), -0.02, 1.02, ticks=(0, 0.5, 1))
        self._layout = layout(x, axis(tr("Share of each class"), -top, top, ticks=ticks))
        self._shared = [*answer(hidden_as, *self._bars(1, 1), *self._bars(0, -1))]

    def at(self, threshold: float) -> Figure:
        top = self._top
        called = bars([threshold], [1.02], top, theme.CLASS_TINTS[1], -top)
        spared = bars([-0.02], [threshold], top, theme.CLASS_TINTS[0], -top)
        cut = line([threshold] * 2, [-top, top], theme.INK, width=2)
        # The threshold divides the figure into the four cells of the confusion matrix.
        sides = [("left", f"{tr('missed')} ", f"{tr('cleared')} ")] if threshold > 0.27 else []
        if threshold < 0.62:
            sides.append(("right", f" {tr('found')}", f" {tr('false alarms')}"))
        words = [
            label(threshold, height, word, theme.INK, f"middle {side}", size=11.5)
            for side, above, below in sides
            for word, height in ((above, 0.94 * top), (below, -0.94 * top))
        ]
        return Figure(
            "scores",
            tr("Each class’s scores"),
            tr("Histograms of the two classes’ scores, with a threshold at {at:g}.", at=threshold),
            [spared, called, *self._shared, cut, *words],
            self._layout,
            [Pointer(x=self._key, drags=True)],
            self._width,
            table=self._table,
        )

    def _bars(self, index: int, sign: int) -> list[Trace]:
        shares, colour = self._shares[index], class_colour(index)
        heights = sign * np.minimum(shares, self._tallest)
        shape = bars(EDGES[:-1] + 0.003, EDGES[1:] - 0.003, heights, colour)
        name = tr("Truly {name}", name=self._names[index])
        traces = [shape | {"name": plain(name), "showlegend": True}]
        for place in np.flatnonzero(shares > self._tallest):
            x, side = (EDGES[place + 1], "right") if place < 15 else (EDGES[place], "left")
            text = f" {shares[place]:.0%} "
            traces.append(label(x, 0.93 * heights[place], text, colour, f"middle {side}", size=11))
        return traces

    def _table(self) -> list[Column]:
        shares = zip(self._names, self._shares, strict=True)
        return [
            Column(tr("Score above"), EDGES[:-1]),
            Column(tr("Score up to"), EDGES[1:]),
            *(Column(tr("Share of {name}", name=n), s, self._hidden_as) for n, s in shares),
        ]
