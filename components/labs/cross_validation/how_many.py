"""How many folds? The bias and the variance of the estimate, over many simulated data sets."""

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.strips import Strip, level_line, strip_chart
from components.figures.traces import answer
from components.framework.ask import Ask
from components.framework.elements import el, table
from components.framework.picture import Frames, Panel, Picture, Readout
from components.framework.study import repeat_seeds
from components.labs.cross_validation.trial import Simulation, Split
from components.labs.simulations import SEED
from components.teaching.filling import repeated
from components.teaching.scripts import script
from components.teaching.verdicts import gap
from components.teaching.wording import number
from core.assessment.fold_count import EstimateQuality, estimates_and_truth, quality
from core.assessment.folds import random_folds

LARGEST_N = 100
SETS, FEWER_SETS = 80, 30
NAMES = ("2 folds", "5 folds", "10 folds", "n folds")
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
    typical = np.median(results[:, 0], axis=0)

    def picture(index: int) -> Picture:
        strips = [Strip(name, results[:, i, index], theme.ESTIMATE) for i, name in enumerate(NAMES)]
        expected = found.expected[index]
        top = round_up(max(2.2 * typical.min(), min(1.6 * typical[index], 10 * typical[0]), 0.01))
        aim = answer("test", level_line(len(strips), expected, "Expected test error"))
        title = f"{flexibility.title_at(index)}: estimates from {len(results)} data sets"
        code = f"""
{simulation.population_code}model = {flexibility.source(flexibility.levels[index])}
estimates, truth = [], []
for seed in {seeds}:
    sample = population.sample({n}, seed)
    estimates.append([cross_validate(model, sample, k, seed=seed).mean[0] for k in {counts}])
    truth.append(error_curve(model, sample, population).test[0])
bias, variance = np.mean(estimates, axis=0) - np.mean(truth), np.var(estimates, axis=0, ddof=1)"""
        printed = {
            "Expected test error": "np.mean(truth)",
            "Bias at 2 folds": "bias[0]",
            "Bias at n folds": "bias[3]",
        }
        return Picture(
            [
                strip_chart("estimates", title, "Estimated error", strips, top, aim),
                _table(found, index),
            ],
            _caption(found, index),
            _readouts(found, index),
            code=script(code, printed),
        )

    return flexibility.frames(picture)


def _readouts(found: EstimateQuality, index: int) -> list[Readout]:
    expected, two, each = map(number, (found.expected[index], *found.bias[[0, -1], index]))
    hint = "estimate minus truth, on average"
    return [
        Readout("expected", "Expected test error", expected, theme.TRUTH, "the aim", "test"),
        Readout("bias-two", "Bias at 2 folds", two, theme.BIAS, hint, "test"),
        Readout("bias-n", "Bias at n folds", each, theme.BIAS, hint, "test"),
    ]


def _table(found: EstimateQuality, index: int) -> Panel:
    rows = [
        [
            name,
            el("span", f"{number(bias)} ± {number(error)}", answer="test"),
            number(variance, 4),
        ]
        for name, bias, error, variance in zip(
            NAMES,
            *(part[:, index] for part in (found.bias, found.bias_error, found.variance)),
            strict=True,
        )
    ]
    notes = (
        "Bias is how far the estimate lies above the truth, on average; ± is this simulation’s own "
        "standard error.",
        "Variance is how much the estimate changes from one data set to the next.",
        "With n folds, each fold is one point: that is leave-one-out.",
    )
    body = [table(["", "Bias", "Variance"], rows), *(el("p", n, class_="hint") for n in notes)]
    return Panel("quality", "How good is the estimate?", body, width=0.62)


def _caption(found: EstimateQuality, index: int) -> str:
    if found.wild[index]:
        return (
            "A few data sets give fits so wild that they dominate these averages. The fewer the "
            "folds, the fewer points each fit gets, and the wilder it can be."
        )
    if found.clear_excess[index] and (excess := gap(*found.bias[[0, -1], index])):
        bias = f"Two folds train on half the points, and put the error {number(excess)} higher "
        bias += "than leave-one-out does."
    else:
        bias = "Here two folds put the error no clearly higher than leave-one-out does."
    ten, each = found.variance[-2:, index].round(4)
    if each > CLEARLY_MORE * ten:
        return f"{bias} Leave-one-out varies more than 10-fold, as the textbook says."
    return (
        f"{bias} Against the textbook’s rule of thumb, leave-one-out varies "
        f"{'less than' if ten > CLEARLY_MORE * each else 'about as much as'} 10-fold here."
    )
