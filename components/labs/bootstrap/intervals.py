"""A hundred studies, each with its interval: how many hold the true effect?"""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.classes import marker_size
from components.figures.traces import answer, line, points, segments
from components.framework.ask import Ask
from components.framework.elements import el
from components.framework.picture import Card, Column, Figure, Frames, Panel, Picture, Readout
from components.framework.study import repeat_seeds
from components.labs.bootstrap.controls import CONFIDENCE, CONFOUNDED, UNEQUAL, N, chosen_trend
from components.labs.bootstrap.scatter import SCATTER_LAYOUT, beyond_the_axes, straight, true_line
from components.labs.simulations import SEED
from components.teaching.scripts import script
from core.assessment.bootstrap import RESAMPLES, Intervals, Repeats, sampling_distribution, too_few
from core.models.least_squares import LeastSquares
from core.sample import Sample

STUDIES = 100
ROWS = np.arange(1, STUDIES + 1)
READING = (
    "Each bar is one study’s interval. A real study has only its own, and cannot tell whether it "
    "is one of those that miss."
)


def intervals_view(ask: Ask) -> Frames:
    population, source = chosen_trend(ask)
    n, seeds, effect = ask[N], repeat_seeds(ask[SEED], STUDIES), population.effect
    repeats = Repeats(population, n, seeds, ask[SEED])
    truth = sampling_distribution(population, n)
    reach = round_up(5 * truth.standard_error)
    x = axis("Slope", min(truth.centre - reach, effect - reach / 4), truth.centre + reach)
    axes = layout(x, axis("Study", STUDIES + 1.5, -0.5, ticks=(1, 25, 50, 75, 100)), left=44)
    aim = line([effect] * 2, [-0.5, STUDIES + 1.5], theme.TRUTH, dash="dash", name="True effect")
    first: list[Card] = [
        _first_study(repeats.samples[0], effect),
        Panel("reading", "How to read it", [el("p", READING)]),
    ]

    def figure(id: str, title: str, found: Intervals, colour: str) -> Figure:
        hit = found.cover(effect)
        every = segments(found.low, ROWS, found.high, ROWS, colour, name="Interval", width=1.5)
        low, high, rows = found.low[~hit], found.high[~hit], ROWS[~hit]
        misses = segments(low, rows, high, rows, theme.TEST, name="Misses", width=2.6, keyed=True)
        return Figure(
            id,
            title,
            f"The intervals for the slope that {STUDIES} studies give, {title.lower()}.",
            [every, *answer("truth", misses, aim | {"showlegend": True})],
            axes,
            width=0.85,
            table=lambda: [
                Column("Study", ROWS.tolist()),
                Column("Slope", repeats.slopes),
                Column("Low", found.low),
                Column("High", found.high),
                Column("Covers the true effect", hit.astype(int).tolist(), "truth"),
            ],
        )

    def picture(percent: int) -> Picture:
        confidence = percent / 100
        formula, bootstrap = repeats.by_formula(confidence), repeats.by_bootstrap(confidence)
        counts = int(formula.cover(effect).sum()), int(bootstrap.cover(effect).sum())
        hint = f"of {STUDIES} cover the true effect"
        tails = [(100 - percent) / 200, (100 + percent) / 200]
        code = f"""{source}by_formula = by_bootstrap = 0
for seed in {seeds}:
    sample = population.sample({n}, seed)
    formula = coefficient_intervals(LeastSquares(), sample, {confidence})
    low, high = np.quantile(bootstrap_slopes(sample, {RESAMPLES}, seed={ask[SEED]}), {tails})
    by_formula += int(formula.low[1] <= population.effect <= formula.high[1])
    by_bootstrap += int(low <= population.effect <= high)"""
        results = {"Formula": "by_formula", "Bootstrap": "by_bootstrap", "Promised": str(percent)}
        return Picture(
            [
                figure("formula", "By the formula", formula, theme.BIAS),
                figure("percentile", "By the bootstrap", bootstrap, theme.ESTIMATE),
                first,
            ],
            _caption(ask, percent, *counts, truth.centre, effect),
            [
                Readout(
                    "promised", "Promised", str(percent), theme.INK, f"of {STUDIES}, on average"
                ),
                Readout("formula-covers", "The formula", str(counts[0]), theme.BIAS, hint, "truth"),
                Readout(
                    "bootstrap-covers",
                    "The bootstrap",
                    str(counts[1]),
                    theme.ESTIMATE,
                    hint,
                    "truth",
                ),
            ],
            code=script(code, results, decimals=0),
        )

    return ask.frames(CONFIDENCE, picture)


def _first_study(sample: Sample, effect: float) -> Figure:
    intercept, slope = np.asarray(LeastSquares().fit(sample).coefficients)[:, None]
    size = min(marker_size(len(sample)), 7)
    traces = [
        points(sample.x[:, 0], sample.y, theme.MUTED, name="Points", size=size),
        *true_line(effect, "True effect"),
        straight(intercept, slope, theme.FIT, "Fit", 2.4),
        *beyond_the_axes(sample),
    ]
    alt = f"The {len(sample)} points of the first study, and their least-squares line."
    return Figure("study", "Study 1", alt, traces, SCATTER_LAYOUT)


def _caption(
    ask: Ask, percent: int, formula: int, bootstrap: int, aim: float, effect: float
) -> str:
    formula_fails, bootstrap_fails = (
        too_few(c, STUDIES, percent / 100) for c in (formula, bootstrap)
    )
    if ask[CONFOUNDED]:
        return (
            f"Both kinds aim at {aim:g}, but x’s own effect is {effect:g}: the rest is the "
            f"confounder’s. Of the formula’s intervals {formula} cover it, and more data only "
            "narrows them around the wrong value."
        )
    if formula_fails and ask[UNEQUAL]:
        other = "falls short too, with" if bootstrap_fails else "assumes no such thing, and gets"
        return (
            f"The formula assumes equal noise, so its intervals are too short: {formula} cover "
            f"the true effect, not {percent}. The bootstrap {other} {bootstrap}."
        )
    if formula_fails:
        moral = "The formula is exact here, so this is a run of bad luck: draw again."
    elif bootstrap_fails:
        moral = "The bootstrap falls short when a sample is a poor copy of its population."
    else:
        moral = f"“{percent}% confidence” is a promise about the method, not about one interval."
    counts = f"{formula} of the formula’s intervals cover the true effect"
    return f"{counts}, and {bootstrap} of the bootstrap’s. {moral}"
