"""The best of many scores is partly luck. Nested cross-validation and a final test are not."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.path_chart import PathChart
from components.figures.traces import answer, points
from components.framework.ask import Ask
from components.framework.findings import Answers, Path, Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.study import planned, repeat_seeds
from components.framework.wording import sentences
from components.labs.simulations import SEED
from components.labs.tuning.controls import CANDIDATES, SETS, SPREAD, N
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from components.teaching.verdicts import gap
from core.assessment.tuning import FOLDS, candidates_population, contest, leaders
from core.checks import Floats
from core.language import N_, tr, trn

MOST = CANDIDATES.high
SECONDS_A_SET = 0.003
# In the order of a Contest: key, name, name on the chart, hint, colour and answer.
CURVES: tuple[tuple[str, str, str, str, str, Answers], ...] = (
    (
        "score",
        N_("Winner’s score"),
        N_("Its score"),
        N_("by cross-validation"),
        theme.ESTIMATE,
        None,
    ),
    ("test-error", N_("True error"), N_("True"), N_("of the winner"), theme.TEST, "test"),
    ("nested", N_("Nested estimate"), N_("Nested"), N_("chooses in each fold"), theme.BIAS, None),
    ("final", N_("Final test"), N_("Final test"), N_("on untouched rows"), theme.MUTED, None),
)
CODE = """from scipy.stats import norm
# Candidate j classifies by input j alone, giving a row the class whose mean is nearer.
half = 0.4 + {spread} * ((np.arange({most}) * (5**0.5 - 1) / 2 + 0.5) % 1 - 0.5)
population, n, results = Mixture([-half, half], [0, 1], 1), {n}, []
rows, folds = np.arange(n), np.arange(n) // 2 % {folds}

def rule(train):
    blue, orange = (x[train][y[train] == k].mean(axis=0) for k in (0, 1))
    return (blue + orange) / 2, np.sign(orange - blue)

def error(train, test):
    cut, sign = rule(train)
    return np.mean((sign * (x[test] - cut) > 0) != y[test, None], axis=0)

def splits(rows):
    return [(rows[folds[rows] != k], rows[folds[rows] == k]) for k in np.unique(folds[rows])]

def scores(rows):
    return np.mean([error(train, test) for train, test in splits(rows)], axis=0).round(9)

for seed in {seeds}:
    sample = population.sample(2 * n, seed, balanced=True)  # the second half is the final test
    x, y = sample.x[:, :{{count}}], sample.y
    best = scores(rows).argmin()
    cut, sign = (part[best] for part in rule(rows))
    true = norm.cdf([sign * (-half[best] - cut), sign * (cut - half[best])]).mean()
    nested = np.mean([error(train, test)[scores(train).argmin()] for train, test in splits(rows)])
    results.append([scores(rows)[best], true, nested, error(rows, rows + n)[best]])
averages = np.mean(results, axis=0).round(9)
"""


def optimism_view(ask: Ask) -> Frames:
    population, n = candidates_population(MOST, ask[SPREAD]), ask[N]
    seeds = repeat_seeds(ask[SEED], ask[SETS])
    tally, done = ask.study.work(
        planned(seeds, lambda _: SECONDS_A_SET),
        lambda some: {"sums": np.sum([contest(population, n, seed)[0] for seed in some], axis=0)},
    )
    _, scores, truths = contest(population, n, seeds[0])
    levels, sweep = (
        ask.levels(CANDIDATES),
        along_slider(ask, CANDIDATES, tr("candidates"), log=True),
    )
    averages = (tally["sums"][:, np.subtract(levels, 1)] / len(done)).round(9)
    paths = [
        Path(key, sweep, values, tr(name), tr(hint), short=tr(short), colour=ink, answer=kind)
        for values, (key, name, short, hint, ink, kind) in zip(averages, CURVES, strict=True)
    ]
    title = trn(
        "On average, over {count} data set", "On average, over {count} data sets", len(done)
    )
    bottom, top = np.floor(20 * averages.min() - 0.5) / 20, np.ceil(20 * averages.max() + 0.5) / 20
    chart = PathChart(sweep, paths, tr("Error rate"), top, bottom=max(bottom, 0), title=title)
    code = CODE.format(spread=ask[SPREAD], most=MOST, n=n, folds=FOLDS, seeds=seeds)

    def draw(count: int) -> Columns:
        return [_one_set(scores, truths, count), chart.at(levels.index(count))]

    def picture(count: int) -> Picture:
        findings = [it.at(levels.index(count)) for it in paths]
        findings = [replace(it, code=f"averages[{at}]") for at, it in enumerate(findings)]
        text = script(code.format(count=count), findings)
        return Picture(lambda: draw(count), _caption(count, *findings), findings, code=text)

    return ask.frames(CANDIDATES, picture)


def _one_set(scores: Floats, truths: Floats, count: int) -> Figure:
    x, best, top = np.arange(1, count + 1), leaders(scores)[count - 1], max(*scores, *truths) + 0.03
    scores, truths, names = scores[:count], truths[:count], (tr("Score"), tr("True error"))
    true = points(x, truths, theme.TEST, name=names[1], size=6, symbol="diamond", keyed=True)
    ring = points(
        [best + 1],
        [scores[best]],
        theme.INK,
        name=tr("Winner"),
        size=19,
        symbol="circle-open",
        keyed=True,
    )
    dots = points(x, scores, theme.ESTIMATE, name=names[0], size=8, keyed=True)
    across = axis(
        tr("Candidate"),
        0.5 - count / 30,
        count * 31 / 30 + 0.5,
        ticks=x.tolist() if count < 8 else None,
    )
    return Figure(
        "scores",
        tr("Every candidate, on one data set"),
        tr("A dot for the cross-validated error of each candidate. The lowest has a ring."),
        [*answer("test", true), dots, ring],
        layout(across, axis(tr("Error rate"), -0.01, top, grid=True)),
        table=lambda: [
            Column(tr("candidate"), x),
            Column(names[0], scores),
            Column(names[1], truths, "test"),
        ],
    )


def _caption(count: int, *findings: Quantity) -> str:
    score, truth, nested, final = findings
    blanks = {"count": count, "score": score, "truth": truth}
    if count == 1:
        return tr(
            "With one candidate nothing is chosen, so luck favours neither side: its score "
            "averages {score}, and its true error {truth}.",
            **blanks,
        )
    said = tr("The best of {count} scores averages {score}, and its true error {truth}.", **blanks)
    luck = tr("It won partly by luck, which new rows do not share.")
    fair = tr(
        "Rows that played no part in the choice say {nested} (nested) and {final} (final test).",
        nested=nested,
        final=final,
    )
    return sentences(said, luck if gap(truth.value, score.value) > 0 else "", fair)
