"""Over many samples: how often a rule finds the true model, and what selection does to p-values."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.bar_chart import Bar, bar_chart
from components.figures.path_chart import PathChart
from components.figures.subsets import RULE_TITLES, SCORES, SEARCHED, along_sizes
from components.figures.traces import answer, bars, line
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.study import planned, repeat_seeds
from components.framework.wording import listed, number, percent, sentences
from components.labs.subsets.problem import SIZE, Problem
from components.teaching.scripts import script
from core.assessment.subsets import p_values
from core.checks import Floats
from core.language import N_, tr

SAMPLES, BINS = 200, 20
LEVEL = 1 / BINS  # a p-value in the first bin is significant
SHORT = RULE_TITLES | {"adjusted": N_("Adj. R²"), "cv": N_("CV")}
AFTER_CHOOSING = N_(
    "No input matters here. Tested on the sample that chose them, {same} of the chosen inputs "
    "are significant; tested on a fresh sample, {fresh} are. The test promises 5%."
)
WITHOUT_CHOOSING = N_(
    "No input matters here, and with all of them in the model nothing was chosen. Then {same} "
    "are significant on this sample, and {fresh} on a fresh one. The test promises 5%."
)
RECOVERY = """found = []
for seed in {seeds}:
    x, y = draw(seed){scores}
    picks = [subsets[at.argmin()] for at in (-adjusted, cp, aic, bic)]
    found.append([set(pick) == set(np.flatnonzero(effects)) for pick in picks])
share = dict(zip(["adjusted", "cp", "aic", "bic"], np.mean(found, axis=0)))
"""
TESTING = """import statsmodels.api as sm
same, fresh = [], []
for seed in {seeds}:
    x, y = draw(seed)
    kept = search(x, y)[{size}]
    for found, (x, y) in ((same, (x, y)), (fresh, draw(seed + {samples}))):
        found.extend(sm.OLS(y, sm.add_constant(x[:, kept])).fit().pvalues[1:])
