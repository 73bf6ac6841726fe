"""Treated against untreated patients: the log-rank test, Cox's model, and crossing hazards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.path_chart import PathChart
from components.figures.regression import LEVEL, p_phrase
from components.figures.survival import curve_traces, staircase
from components.figures.tables import long_table
from components.figures.traces import answer, bars, line
from components.framework.ask import Ask
from components.framework.elements import table
from components.framework.findings import Path, Quantity, Sweep
from components.framework.picture import Column, Columns, Figure, Frames, Panel, Picture
from components.framework.wording import number, percent, sentences
from components.labs.simulations import SEED
from components.labs.survival import takeaway
from components.labs.survival.controls import DROPOUT, EARLY_RATIO, GUESS, RATIO, N
from components.labs.survival.shared import MONTHS, cohort_code, curves_figure
from components.teaching.scripts import seeded_script
from components.teaching.sweeps import along_slider
from core.assessment.survival import Cox, expected_events, kaplan_meier, untied_log_rank
from core.checks import Floats, InputError
from core.language import N_, tr
from core.populations.lifetimes import EARLY, END, Cohort, Lifetimes, luck

STUDIES = 500
LATE_RATIO = 0.5
GROUPS = (N_("Untreated"), N_("Treated"))
RATIO_TICKS = (0.25, 0.5, 1, 2, 4)
FEWEST = 30  # patients: with fewer, a group often has no death
TESTING = f"""statistic, p = sm.duration.survdiff(time, event, group)
print("p-value:", p)
others = zip(*np.split(normals(4, len(time), {2 * STUDIES}).T, 2))
power = np.mean([sm.duration.survdiff(*observed(*it), group)[1] < {LEVEL} for it in others])
"""
FITTING = 'model = sm.PHReg(time, group[:, None], event, ties="efron")\n'


def log_rank_view(ask: Ask) -> Frames:
    (n, seed, dropout), sweep = _trial(ask), along_slider(ask, RATIO, tr("ratio"), log=True)
    populations = [Lifetimes(dropout, ratio, ratio) for ratio in sweep.levels]
    power, chart = _power(sweep, populations, n, seed)

    def picture(ratio: float) -> Picture:
        index = sweep.levels.index(ratio)
        population = populations[index]
        cohort = population.observed(luck(n, seed))
        statistic, verdict = _tested(cohort)
        found, share = [statistic, power.at(index)], percent(power.values[index])
        moral = tr("The treatment has a real effect, and {share} of studies find it.", share=share)
        if ratio == 1:
            moral = tr(
                "The treatment does nothing, yet {share} of studies find an effect.", share=share
            )

        def drawing() -> Columns:
            return [_curves(population, cohort), [chart.at(index), _deaths(cohort)]]

        code = seeded_script(seed, _code(population, n) + TESTING, found)
        return Picture(
            drawing,
            sentences(verdict, moral),
            found,
            code=code,
            takeaway=lambda: takeaway.two_groups(cohort),
        )

    return ask.frames(RATIO, picture)


def cox_view(ask: Ask) -> Frames:
    (n, seed, dropout), ratio = _trial(ask), ask[RATIO]
    population = Lifetimes(dropout, ratio, ratio)
    cohort, sweep = (
        population.observed(luck(n, seed)),
        along_slider(ask, GUESS, tr("ratio"), log=True),
    )
    model = _model(cohort)
    estimate, low, high = fitted = _fitted(model)
    truth = Quantity(
        "true-ratio", ratio, tr("True hazard ratio"), answer="truth", decimals=2, code=str(ratio)
    )
    values = np.array([model.log_likelihood([np.log(level)]) for level in sweep.levels])
    path = Path(
        "likelihood",
        sweep,
        values,
        tr("Log partial likelihood"),
        tr("higher fits better"),
        better="high",
        short=tr("Likelihood"),
        code="model.loglike(np.log([guess]))",
    )
    room = 0.12 * (np.ptp(values) or 1)
    ends, beneath = [values.min() - room, values.max() + room], []
    if np.isfinite(estimate.value):
        left, right = np.clip([low.value, high.value], *sweep.ends)
        interval = bars(left, right, ends[1], theme.ESTIMATE_TINT, ends[0])
        beneath.append(interval | {"name": tr("95% interval"), "showlegend": True})
        peak = line([estimate.value] * 2, ends, estimate.ink, name=tr("Estimate"), keyed=True)
        beneath.append(peak)
    true = line([ratio] * 2, ends, theme.TRUTH, name=tr("Truth"), dash="dash", keyed=True)
    chart = PathChart(
        sweep,
        [path],
        path.name,
        ends[1],
        bottom=ends[0],
        beneath=[*beneath, *answer("truth", true)],
        id="partial-likelihood",
        ringed=[],  # the estimate lies between the slider's stops
        title=tr("How well each ratio fits"),
    )
    said = tr("Cox’s estimate is the ratio that fits best: {estimate}.", estimate=estimate)
    verdict = tr("Its interval misses the true {truth}, as about one in twenty does.", truth=truth)
    if low.value <= ratio <= high.value:
        verdict = tr(
            "Its interval, {low} to {high}, holds the true {truth}.",
            low=low,
            high=high,
            truth=truth,
        )
    elif np.isnan(estimate.value):
        said, verdict = tr("There are too few deaths for Cox’s model to find a ratio."), ""

    def picture(guess: float) -> Picture:
        index = sweep.levels.index(guess)
        found = [path.at(index), *fitted, truth]

        def drawing() -> Columns:
            hazard = model.baseline([np.log(guess)])
            names = tr("Model: untreated"), tr("Model: treated")
            fits = {
                name: (model.times, np.exp(-hazard * guess**group))
                for group, name in enumerate(names)
            }
            return [_curves(population, cohort, fits), chart.at(index)]

        code = seeded_script(
            seed, f"{_code(population, n)}{_fit_code(estimate)}guess = {guess}", found
        )
        moral = tr("The black curves are the model’s, at your ratio.")
        return Picture(
            drawing,
            sentences(moral, said, verdict),
            found,
            code=code,
            takeaway=lambda: takeaway.two_groups(cohort),
        )

    return ask.frames(GUESS, picture)


def crossing_view(ask: Ask) -> Frames:
    (n, seed, dropout), sweep = _trial(ask), along_slider(ask, EARLY_RATIO, tr("early ratio"))
    populations = [Lifetimes(dropout, early, LATE_RATIO) for early in sweep.levels]
    power, chart = _power(sweep, populations, n, seed)

    def picture(early: float) -> Picture:
        index = sweep.levels.index(early)
        population = populations[index]
        cohort = population.observed(luck(n, seed))
        estimate = _fitted(_model(cohort))[0]
        found = [estimate, _tested(cohort)[0], power.at(index)]
        said = tr(
            "The hazards cross: the treatment harms at first, and helps later. No one ratio is "
            "true."
        )
        if early == LATE_RATIO:
            said = tr("The hazards are proportional, so one ratio tells the whole story.")
        elif early <= 1:
            said = tr(
                "The treatment helps more after the first year, so Cox’s one ratio is a blend."
            )
        moral = tr(
            "The log-rank test finds a difference in {share} of studies.",
            share=percent(power.values[index]),
        )

        def drawing() -> Columns:
            return [_curves(population, cohort), [_ratios(population, estimate), chart.at(index)]]

        code = seeded_script(seed, _code(population, n) + _fit_code(estimate) + TESTING, found)
        return Picture(
            drawing,
            sentences(said, moral),
            found,
            code=code,
            takeaway=lambda: takeaway.two_groups(cohort),
        )

    return ask.frames(EARLY_RATIO, picture)


def _trial(ask: Ask) -> tuple[int, int, float]:
    return ask.offer(N, (n for n in N.ladder if n >= FEWEST)), ask[SEED], ask[DROPOUT] / 100


def _code(population: Lifetimes, n: int) -> str:
    return f"group = np.arange({n}) % 2  # 1 is treated\n{cohort_code(population, n)}"


def _fit_code(estimate: Quantity) -> str:
    if np.isnan(estimate.value):
        return FITTING
    return f"{FITTING}fit = model.fit()\nlow, high = np.exp(fit.conf_int()[0])\n"


def _model(cohort: Cohort) -> Cox:
    return Cox(cohort.time, cohort.event, cohort.group[:, None].astype(float))


def _fitted(model: Cox) -> list[Quantity]:
    """The hazard ratio and the ends of its interval, which are NaN if it is infinite."""
    try:
        ratio, low, high = model.fit(["group"]).ratios[:, 0]
    except InputError:
        ratio = low = high = np.nan
    ends = [
        Quantity(key, value, key, decimals=2, shown=False, code=key)
        for key, value in (("low", low), ("high", high))
    ]
    hint = "" if np.isnan(ratio) else tr("95%: {low} to {high}", low=ends[0], high=ends[1])
    estimate = Quantity("cox-ratio", ratio, tr("Cox’s hazard ratio"), hint, decimals=2)
    return [replace(estimate, colour=theme.ESTIMATE, code="np.exp(fit.params[0])"), *ends]


def _tested(cohort: Cohort) -> tuple[Quantity, str]:
    statistic, p = map(float, untied_log_rank(*cohort))
    found = Quantity(
        "log-rank", statistic, tr("Log-rank χ²"), p_phrase(p), decimals=2, code="statistic"
    )
    if p < LEVEL:
        return found, tr("In this study the curves differ significantly, at the 5% level.")
    return found, tr("In this study the curves do not differ significantly, at the 5% level.")


def _power(
    sweep: Sweep, populations: Sequence[Lifetimes], n: int, seed: int
) -> tuple[Path, PathChart]:
    others = luck(n, seed, STUDIES)
    rates = np.array(
        [np.mean(untied_log_rank(*it.observed(others)).p < LEVEL) for it in populations]
    )
    hint, name = tr("share of {count} studies", count=STUDIES), tr("Significant")
    path = Path("power", sweep, rates, name, hint, answer="truth", colour=theme.TEST, code="power")
    level = Quantity("level", LEVEL, tr("5% level"), dash="dot", colour=theme.MUTED)
    title = tr("The log-rank test in {count} studies", count=STUDIES)
    chart = PathChart(
        sweep,
        [level, path],
        tr("Share of studies"),
        1.03,
        id="power-curve",
        title=title,
        height=130,
    )
    return path, chart


def _curves(
    population: Lifetimes, cohort: Cohort, fits: Mapping[str, tuple[Floats, Floats]] = {}
) -> Figure:
    traces, drawn, truths = [], dict(fits), {}
    for group, name in enumerate(map(tr, GROUPS)):
        rows = cohort.group == group
        curve = kaplan_meier(cohort.time[rows], cohort.event[rows])
        traces += curve_traces(curve, theme.CLASS_COLOURS[group], name, marks=False)
        drawn[name] = curve.times, curve.survival
        truths[tr("Truth: {group}", group=name)] = population.survival(MONTHS, group)
    for place, fit in enumerate(fits.values()):
        steps = staircase(*fit, cohort.time.max())
        traces.append(line(*steps, theme.FIT, name=tr("Model"), width=1.3, keyed=not place))
    return curves_figure(tr("Kaplan-Meier curves of one study"), traces, drawn, truths)


def _deaths(cohort: Cohort) -> Panel:
    names, header = [*map(tr, GROUPS)], [tr("Observed"), tr("Expected if alike")]
    observed, expected = np.bincount(cohort.group, cohort.event), expected_events(*cohort)
    rows = zip(
        names, (number(it, 0) for it in observed), (number(it, 1) for it in expected), strict=True
    )
    columns = [Column("group", names), *map(Column, header, (observed, expected))]
    body = [table(["", *header], rows, "compact")]
    return Panel("observed", tr("Deaths in this study"), body, table=lambda: columns)


def _ratios(population: Lifetimes, estimate: Quantity) -> Figure:
    months, ratios = [0, EARLY, EARLY, END], np.repeat([population.early, population.late], 2)
    traces = [
        line([0, END], [1, 1], theme.FAINT, width=1),
        line([0, END], [estimate.value] * 2, theme.ESTIMATE, name=estimate.name, keyed=True),
        *answer(
            "truth", line(months, ratios, theme.TRUTH, name=tr("Truth"), dash="dash", keyed=True)
        ),
    ]
    up = axis(tr("Hazard ratio"), 0.15, 6, log=True, ticks=RATIO_TICKS)
    blocks = (None, estimate.name, [0, END], estimate.value), ("truth", tr("Truth"), months, ratios)
    return Figure(
        "hazard-ratios",
        tr("The hazard ratio over time"),
        tr("The hazard ratio in each month, and Cox’s single estimate of it."),
        traces,
        layout(axis(tr("Months"), 0, END), up),
        table=lambda: long_table(("series", "month", "hazard ratio"), *blocks),
    )
