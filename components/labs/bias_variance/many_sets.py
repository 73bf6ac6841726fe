"""One model on many training sets from one curve."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from components.figures import theme
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    exits,
    fitted_curve,
    ghosts,
    sample_points,
    true_curve,
)
from components.framework.ask import Ask
from components.framework.picture import Figure, Pointer, Trace
from components.labs.bias_variance.controls import MODEL, REDRAW, SETS, N
from components.labs.simulations import SEED
from components.teaching.flexibility import Flexibility
from core.assessment.bias_variance import (
    DRAWS,
    BiasVariance,
    Tally,
    decompose,
    tally,
    training_sets,
)
from core.checks import Floats
from core.models.catalogue import FAMILIES
from core.populations.base import Population
from core.sample import Sample
from core.wording import counted

BATCH = 20


def asked_sets(ask: Ask, population: Population, draws: range) -> Iterator[Sample]:
    return training_sets(population, ask[N], ask[SEED], draws, not ask[REDRAW])


def flexibility_for(ask: Ask, population: Population) -> Flexibility:
    return Flexibility(ask, FAMILIES[ask[MODEL]], population.sample(ask[N], ask[SEED]))


def decompositions(
    ask: Ask, flexibility: Flexibility, populations: Sequence[Population]
) -> list[BiasVariance]:
    """Exact with fixed inputs. With redrawn inputs it is a study: these are its results so far."""
    model, nodes = flexibility.model, populations[0].nodes(coarse=ask[REDRAW])
    size = BATCH // 2 if len(populations) > 1 else BATCH

    def batch(draws: range) -> Mapping[str, Floats]:
        tallies = [tally(model, p, asked_sets(ask, p, draws), nodes) for p in populations]
        return {field: np.array([getattr(t, field) for t in tallies]) for field in Tally._fields}

    if ask[REDRAW]:
        progress = ask.study.run(DRAWS // size, lambda i: batch(range(i * size, (i + 1) * size)))
        sums, count = progress.tally, progress.done * size
    else:
        sums, count = batch(range(1)), 1
    return [
        decompose(model, population, Tally(**{f: sums[f][i] for f in sums}), count, nodes)
        for i, population in enumerate(populations)
    ]


class ManyFits:
    """The fits to the first few training sets, drawn faintly, with their average."""

    def __init__(self, ask: Ask, flexibility: Flexibility, population: Population) -> None:
        self._flexibility = flexibility
        sets = list(asked_sets(ask, population, range(ask[SETS])))
        model = flexibility.model.at(flexibility.drawn)
        self._curves = np.array([model.predict(train, CURVE_GRID) for train in sets])
        self._latest = sample_points(sets[-1], "The latest training set", opacity=0.5)
        self._truth = true_curve(population)

    def curves(self, index: int) -> Floats:
        """(sets, grid) values at one level."""
        return self._curves[:, self._flexibility.drawn.index(self._flexibility.levels[index])]

    def figure(
        self, index: int, over: Sequence[Trace] = (), pointers: Sequence[Pointer] = ()
    ) -> Figure:
        curves = self.curves(index)
        fits = counted(len(curves), "fit")
        traces = [
            *self._latest,
            ghosts(curves, "One fit"),
            *exits(curves, theme.VARIANCE),
            *self._truth,
            *fitted_curve(curves.mean(axis=0), "Average fit", theme.BIAS, width=3),
            *over,
        ]
        title = f"{self._flexibility.title_at(index)}: {fits}"
        alt = f"{fits}, each to its own training set, drawn faintly, with their average."
        return Figure("fits", title, alt, traces, CURVE_LAYOUT, pointers)
