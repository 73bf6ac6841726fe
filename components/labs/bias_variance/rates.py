"""The misclassification rate of one fit, beside its average over many training sets."""

import numpy as np

from components.figures import theme
from components.figures.classes import class_points
from components.figures.path_chart import PathChart, Series
from components.figures.simulated import Plane
from components.figures.traces import answer, lines
from components.framework.ask import Ask
from components.framework.picture import Figure, Frames, Picture, Readout
from components.framework.study import repeat_seeds
from components.framework.wording import number, sentences
from components.labs.bias_variance.controls import CLASS_DATA, OVERLAP, N, classifier
from components.labs.simulations import SEED, chosen_mixture
from components.teaching.filling import repeated
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.verdicts import gap, worse_than_guessing
from core.assessment.errors import error_on
from core.checks import Floats
from core.models.base import Model

SETS, FEWER_SETS = 40, 15
SCRIPT = """
population = {source}
model = {model}
sets = [population.sample({n}, seed).with_seed(seed) for seed in {seeds}]
rates = [error_curve(model, train, population).test[0] for train in sets]"""
RESULTS = {
    "This fit": "rates[0]",
    "Averaged": "np.mean(rates)",
    "Bayes error": "population.irreducible_error",
}


def rates_view(ask: Ask) -> Picture | Frames:
    population, source = chosen_mixture(ask, CLASS_DATA, OVERLAP)
    family, n = classifier(ask), ask.prefer(N, 100)
    seeds = repeat_seeds(ask[SEED], FEWER_SETS if family.seconds else SETS)
    first = population.sample(n, seeds[0]).with_seed(seeds[0])
    flexibility = Flexibility(ask, family, first, fits=len(seeds))

    def rate(model: Model, seed: int) -> Floats:
        return error_on(model.fit(population.sample(n, seed).with_seed(seed)), population)

    rates = repeated(flexibility, seeds, 10, rate, queries=len(population.nodes().x))
    average, floor = rates.mean(axis=0), population.irreducible_error
    classes = len(population.classes)
    others = lines(
        flexibility.levels, rates[1:], theme.GHOST, name="Another training set", width=1, keyed=True
    )
    chart = PathChart(
        flexibility,
        [
            Series("Bayes", floor, theme.TRUTH, "dash", "bayes"),
            Series("This fit", rates[0], theme.INK, answer="test"),
            Series("Average", average, theme.TEST, answer="test", mark_best=True),
        ],
        "Test error rate",
        1.03 - 1 / classes,
        beneath=answer("test", others),
        title=f"Over {len(rates)} training sets",
    )
    space = Plane(population)
    scores = flexibility.model.at(flexibility.drawn).predict(first, space.grid)
    dots = class_points(first)

    def picture(index: int) -> Picture:
        name, here = flexibility.title_at(index), rates[:, index]
        traces = space.with_fit(scores[flexibility.drawn_at(index)], dots)
        alt = f"One training set of {n} points, over the regions that {name} gives to each class."
        model = flexibility.source(flexibility.levels[index])
        averaged = f"averaged over {len(rates)} training sets"
        return Picture(
            [
                Figure("boundary", f"{name}: one training set", alt, traces, space.layout),
                chart.at(index),
            ],
            sentences(
                _caption(flexibility, index, here), worse_than_guessing(family, classes, here[0])
            ),
            [
                Readout(
                    "test-error",
                    "This fit’s test error",
                    number(here[0]),
                    hint="on new points",
                    answer="test",
                ),
                Readout(
                    "expected",
                    "Expected test error",
                    number(here.mean()),
                    theme.TEST,
                    averaged,
                    "test",
                ),
                Readout(
                    "bayes-error",
                    "Bayes error",
                    number(floor),
                    theme.TRUTH,
                    "the least possible",
                    "bayes",
                ),
            ],
            code=script(SCRIPT.format(source=source, model=model, n=n, seeds=seeds), RESULTS),
        )

    return flexibility.frames(picture)


def _caption(flexibility: Flexibility, index: int, rates: Floats) -> str:
    own, average = rates[0], rates.mean()
    luck = ("did as well as", "was less lucky than", "was luckier than")[
        int(np.sign(gap(own, average)))
    ]
    low, high = number(rates.min()), number(rates.max())
    story = (
        f"this set {luck} the average: {number(own)} against {number(average)}. "
        f"The sets gave from {low} to {high}"
    )
    return (
        f"{flexibility.opening_at(index)}, {story if low != high else f'every set gave {low}'}. "
        "One rate judges a fit; their average judges the method."
    )
