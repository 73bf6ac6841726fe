"""A hundred studies, each with its interval: how many hold the true effect?"""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.classes import marker_size
from components.figures.traces import answer, line, points, segments
from components.framework.ask import Ask
from components.framework.elements import el
from components.framework.findings import Quantity
from components.framework.picture import (
    Card,
    Column,
    Columns,
    Figure,
    Frames,
    Panel,
    Picture,
)
from components.framework.study import repeat_seeds
from components.framework.wording import roughly, sentences
from components.labs.bootstrap.controls import CONFIDENCE, CONFOUNDED, UNEQUAL, N, chosen_trend
from components.labs.bootstrap.scatter import (
    SCATTER_LAYOUT,
    beyond_the_axes,
    straight,
    true_line,
)
from components.labs.simulations import SEED
from components.teaching.scripts import script
from core.assessment.bootstrap import RESAMPLES, Intervals, Repeats, sampling_distribution, too_few
from core.language import N_, tr
from core.models.least_squares import LeastSquares
from core.sample import Sample

STUDIES = 100
ROWS = np.arange(1, STUDIES + 1)
READING = N_(
    "Each bar is one study’s interval. A real study has only its own, and cannot tell whether it "
    "covers the truth."
)


def intervals_view(ask: Ask) -> Frames:
    population, source = chosen_trend(ask)
    n, seeds, effect = ask[N], repeat_seeds(ask[SEED], STUDIES), population.effect
    repeats = Repeats(population, n, seeds, ask[SEED])
    truth = sampling_distribution(population, n)
    reach = round_up(5 * truth.standard_error)
    x = axis(tr("Slope"), min(truth.centre - reach, effect - reach / 4), truth.centre + reach)
    axes = layout(x, axis(tr("Study"), STUDIES + 1.5, -0.5, ticks=(1, 25, 50, 75, 100)), left=44)
    true = Quantity("effect", effect, tr("True effect"), shown=False, answer="truth", write=roughly)
    centre = replace(true, key="centre", value=truth.centre, name=tr("Average slope"))
    aim = line([effect] * 2, [-0.5, STUDIES + 1.5], theme.TRUTH, dash="dash", name=true.name)
    reading = Panel("reading", tr("How to read it"), [el("p", tr(READING))])
    first: list[Card] = [_first_study(repeats.samples[0], effect), reading]

    def figure(id: str, title: str, found: Intervals, colour: str) -> Figure:
        hit = found.cover(effect)
        every = segments(found.low, ROWS, found.high, ROWS, colour, name=tr("Interval"), width=1.5)
        low, high, rows, name = found.low[~hit], found.high[~hit], ROWS[~hit], tr("Does not cover")
        failed = segments(low, rows, high, rows, theme.TEST, name=name, width=2.6, keyed=True)
        alt = tr("The intervals for the slope that {studies} studies give.", studies=STUDIES)
        traces = [every, *answer("truth", failed, aim | {"showlegend": True})]
        columns = [*map(Column, ("Study", "Slope", "Low", "High"), (ROWS, repeats.slopes, *found))]
        columns.append(Column("Covers the true effect", hit.astype(int), "truth"))
        return Figure(id, title, alt, traces, axes, width=0.85, table=lambda: columns)

    def covering(key: str, name: str, found: Intervals, colour: str) -> Quantity:
        hint = tr("of {studies} cover the true effect", studies=STUDIES)
        count = Quantity(f"{key}-covers", found.cover(effect).sum(), name, hint, decimals=0)
        return replace(count, answer="truth", colour=colour, code=f"by_{key}")

    def picture(percent: int) -> Picture:
        confidence = percent / 100
        formula, bootstrap = repeats.by_formula(confidence), repeats.by_bootstrap(confidence)
        hint = tr("of {studies}, on average", studies=STUDIES)
        found = [
            Quantity("promised", percent, tr("Promised"), hint, decimals=0, code=str(percent)),
            covering("formula", tr("The formula"), formula, theme.BIAS),
            covering("bootstrap", tr("The bootstrap"), bootstrap, theme.ESTIMATE),
            centre,
            true,
        ]
        tails = [(100 - percent) / 200, (100 + percent) / 200]
        code = f"""{source}by_formula = by_bootstrap = 0
for seed in {seeds}:
    sample = population.sample({n}, seed)
    formula = coefficient_intervals(LeastSquares(), sample, {confidence})
    low, high = np.quantile(bootstrap_slopes(sample, {RESAMPLES}, seed={ask[SEED]}), {tails})
    by_formula += int(formula.low[1] <= population.effect <= formula.high[1])
    by_bootstrap += int(low <= population.effect <= high)"""

        def drawing() -> Columns:
            left = figure("formula", tr("By the formula"), formula, theme.BIAS)
            return [
                left,
                figure("percentile", tr("By the bootstrap"), bootstrap, theme.ESTIMATE),
                first,
            ]

        return Picture(drawing, _caption(ask, *found), found, code=script(code, found))

    return ask.frames(CONFIDENCE, picture)


def _first_study(sample: Sample, effect: float) -> Figure:
    intercept, slope = np.asarray(LeastSquares().fit(sample).coefficients)[:, None]
    x, size = sample.x[:, 0], min(marker_size(len(sample)), 7)
    traces = [
        points(x, sample.y, theme.MUTED, name=tr("Points"), size=size),
        *true_line(effect, tr("True effect")),
        straight(intercept, slope, theme.FIT, tr("Fit"), 2.4),
        *beyond_the_axes(sample),
    ]
    alt = tr("The {n} points of the first study, and their least-squares line.", n=len(x))
    columns = [Column("x", x), Column("y", sample.y), Column("fitted value", intercept + slope * x)]
    return Figure("study", tr("Study 1"), alt, traces, SCATTER_LAYOUT, table=lambda: columns)


def _caption(ask: Ask, *found: Quantity) -> str:
    promised, formula, bootstrap, centre, effect = found
    formula_fails, bootstrap_fails = (
        too_few(int(it.value), STUDIES, promised.value / 100) for it in (formula, bootstrap)
    )
    said = N_(
        "Intervals that cover the true effect: {formula} by formula, {bootstrap} by bootstrap."
    )
    moral = N_("“{promised}% confidence” is a promise about the method, not about one interval.")
    if ask[CONFOUNDED]:
        moral = N_(
            "Both aim at {centre}, but x’s own effect is {effect}: the rest is the confounder’s. "
            "More data only narrows them around the wrong value."
        )
    elif formula_fails and ask[UNEQUAL]:
        moral = N_("The formula assumes equal noise, so its intervals are too short.")
        if bootstrap_fails:
            moral = N_(
                "The formula wrongly assumes equal noise, and the bootstrap falls short too."
            )
    elif formula_fails:
        moral = N_("The formula is exact here, so this is a run of bad luck: draw again.")
    elif bootstrap_fails:
        moral = N_("The bootstrap falls short when a sample is a poor copy of its population.")
    counts = tr(said, formula=formula, bootstrap=bootstrap)
    return sentences(counts, tr(moral, promised=promised, centre=centre, effect=effect))
