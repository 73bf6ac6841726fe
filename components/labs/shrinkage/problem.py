"""The population that a link names, and one method at the penalties on offer."""

from functools import cached_property
from typing import cast

import numpy as np
from numpy.typing import NDArray

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.path_chart import Sweep, padded
from components.figures.placing import out_of_view
from components.figures.traces import answer, line, points, segments
from components.framework.ask import Ask
from components.framework.picture import Column, Figure, Readout, Trace
from components.labs.shrinkage.controls import (
    CORRELATION,
    METHODS,
    MODEL,
    NOISE,
    PENALTY,
    SELECTING,
    SQUARING,
    USEFUL,
    N,
    P,
)
from components.labs.simulations import SEED
from components.teaching.family import Family
from core.assessment.cross_validation import lowest
from core.assessment.shrinkage import selection
from core.checks import Floats
from core.models.penalised import Penalised
from core.populations.linear import SparseLinear
from core.sample import Sample


def penalties(family: Family) -> tuple[tuple[float, ...], float]:
    """A family's ladder, and its default."""
    return SELECTING if cast(Penalised, family.model()).selects else SQUARING


class Problem:
    def __init__(self, ask: Ask) -> None:
        self.ask, self.family = ask, METHODS[ask[MODEL]]
        ladder, default = penalties(self.family)
        ask.offer(PENALTY, ladder, default)
        self.levels = ask.levels(PENALTY)
        self.model = cast(Penalised, self.family.model(self.levels))
        p, useful = ask[P], ask.limit(USEFUL, ask[P])
        options = {"correlation": ask[CORRELATION], "noise": ask[NOISE]}
        self.population = SparseLinear(p, useful, **options)
        written = ", ".join(f"{name}={value}" for name, value in options.items())
        self._source = f"population = SparseLinear({p}, useful={useful}, {written})\n"
        self._places = [self.levels.index(rung) for rung in ladder]
        self.sweep = Sweep(
            "← rigid      penalty λ      flexible →",
            "the penalty, with the strongest at the left",
            PENALTY.key,
            self.levels,
            self.name_at,
            padded(ladder[0], ladder[-1]),
            ticks=[rung for rung in ladder if f"{rung:e}".startswith("1.0")],
            contenders=self._places,
            column="Penalty",
        )
        self.reach = round_up(max(1.18 * self.population.slopes[0], 1.2))
        self._inputs = np.arange(1, p + 1)
        self._size = float(np.clip(300 / p, 4.5, 9))

    @cached_property
    def train(self) -> Sample:
        return self.population.sample(self.ask[N], self.ask[SEED])

    def name_at(self, index: int) -> str:
        return self.family.name_at(self.levels[index])

    def best(self, errors: Floats) -> int:
        """The index of the lowest error. A typed penalty does not compete."""
        return self._places[lowest(errors[self._places])]

    def code(self, index: int, *, sampled: bool = True) -> str:
        train = f"train = population.sample({self.ask[N]}, seed={self.ask[SEED]})\n"
        return f"{self._source}{train * sampled}model = {self.model.at([self.levels[index]])!r}\n"

    def slopes_figure(self, index: int, slopes: Floats) -> Figure:
        """One fit's slopes over the true ones, with its false picks and its misses."""
        at, (kept, false, missed) = self._inputs, selection(slopes, self.population)

        def lollipops(chosen: NDArray[np.bool_], colour: str, name: str) -> list[Trace]:
            x, y = at[chosen], slopes[chosen]
            dots = points(x, y, colour, name=name, size=self._size, keyed=True)
            return [segments(x, 0, x, y, colour, width=1.6), dots]

        lost = points(
            at[missed],
            slopes[missed],
            theme.VARIANCE,
            name="Missed",
            symbol="x",
            size=9,
            keyed=True,
        )
        marks = [
            *lollipops(kept, theme.INK, "Kept"),
            *answer("truth", *lollipops(false, theme.TEST, "False pick"), lost),
        ]
        title = f"{self.family.title_at(self.levels[index])}: each input’s slope"
        return self.against_inputs(title, marks, [Column("Fitted slope", slopes)])

    def against_inputs(self, title: str, marks: list[Trace], columns: list[Column]) -> Figure:
        at, truth = self._inputs, self.population.slopes
        useful, edge = truth != 0, 0.5 + len(at) / 60
        rings = points(
            at[useful],
            truth[useful],
            theme.TRUTH,
            name="True slope",
            symbol="circle-open",
            size=self._size + 3,
            keyed=True,
        )
        ends = 1 - edge, len(at) + edge
        axes = layout(axis("Input", *ends), axis("Slope", -self.reach, self.reach, grid=True))
        zero = line(ends, [0, 0], theme.FAINT, width=1)
        return Figure(
            "slopes",
            title,
            f"The slope that each of the {len(at)} inputs is given, beside its true one.",
            [zero, *answer("truth", rings), *marks, *out_of_view(marks, axes)],
            axes,
            table=lambda: [
                Column("Input", at.tolist()),
                *columns,
                Column("True slope", truth, "truth"),
            ],
        )

    def selection_readouts(self, slopes: Floats) -> list[Readout]:
        kept, false, missed = (str(mask.sum()) for mask in selection(slopes, self.population))
        return [
            Readout("kept", "Kept", kept, theme.INK, f"of {len(slopes)} inputs"),
            Readout("false-picks", "False picks", false, theme.TEST, "useless, but kept", "truth"),
            Readout("missed", "Missed", missed, theme.VARIANCE, "useful, but dropped", "truth"),
        ]
