"""The misclassification rate of one fit, beside its average over many training sets."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from components.figures import theme
from components.figures.path_chart import PathChart
from components.figures.simulated import Plane
from components.figures.traces import answer, lines
from components.framework.ask import Ask
from components.framework.findings import Finding, Path, Quantity
from components.framework.picture import Column, Columns, Frames, Picture
from components.framework.study import repeat_seeds
from components.framework.wording import sentences
from components.labs.bias_variance.controls import CLASS_DATA, OVERLAP, N, classifier
from components.labs.simulations import SEED, chosen_mixture, over_sets
from components.teaching.errors import error_floor
from components.teaching.filling import repeated
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.sweeps import along
from components.teaching.verdicts import gap, worse_than_guessing
from core.assessment.errors import error_on
from core.checks import Floats
from core.language import N_, tr
from core.models.base import Model

SETS, FEWER_SETS = 40, 15
SCRIPT = """
population = {source}
model = {model}
sets = [population.sample({n}, seed).with_seed(seed) for seed in {seeds}]
rates = [error_curve(model, train, population).test[0] for train in sets]
mean = np.mean(rates)"""
LUCK = {
    -1: N_("{fit}: this set was luckier than the average, {own} against {average}."),
    0: N_("{fit}: this set did as well as the average, {own} against {average}."),
    1: N_("{fit}: this set was less lucky than the average, {own} against {average}."),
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
    floor, classes, space = error_floor(population), len(population.classes), Plane(population)
    path = partial(Path, along=along(flexibility), better="low", answer="test", model=family.title)
    own = path("test-error", values=rates[0], name=tr("This fit’s test error"), code="rates[0]")
    own = replace(own, hint=tr("on new points"), short=tr("This fit"), colour=theme.INK)
    mean = path("expected", values=rates.mean(0), name=tr("Expected test error"), code="mean")
    mean = replace(mean, hint=tr("averaged over the sets"), short=tr("Average"))
    low = path("lowest-error", values=rates.min(0), name=tr("Lowest"))
    high = path("highest-error", values=rates.max(0), name=tr("Highest"))
    name = tr("Another training set")
    others = lines(flexibility.levels, rates[1:], theme.GHOST, name=name, width=1, keyed=True)
    chart = PathChart(
        flexibility,
        [floor, own, mean],
        tr("Test error rate"),
        1.03 - 1 / classes,
        beneath=answer("test", others),
        columns=[Column(f"Training set {at}", row, "test") for at, row in enumerate(rates[1:], 2)],
        title=over_sets(family.short_title, len(rates)),
    )
    scores = cache(lambda: flexibility.model.at(flexibility.drawn).predict(first, space.grid))

    def drawing(index: int) -> Columns:
        title = tr("{fit}: one training set", fit=flexibility.title_at(index))
        alt = tr("One training set of {n} points, over the region given to each class.", n=n)
        fit, dots = scores()[flexibility.drawn_at(index)], space.points(first)
        return [space.figure("boundary", title, alt, fit, first, dots), chart.at(index)]

    def picture(index: int) -> Picture:
        found: list[Finding] = [own.at(index), mean.at(index), floor, low, high]
        caption = sentences(
            _luck(flexibility.title_at(index), *(it.at(index) for it in (own, mean, low, high))),
            tr("One rate judges a fit; their average judges the method."),
            worse_than_guessing(family, classes, own.values[index]),
        )
        model = flexibility.source(flexibility.levels[index])
        code = script(SCRIPT.format(source=source, model=model, n=n, seeds=seeds), found)
        return Picture(partial(drawing, index), caption, found, code=code, aim=mean.key)

    return flexibility.frames(picture)


def _luck(fit: str, own: Quantity, average: Quantity, low: Quantity, high: Quantity) -> str:
    if low.text == high.text:
        return tr("{fit}: every set gave {rate}.", fit=fit, rate=low)
    luck = tr(LUCK[int(np.sign(gap(own.value, average.value)))], fit=fit, own=own, average=average)
    return sentences(luck, tr("The sets gave from {low} to {high}.", low=low, high=high))