"""


def recovery_view(ask: Ask) -> Picture:
    it = Problem(ask)

    def one(seed: int) -> Floats:
        sample, found = it.searched(seed, folds=True)
        false, missed = it.mistakes(found)
        test = it.population.test_errors(sample, found.slopes)
        picks = [found.pick(rule) for rule in RULE_TITLES]
        return np.array([false + missed == 0, false, missed, test])[:, picks]

    (exact, false, missed, test), count, seeds = _averaged(ask, it, one, 0.003 + 2**it.p / 1e6)
    hint = tr("finds the true model")
    shares = [
        Quantity(f"finds-{rule}", share, tr(title), hint, answer="truth", code=f"share[{rule!r}]")
        for (rule, title), share in zip(RULE_TITLES.items(), exact, strict=True)
    ]
    # The script leaves out cross-validation, whose ten more searches would make it slow.
    findings = [replace(shares[0], shown=False, code=""), *shares[1:-1]]
    findings.append(replace(shares[-1], shown=False, code=""))
    errors = [
        Quantity(f"error-{rule}", error, tr(title), shown=False, answer="test")
        for (rule, title), error in zip(RULE_TITLES.items(), test, strict=True)
    ]
    noise = it.population.irreducible_error
    floor = Quantity("noise-floor", noise, tr("Irreducible error"), shown=False, answer="bayes")

    def draw() -> Columns:
        names = [tr(name) for name in SHORT.values()]
        finding = {
            name: [Bar(name, share, number(share), theme.TRUTH, "truth")]
            for name, share in zip(names, exact, strict=True)
        }
        erring = {
            name: [
                Bar(tr("Useless, but kept"), kept, f"{kept:.1f}", theme.TEST, "truth"),
                Bar(tr("Useful, but missed"), lost, f"{lost:.1f}", theme.VARIANCE, "truth"),
            ]
            for name, kept, lost in zip(names, false, missed, strict=True)
        }
        predicting = {
            name: [Bar(name, error, f"{error:.2f}", theme.TEST, "test")]
            for name, error in zip(names, test, strict=True)
        }
        title = tr("{search}: how often each rule finds the true model", search=it.title)
        most, top = round_up(1.2 * max(*false, *missed)), round_up(1.2 * test.max())
        return [
            bar_chart("finding", title, tr("Share of samples"), finding, 1.08),
            [
                bar_chart("erring", tr("Its mistakes, on average"), tr("Inputs"), erring, most),
                bar_chart("predicting", tr("Its test MSE"), tr("MSE"), predicting, top, floor),
            ],
        ]

    winners = [share.name for share in shares if share.value == exact.max()]
    closest = min(errors, key=lambda error: error.value)
    caption = sentences(
        tr(
            "The true model is found most often by {rules}: in {share} of {count} samples.",
            rules=listed(winners),
            share=percent(exact.max()),
            count=count,
        )
        if exact.max()
        else tr("No rule finds the true model in any of {count} samples.", count=count),
        tr(
            "{rule} predicts best, with an average test MSE of {error}.",
            rule=closest.name,
            error=closest,
        ),
    )
    scores = f"\n{SEARCHED.strip()}{SCORES.rstrip()}".replace("\n", "\n    ")
    code = script(it.code + RECOVERY.format(seeds=seeds, scores=scores), findings)
    return Picture(draw, caption, [*findings, *errors, floor], code=code)


def p_values_view(ask: Ask) -> Frames:
    it = Problem(ask, signal=False)
    ask.offer(SIZE, range(1, it.p + 1), 1)

    def one(seed: int) -> Floats:
        """(same or fresh, sizes, bins): the share of the chosen inputs' p-values in each bin."""
        sample, found = it.searched(seed)
        both = [sample, it.population.sample(it.n, seed + SAMPLES)]
        bins = np.floor(BINS * np.array([p_values(each, found.chosen[1:]) for each in both]))
        counts = np.sum(bins[..., None] == np.arange(BINS), axis=2)
        return np.asarray(counts / np.arange(1, it.p + 1)[:, None])

    shares, count, seeds = _averaged(ask, it, one, 0.003 + 2**it.p / 1e7)
    sweep, hint = along_sizes(SIZE.key, it.p, 1), tr("share that are significant")
    same, fresh = (
        Path(key, sweep, share[:, 0], name, hint, colour=colour, code=f"np.less({key}, .05).mean()")
        for key, name, colour, share in (
            ("same", tr("Same sample"), theme.TEST, shares[0]),
            ("fresh", tr("Fresh sample"), theme.TRAIN, shares[1]),
        )
    )
    same = replace(same, answer="truth")
    promised = Quantity("promised", LEVEL, tr("Promised"), shown=False, dash="dash")
    top, title = round_up(1.1 * shares.max()), tr("How often a useless input is “significant”")
    chart = PathChart(
        sweep,
        [promised, same, fresh],
        tr("Proportion"),
        top,
        id="significant",
        title=title,
    )

    def picture(size: int) -> Picture:
        findings = [same.at(size - 1), fresh.at(size - 1)]
        caption = tr(
            AFTER_CHOOSING if size < it.p else WITHOUT_CHOOSING,
            same=percent(findings[0].value),
            fresh=percent(findings[1].value),
        )
        code = it.code + TESTING.format(seeds=seeds, size=size, samples=SAMPLES)
        return Picture(
            lambda: [
                _histogram(shares[:, size - 1], [same, fresh], top, count),
                chart.at(size - 1),
            ],
            caption,
            [*findings, promised],
            code=script(code, findings),
        )

    return ask.frames(SIZE, picture)


def _averaged(
    ask: Ask, it: Problem, one: Callable[[int], Floats], seconds: float
) -> tuple[Floats, int, range]:
    """The mean of `one` over the samples so far, their number, and their seeds."""
    seeds = repeat_seeds(it.seed, SAMPLES)
    batches = planned(seeds, lambda _: seconds + it.n / 2e5)
    tally, done = ask.study.work(batches, lambda jobs: {"sum": sum(map(one, jobs))})
    return tally["sum"] / len(done), len(done), seeds[: len(done)]


def _histogram(shares: Floats, paths: Sequence[Path], top: float, count: int) -> Figure:
    edges, traces = np.arange(BINS) / BINS, []
    columns = [Column(tr("p from"), edges), Column(tr("p to"), edges + LEVEL)]
    for place, (path, heights) in enumerate(zip(paths, shares, strict=True)):
        left = edges + LEVEL * (0.06 + 0.44 * place)
        shape = bars(left, left + 0.44 * LEVEL, heights, path.ink)
        traces += answer(path.answer, shape | {"name": path.name, "showlegend": True})
        columns.append(Column(path.name, heights, path.answer))
    even = line([0, 1], [LEVEL] * 2, theme.INK, name=tr("Promised"), dash="dash", width=1.6)
    return Figure(
        "p-values",
        tr("p-values of the chosen inputs, in {count} samples", count=count),
        tr("Histograms of the chosen inputs’ p-values, on the same sample and on a fresh one."),
        [*traces, even | {"showlegend": True}],
        layout(axis(tr("p-value"), 0, 1), axis(tr("Proportion"), 0, top, grid=True)),
        table=lambda: columns,
    )
