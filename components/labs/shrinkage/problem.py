"""The population that a link names, and one method at the penalties on offer."""

import numpy as np
from numpy.typing import NDArray

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.placing import out_of_view
from components.figures.traces import answer, line, points, segments
from components.framework.ask import Ask
from components.framework.picture import Column, Figure, Layout, Trace
from components.labs.shrinkage.controls import (
    CORRELATION,
    METHODS,
    MODEL,
    NOISE,
    PENALTY,
    USEFUL,
    N,
    P,
)
from components.labs.simulations import SEED
from components.teaching.errors import Errors, error_paths
from components.teaching.flexibility import Flexibility
from components.teaching.sweeps import along
from core.assessment.errors import error_curve
from core.assessment.shrinkage import selection
from core.checks import Floats
from core.language import tr
from core.models.penalised import Penalised
from core.populations.linear import SparseLinear


class Problem(Flexibility):
    model: Penalised

    def __init__(self, ask: Ask) -> None:
        family, p, useful = METHODS[ask[MODEL]], ask[P], ask.limit(USEFUL, ask[P])
        ask.offer(PENALTY, family.ladder, family.knobs[0].default)
        options = {"correlation": ask[CORRELATION], "noise": ask[NOISE]}
        self.population = SparseLinear(p, useful, **options)
        super().__init__(ask, family, self.population.sample(ask[N], ask[SEED]))
        written = ", ".join(f"{name}={value}" for name, value in options.items())
        self._population = f"population = SparseLinear({p}, useful={useful}, {written})\n"
        self.sweep = along(self)
        self.extent = round_up(max(1.18 * self.population.slopes[0], 1.2))  # of an axis of slopes
        self.inputs = np.arange(1, p + 1)
        self._size = float(np.clip(300 / p, 4.5, 9))

    def errors(self) -> Errors:
        curve = error_curve(self.model, self.sample, self.population)
        return error_paths(self.sweep, curve.train, curve.test, self.population, self.family.title)

    def code(self, index: int, *, sampled: bool = True) -> str:
        """With its sample, it has `train` and `errors` too."""
        start = f"{self._population}model = {self.source(self.levels[index])}\n"
        fit = f"""train = population.sample({self.ask[N]}, seed={self.ask[SEED]})
errors = error_curve(model, train, population)\n"""
        return start + fit if sampled else start

    def slopes_figure(self, index: int, slopes: Floats) -> Figure:
        """One fit's slopes over the true ones, with its false picks and its misses."""
        at, (kept, false, missed) = self.inputs, selection(slopes, self.population)

        def lollipops(chosen: NDArray[np.bool_], colour: str, name: str) -> list[Trace]:
            x, y = at[chosen], slopes[chosen]
            dots = points(x, y, colour, name=name, size=self._size, keyed=True)
            return [segments(x, 0, x, y, colour, width=1.6), dots]

        lost = points(
            at[missed], 0 * at[missed], theme.VARIANCE, name=tr("Missed"), symbol="x", size=9
        )
        mistakes = [*lollipops(false, theme.TEST, tr("False pick")), lost | {"showlegend": True}]
        marks = [*lollipops(kept, theme.INK, tr("Kept")), *answer("truth", *mistakes)]
        title = tr("{model}: each input’s slope", model=self.title_at(index))
        return self.against_inputs(title, marks, [Column(tr("Fitted slope"), slopes)])

    def against_inputs(self, title: str, marks: list[Trace], columns: list[Column]) -> Figure:
        at, truth, name = self.inputs, self.population.slopes, tr("True slope")
        useful, edge, size = (at[truth != 0], truth[truth != 0]), 0.5 + len(at) / 60, self._size + 3
        rings = points(*useful, theme.TRUTH, name=name, symbol="circle-open", size=size, keyed=True)
        ends = 1 - edge, len(at) + edge
        axes = layout(axis(tr("Input"), *ends), self.slope_axis())
        zero = line(ends, [0, 0], theme.FAINT, width=1)
        return Figure(
            "slopes",
            title,
            tr("The slope that each input is given, beside its true one."),
            [zero, *answer("truth", rings), *marks, *out_of_view(marks, axes)],
            axes,
            table=lambda: [Column(tr("Input"), at), *columns, Column(name, truth, "truth")],
        )

    def slope_axis(self) -> Layout:
        return axis(tr("Slope"), -self.extent, self.extent, grid=True)
