"""Resample one sample, and watch its slopes pile up beside the true sampling distribution."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.classes import marker_size
from components.figures.placing import out_of_view
from components.figures.traces import answer, bars, line, points
from components.framework.ask import Ask
from components.framework.picture import Column, Figure, Frames, Picture, Readout, Trace
from components.labs.bootstrap.controls import COUNT, DRAW, UNEQUAL, N, chosen_trend
from components.labs.bootstrap.scatter import SCATTER_LAYOUT, beyond_the_axes, straight, true_line
from components.labs.simulations import SEED
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment.bootstrap import Resamples, sampling_distribution, spread_so_far
from core.assessment.coefficients import coefficient_intervals
from core.models.least_squares import LeastSquares
from core.wording import counted

MOST_GHOSTS = 40
BINS = 40
# Until there are so many slopes, each adds a brick of one size. Then the pile keeps its area.
FULL_PILE = 40
# Two standard errors within this ratio tell the same story.
ALIKE = 1.2
RESULTS = {
    "This sample’s slope": "formula.estimate[1]",
    "Bootstrap’s standard error": "slopes.std(ddof=1)",
    "Formula’s standard error": "formula.standard_error[1]",
    "True standard error": "truth.standard_error",
}


def resampling_view(ask: Ask) -> Frames:
    return ask.frames(COUNT, Resampling(ask).picture)


class Resampling:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        population, self._code = chosen_trend(ask)
        self._sample = population.sample(ask[N], ask[SEED])
        resamples = Resamples(ask[N], COUNT.high, ask[DRAW])
        self._times = resamples.times
        self._intercepts, self._slopes = resamples.lines(self._sample)
        formula = coefficient_intervals(LeastSquares(), self._sample)
        self._slope, self._by_formula = formula.estimate[1], formula.standard_error[1]
        self._truth = truth = sampling_distribution(population, ask[N])
        self._over_points = [*true_line(truth.centre, "True line"), *beyond_the_axes(self._sample)]

        reach = round_up(4.5 * truth.standard_error)
        self._edges = truth.centre + np.linspace(-reach, reach, BINS + 1)
        across = truth.centre + np.linspace(-reach, reach, 121)
        density = truth.density(across)
        self._true_columns = [
            Column("Slope of a fresh sample", across, "truth"),
            Column("Its density", density, "truth"),
        ]
        self._top = top = round_up(1.7 * density.max())
        self._pile_layout = layout(
            axis("Slope", across[0], across[-1]), axis("How often (density)", 0, top, grid=True)
        )
        name = "Slopes of fresh samples"
        self._over_pile = [
            line(
                [self._slope] * 2, [0, top], theme.INK, name="This sample’s", width=1.6, keyed=True
            ),
            *answer(
                "truth", line(across, density, theme.TRUTH, name=name, dash="dash", keyed=True)
            ),
        ]

    def picture(self, count: int) -> Picture:
        spread = spread_so_far(self._slopes, count)
        ask, true = self._ask, self._truth.standard_error
        code = f"""{self._code}sample = population.sample({ask[N]}, seed={ask[SEED]})
slopes = bootstrap_slopes(sample, {max(count, 2)}, seed={ask[DRAW]})
formula = coefficient_intervals(LeastSquares(), sample)
truth = sampling_distribution(population, {ask[N]})"""
        readouts = [
            Readout("slope", "Slope", number(self._slope), theme.INK, "of this sample"),
            Readout(
                "bootstrap-error",
                "Standard error",
                "–" if spread is None else number(spread),
                theme.ESTIMATE,
                "by the bootstrap",
            ),
            Readout(
                "formula-error",
                "Standard error",
                number(self._by_formula),
                theme.BIAS,
                "by the formula",
            ),
            Readout("true-error", "Standard error", number(true), theme.TRUTH, "in truth", "truth"),
        ]
        return Picture(
            [self._resample(count), self._pile(count)],
            self._caption(count, spread),
            readouts,
            code=script(code, RESULTS),
        )

    def _resample(self, count: int) -> Figure:
        ghosts, last = slice(min(count - 1, MOST_GHOSTS)), slice(count - 1, count)
        traces = [
            straight(self._intercepts[ghosts], self._slopes[ghosts], theme.GHOST, "Earlier", 1),
            *self._points(count),
            *self._over_points,
            straight(self._intercepts[last], self._slopes[last], theme.ESTIMATE, "Its line", 3),
        ]
        x, y, times = self._sample.x[:, 0], self._sample.y, self._times[count - 1]
        return Figure(
            "resample",
            f"Resample {count:,}: a larger dot was drawn more often",
            f"The {len(x)} points, sized by how often resample {count} drew each, and its line.",
            traces,
            SCATTER_LAYOUT,
            table=lambda: [Column("x", x), Column("y", y), Column("Times drawn", times.tolist())],
        )

    def _points(self, count: int) -> list[Trace]:
        x, y, times = self._sample.x[:, 0], self._sample.y, self._times[count - 1]
        size, left = min(marker_size(len(x)), 7.5), times == 0
        drawn = [
            points(
                x[times == copies],
                y[times == copies],
                theme.ESTIMATE,
                name=f"Drawn {counted(copies, 'time')}",
                size=round(size * copies**0.5, 1),
                opacity=0.75,
            )
            for copies in np.unique(times[~left]).tolist()
        ]
        unused = points(
            x[left],
            y[left],
            theme.FAINT,
            name="Left out",
            size=size,
            symbol="circle-open",
            keyed=True,
        )
        return [unused, *drawn]

    def _pile(self, count: int) -> Figure:
        slopes, edges = self._slopes[:count], self._edges
        width = edges[1] - edges[0]
        heights = np.histogram(slopes, edges)[0] / (max(count, FULL_PILE) * width)
        used = heights > 0
        pile = bars(edges[:-1][used], edges[1:][used], heights[used], theme.ESTIMATE_TINT)
        pile |= {
            "name": "Resampled",
            "showlegend": True,
            "line": {"color": theme.ESTIMATE, "width": 1},
        }
        newest = points(
            slopes[-1:], [self._top / 60], theme.ESTIMATE, symbol="triangle-up", size=14
        )
        beyond = out_of_view([points(slopes, np.zeros(count), theme.ESTIMATE)], self._pile_layout)
        return Figure(
            "slopes",
            f"The slopes of {counted(count, 'resample')}",
            f"A histogram of the slopes of {counted(count, 'resample')}, around this sample’s own.",
            [pile, *self._over_pile, newest, *beyond],
            self._pile_layout,
            table=lambda: [
                Column("Resample", range(1, count + 1)),
                Column("Slope", slopes),
                *self._true_columns,
            ],
        )

    def _caption(self, count: int, spread: float | None) -> str:
        n, true = len(self._sample), self._truth.standard_error
        if spread is None or count < FULL_PILE // 2:
            left_out, slope = (self._times[count - 1] == 0).sum(), number(self._slopes[count - 1])
            return (
                f"Resample {count} draws {n} times from the same {n} points, so some come again "
                f"and {left_out} never come. Its slope, {slope}, joins the pile."
            )
        if spread > ALIKE * true or true > ALIKE * spread:
            width = f"{'wider' if spread > true else 'narrower'} than the true spread"
            story = f"The pile is {width}: the bootstrap knows only this one sample."
        else:
            story = "From one sample alone, the pile is about as wide as fresh samples’ slopes are."
        if true > ALIKE * self._by_formula and self._ask[UNEQUAL]:
            return f"{story} The formula assumes equal noise, and its standard error is too small."
        return (
            f"{story} It centres on this sample’s slope, so it shows how far off that may be, "
            "but not in which direction."
        )
