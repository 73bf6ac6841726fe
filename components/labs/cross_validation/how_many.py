"""How many folds? The bias and the variance of the estimate, over many simulated data sets."""

from functools import partial
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.strips import Strip, strip_chart
from components.framework.ask import Ask
from components.framework.elements import Content, el, table
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Columns, Frames, Panel, Picture
from components.framework.study import repeat_seeds
from components.framework.wording import number, sentences
from components.labs.cross_validation.trial import Simulation, Split, estimates_title
from components.labs.simulations import SEED
from components.teaching.filling import repeated
from components.teaching.scripts import script
from components.teaching.sweeps import along
from components.teaching.verdicts import gap
from core.assessment.fold_count import EstimateQuality, estimates_and_truth, quality
from core.assessment.folds import random_folds
from core.checks import Floats
from core.language import N_, tr

LARGEST_N = 100
SETS, FEWER_SETS = 80, 30
# Variances from this many data sets are not told apart by less.
CLEARLY_MORE = 1.1


def how_many_view(ask: Ask) -> Picture | Frames:
    simulation = Simulation(ask, LARGEST_N)
    n, counts = simulation.n, (2, 5, 10, simulation.n)
    halves = Split("", random_folds(simulation.sample, 2), "")
    flexibility = simulation.flexibility_for([halves], FEWER_SETS * sum(counts))
    quick = flexibility.model.has_shortcut(np.arange(n))
    seeds = repeat_seeds(ask[SEED], SETS if quick else FEWER_SETS)
    results = repeated(
        flexibility,
        seeds,
        16 if quick else 1,
        lambda model, seed: estimates_and_truth(model, simulation.population, n, seed, counts),
        fits=sum(counts),
        drawn=0,
    )
    found = quality(results)
    typical, model = np.median(results[:, 0], axis=0), flexibility.family.title
    names = [tr("{count} folds", count=count) for count in (2, 5, 10, "n")]

    def path(key: str, values: Floats, name: str, hint: str, code: str, **more: Any) -> Path:
        sweep = along(flexibility)
        return Path(key, sweep, values, name, hint, answer="test", model=model, code=code, **more)

    bias = partial(path, hint=tr("estimate minus truth, on average"), colour=theme.BIAS)
    name, hint = tr("Expected test error"), tr("the aim")
    paths = [
        path("expected", found.expected, name, hint, "aim", better="low", colour=theme.TRUTH),
        bias("bias-two", found.bias[0], tr("Bias at 2 folds"), code="bias[0]"),
        bias("bias-n", found.bias[-1], tr("Bias at n folds"), code="bias[3]"),
    ]

    def drawing(index: int) -> Columns:
        strips = [Strip(name, results[:, i, index], theme.ESTIMATE) for i, name in enumerate(names)]
        top = round_up(max(2.2 * typical.min(), min(1.6 * typical[index], 10 * typical[0]), 0.01))
        title, aim = estimates_title(flexibility.title_at(index), len(results)), paths[0].at(index)
        chart = strip_chart("estimates", title, tr("Estimated error"), strips, top, aim)
        return [chart, _table(found, index, names)]

    def picture(index: int) -> Picture:
        higher = gap(*found.bias[[0, -1], index]) if found.clear_excess[index] else 0
        excess = Quantity("excess", higher, tr("Extra bias"), shown=False, answer="test")
        quantities = [*(it.at(index) for it in paths), excess]
        code = f"""population = {simulation.source}
model = {flexibility.source(flexibility.levels[index])}
estimates, truth = [], []
for seed in {seeds}:
    sample = population.sample({n}, seed).with_seed(seed)
    estimates.append([cross_validate(model, sample, k, seed=seed).mean[0] for k in {counts}])
    truth.append(error_curve(model, sample, population).test[0])
aim = np.mean(truth)
bias, variance = np.mean(estimates, axis=0) - aim, np.var(estimates, axis=0, ddof=1)"""
        caption = _caption(found, index, excess)
        return Picture(partial(drawing, index), caption, quantities, code=script(code, quantities))

    return flexibility.frames(picture)


def _table(found: EstimateQuality, index: int, names: list[str]) -> Panel:
    biases, errors, variances = (
        part[:, index] for part in (found.bias, found.bias_error, found.variance)
    )
    rows: list[list[Content]] = [
        [name, el("span", f"{number(bias)} ± {number(error)}", answer="test"), number(variance, 4)]
        for name, bias, error, variance in zip(names, biases, errors, variances, strict=True)
    ]
    notes = (
        tr("Bias is how far the estimate lies above the truth, on average, ± its standard error."),
        tr("Variance is how much the estimate changes from one data set to the next."),
        tr("With n folds, each fold is one point: that is leave-one-out."),
    )
    body = [table(["", tr("Bias"), tr("Variance")], rows)]
    body += [el("p", note, class_="hint") for note in notes]
    columns = [Column("folds", names), Column("bias", biases, "test")]
    columns += [Column("standard error of the bias", errors, "test"), Column("variance", variances)]
    return Panel("quality", tr("How good is the estimate?"), body, 0.62, lambda: columns)


def _caption(found: EstimateQuality, index: int, excess: Quantity) -> str:
    if found.wild[index]:
        return tr(
            "A few data sets give fits so wild that they dominate these averages. The fewer the "
            "folds, the fewer points each fit gets, and the wilder it can be."
        )
    bias = N_("Here two folds put the error no clearly higher than leave-one-out does.")
    if excess.value:
        bias = N_(
            "Two folds train on half the points, and put the error {excess} higher than "
            "leave-one-out does."
        )
    ten, each = found.variance[-2:, index].round(4)
    variance = tr("Against the rule of thumb, leave-one-out varies about as much as 10-fold here.")
    if each > CLEARLY_MORE * ten:
        variance = tr("Leave-one-out varies more than 10-fold, as the textbook says.")
    elif ten > CLEARLY_MORE * each:
        variance = tr("Against the rule of thumb, leave-one-out varies less than 10-fold here.")
    return sentences(tr(bias, excess=excess), variance)
