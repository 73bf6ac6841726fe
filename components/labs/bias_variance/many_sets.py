"""One model on many training sets from one curve."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np

from components.figures.curves import CURVE_GRID, faint_fits
from components.framework.ask import Ask
from components.framework.findings import Finding
from components.framework.picture import Figure
from components.labs.bias_variance.controls import REDRAW, SETS, N
from components.labs.decomposition import Parts, part_paths
from components.labs.simulations import SEED, over_sets
from components.teaching.family import Family
from components.teaching.filling import tallied
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.sweeps import along
from core.assessment.bias_variance import (
    DRAWS,
    BiasVariance,
    Tally,
    decompose,
    is_exact,
    sets_to_tally,
    tally,
    training_sets,
)
from core.checks import Floats
from core.language import tr, trn
from core.models.base import Model
from core.populations.base import Population
from core.sample import Sample

BATCH = 20
# A slow family is simulated on as many training sets as take about this long, within these bounds.
SECONDS, FEWEST_DRAWS, MOST_DRAWS = 5, 20, 100


def asked_sets(ask: Ask, population: Population, draws: range) -> Iterator[Sample]:
    return training_sets(population, ask[N], ask[SEED], draws, not ask[REDRAW])


class ManySets:
    """A family on the training sets that the link asks for, and how many of them it can afford."""

    def __init__(
        self, ask: Ask, family: Family, populations: Sequence[Population], draws: int = DRAWS
    ) -> None:
        self.ask, self._populations = ask, populations
        sample = populations[0].sample(ask[N], ask[SEED])
        if seconds := family.cost(family.ladder, sample):
            draws = int(np.clip(SECONDS / seconds // 10 * 10, FEWEST_DRAWS, min(draws, MOST_DRAWS)))
        self.draws = self.done = draws
        self.flexibility = Flexibility(ask, family, sample, fits=draws * len(populations))
        self.exact = is_exact(self.flexibility.model, populations[0], not ask[REDRAW])

    def decompositions(self, drawn: int = 0, per_batch: int = BATCH) -> list[BiasVariance]:
        """For each population: exact, or else the results of a study so far.

        The view goes on to fit each level `drawn` more times.
        """
        populations = self._populations
        nodes = populations[0].nodes(coarse=not self.exact)

        def batch(model: Model, draws: range) -> dict[str, Floats]:
            asked = self.ask[N], self.ask[SEED], draws, not self.ask[REDRAW]
            tallies = [tally(model, p, sets_to_tally(model, p, *asked), nodes) for p in populations]
            fields = zip(Tally._fields, zip(*tallies, strict=True), strict=True)
            return {name: np.moveaxis(np.array(parts), 1, -1) for name, parts in fields}

        count, size = 1 if self.exact else self.draws, per_batch // min(len(populations), 2)
        sums, done = tallied(
            self.flexibility, count, size, batch, len(populations), drawn, len(nodes.x)
        )
        self.done = self.draws if self.exact else done
        return [
            decompose(
                self.flexibility.model,
                population,
                Tally(**{f: np.moveaxis(sums[f][i], -1, 0) for f in sums}),
                done,
                nodes,
            )
            for i, population in enumerate(populations)
        ]

    def shown(self) -> list[Sample]:
        """The first few training sets. A slow family's are added as its study reaches them."""
        count = self.ask.limit(SETS, self.draws)
        if self.flexibility.family.seconds:
            count = min(count, self.done)
        return list(asked_sets(self.ask, self._populations[0], range(count)))

    def title(self) -> str:
        model = self.flexibility.family.short_title
        if self.exact:
            return tr("{model}, over all possible training sets", model=model)
        return over_sets(model, self.done)

    def paths(self, parts: BiasVariance, total: str = "") -> Parts:
        return part_paths(along(self.flexibility), parts, self.flexibility.family.title, total)

    def call(self, index: int, population: str, more: str = "") -> str:
        """The Python that decomposes one level's error under these settings."""
        ask, model = self.ask, self.flexibility.source(self.flexibility.levels[index])
        options = f"n={ask[N]}, seed={ask[SEED]}, fixed_inputs={not ask[REDRAW]}"
        draws = "" if self.draws == DRAWS else f", draws={self.draws}"
        return f"bias_variance({model}, {population}, {options}{draws}{more})"

    def script(self, index: int, source: str, found: Sequence[Finding], more: str = "") -> str:
        call = self.call(index, "population", more)
        return script(f"population = {source}\nparts = {call}", found)


class ManyFits:
    """The fits to the first few training sets, drawn faintly, with their average."""

    def __init__(self, many: ManySets, population: Population) -> None:
        self._flexibility, self._population = many.flexibility, population
        self._sets = many.shown()

    @cached_property
    def _curves(self) -> Floats:
        model = self._flexibility.model.at(self._flexibility.drawn)
        if not self._flexibility.family.seconds:
            return np.array([model.predict(train, CURVE_GRID) for train in self._sets])
        x = self._population.nodes(coarse=True).x  # the study has just predicted at these points
        known = np.array([model.predict(train, x) for train in self._sets])
        return np.apply_along_axis(partial(np.interp, CURVE_GRID[:, 0], x[:, 0]), -1, known)

    def curves(self, index: int) -> Floats:
        """(sets, grid) values at one level."""
        return self._curves[:, self._flexibility.drawn_at(index)]

    def figure(self, index: int) -> Figure:
        curves, fit = self.curves(index), self._flexibility.title_at(index)
        title = trn("{fit}: {count} fit", "{fit}: {count} fits", len(curves), fit=fit)
        return faint_fits(title, self._population, curves, self._sets[-1])
