"""Resample one sample, and watch its slopes pile up beside the true sampling distribution."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.classes import marker_size
from components.figures.placing import out_of_view
from components.figures.traces import answer, bars, line, points
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Column, Figure, Frames, Picture, Trace
from components.framework.takeaway import Step
from components.framework.wording import sentences
from components.labs.bootstrap.controls import COUNT, DRAW, UNEQUAL, N, chosen_trend
from components.labs.bootstrap.scatter import SCATTER_LAYOUT, beyond_the_axes, straight, true_line
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import script
from core.assessment.bootstrap import Resamples, sampling_distribution, spread_so_far
from core.assessment.coefficients import coefficient_intervals
from core.language import tr, trn
from core.models.least_squares import LeastSquares

MOST_GHOSTS = 40
BINS = 40
# Until there are so many slopes, each adds a brick of one size. Then the pile keeps its area.
FULL_PILE = 40
# Two standard errors within this ratio tell the same story.
ALIKE = 1.2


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
        truth = sampling_distribution(population, ask[N])
        slope, code = formula.estimate[1], "formula.estimate[1]"
        self._slope = Quantity("slope", slope, tr("Slope"), tr("of this sample"), code=code)
        self._by_formula = _error("formula", formula.standard_error[1], tr("by the formula"))
        self._true = _error("true", truth.standard_error, tr("in truth"))
        self._over_points = [
            *true_line(truth.centre, tr("True line")),
            *beyond_the_axes(self._sample),
        ]

        reach = round_up(4.5 * truth.standard_error)
        self._edges = truth.centre + np.linspace(-reach, reach, BINS + 1)
        across = truth.centre + np.linspace(-reach, reach, 121)
        density = truth.density(across)
        self._top = top = round_up(1.7 * density.max())
        x = axis(tr("Slope"), across[0], across[-1])
        self._pile_layout = layout(x, axis(tr("How often (density)"), 0, top, grid=True))
        own, fresh = tr("This sample’s"), tr("Slopes of fresh samples")
        self._over_pile = [
            line([slope] * 2, [0, top], theme.INK, name=own, width=1.6, keyed=True),
            *answer(
                "truth", line(across, density, theme.TRUTH, name=fresh, dash="dash", keyed=True)
            ),
        ]

    def picture(self, count: int) -> Picture:
        ask, so_far = self._ask, spread_so_far(self._slopes, count)
        spread = _error("bootstrap", np.nan if so_far is None else so_far, tr("by the bootstrap"))
        latest = Quantity("resampled-slope", self._slopes[count - 1], tr("Slope"), shown=False)
        found = [self._slope, spread, self._by_formula, self._true, latest]
        code = f"""{self._code}sample = population.sample({ask[N]}, seed={ask[SEED]})
slopes = bootstrap_slopes(sample, {count}, seed={ask[DRAW]})
formula = coefficient_intervals(LeastSquares(), sample)
truth = sampling_distribution(population, {ask[N]})"""
        caption = self._one(count, latest) if count < FULL_PILE // 2 else self._many(spread.value)
        return Picture(
            lambda: [self._resample(count), self._pile(count)],
            caption,
            found,
            code=script(code, found),
            takeaway=lambda: self._takeaway(count),
        )

    def _takeaway(self, count: int) -> list[Step]:
        times = [(f"times{at}", row) for at, row in enumerate(self._times[:count], 1)]
        resampled = Step(
            """slopes = []
for name in data.columns[2:]:
    rows = np.repeat(np.arange(len(y)), data[name])
    slopes.append(np.polyfit(x[rows, 0], y[rows], 1)[0])""",
            """slopes <- sapply(data[-(1:2)], function(times) {
  rows <- rep(seq_along(y), times)
  coef(lm(y[rows] ~ x[rows, 1]))[2]
})""",
            {"bootstrap-error": ("np.std(slopes, ddof=1)", "sd(slopes)")},
            columns=times,
            said="Each further column is one of the page's resamples: how often it drew each row.",
        )
        formula = "fit.bse.iloc[1]", "coef(summary(fit))[2, 2]"
        return [steps.points(self._sample), steps.least_squares(formula_error=formula), resampled]

    def _resample(self, count: int) -> Figure:
        ghosts, last = slice(min(count - 1, MOST_GHOSTS)), slice(count - 1, count)
        traces = [
            straight(self._intercepts[ghosts], self._slopes[ghosts], theme.GHOST, tr("Earlier"), 1),
            *self._points(count),
            *self._over_points,
            straight(self._intercepts[last], self._slopes[last], theme.ESTIMATE, tr("Its line"), 3),
        ]
        x, y, times = self._sample.x[:, 0], self._sample.y, self._times[count - 1]
        title = tr("Resample {number}: a larger dot was drawn more often", number=f"{count:,}")
        alt = tr("The points, sized by how often this resample drew each, and its line.")
        columns = [Column("x", x), Column("y", y), Column("Times drawn", times)]
        return Figure("resample", title, alt, traces, SCATTER_LAYOUT, table=lambda: columns)

    def _points(self, count: int) -> list[Trace]:
        times, size = self._times[count - 1], min(marker_size(len(self._sample)), 7.5)

        def dots(copies: int) -> Trace:
            at = self._sample.x[times == copies, 0], self._sample.y[times == copies]
            if not copies:
                name = tr("Left out")
                return points(
                    *at, theme.FAINT, name=name, size=size, symbol="circle-open", keyed=True
                )
            name, larger = (
                trn("Drawn {count} time", "Drawn {count} times", copies),
                size * copies**0.5,
            )
            return points(*at, theme.ESTIMATE, name=name, size=round(larger, 1), opacity=0.75)

        return [dots(copies) for copies in sorted({0, *times.tolist()})]

    def _pile(self, count: int) -> Figure:
        slopes, left, right = self._slopes[:count], self._edges[:-1], self._edges[1:]
        heights = np.histogram(slopes, self._edges)[0] / (max(count, FULL_PILE) * (right - left))
        used, name, axes = heights > 0, tr("Resampled"), self._pile_layout
        pile = bars(left[used], right[used], heights[used], theme.ESTIMATE_TINT)
        pile |= {"name": name, "showlegend": True, "line": {"color": theme.ESTIMATE, "width": 1}}
        newest = points(
            slopes[-1:], [self._top / 60], theme.ESTIMATE, symbol="triangle-up", size=14
        )
        beyond = out_of_view([points(slopes, np.zeros(count), theme.ESTIMATE)], axes)
        title = trn("The slope of {count} resample", "The slopes of {count} resamples", count)
        alt = tr("A histogram of the resamples’ slopes, around this sample’s own.")
        columns = [Column("Resample", range(1, count + 1)), Column("Slope", slopes)]
        traces = [pile, *self._over_pile, newest, *beyond]
        return Figure("slopes", title, alt, traces, axes, table=lambda: columns)

    def _one(self, count: int, slope: Quantity) -> str:
        return tr(
            "Resample {number} draws {n} times from the same {n} points, so some come again, and "
            "it leaves out {left_out}. Its slope, {slope}, joins the pile.",
            number=count,
            n=len(self._sample),
            left_out=(self._times[count - 1] == 0).sum(),
            slope=slope,
        )

    def _many(self, spread: float) -> str:
        true = self._true.value
        width = tr("From one sample alone, the pile is about as wide as fresh samples’ slopes are.")
        if spread > ALIKE * true:
            width = tr("The pile is wider than the true spread: the bootstrap has only one sample.")
        elif true > ALIKE * spread:
            width = tr(
                "The pile is narrower than the true spread: the bootstrap has only one sample."
            )
        moral = tr(
            "It centres on this sample’s slope, so it shows how far off that may be, but not in "
            "which direction."
        )
        if true > ALIKE * self._by_formula.value and self._ask[UNEQUAL]:
            moral = tr("The formula assumes equal noise, and its standard error is too small.")
        return sentences(width, moral)


def _error(way: str, value: float, hint: str) -> Quantity:
    colour, code = {
        "bootstrap": (theme.ESTIMATE, "slopes.std(ddof=1)"),
        "formula": (theme.BIAS, "formula.standard_error[1]"),
        "true": (theme.TRUTH, "truth.standard_error"),
    }[way]
    error = Quantity(f"{way}-error", value, tr("Standard error"), hint, colour=colour, code=code)
    return replace(error, answer="truth" if way == "true" else None)
