"""The settings of the subsets lab, and the population that they name."""

from typing import Any

import numpy as np

from components.figures.subsets import RULE_TITLES, SEARCH_TITLES, search_code
from components.framework.ask import Ask
from components.framework.settings import Choice, Setting, Slider, Switch, in_view, steps
from components.labs.simulations import SEED, sample_size
from core.assessment.folds import dealt
from core.assessment.subsets import Selection, select
from core.checks import Indices
from core.language import N_, tr
from core.populations.mixed import DECOY_NOISE, few_useful
from core.sample import Sample

FOLDS = 10
WITH_SIGNAL = in_view("search", "rules", "recovery")
P = Slider("p", N_("Inputs on offer, p"), 10, tuple(range(4, 16)))
SIZE = Slider(
    "size",
    N_("Inputs in the model, d"),
    2,
    tuple(range(P.high + 1)),
    ends=(N_("few: rigid"), N_("all: flexible")),
    when=in_view("search", "rules", "p-values"),
)
SEARCH = Choice("search", N_("Search"), "best", SEARCH_TITLES)
RULE = Choice(
    "rule", N_("Rule"), "bic", RULE_TITLES, style="menu", when=in_view("rules"), resets=("size",)
)
N = sample_size(40, 20, 1000)
USEFUL = Slider(
    "useful", N_("Inputs that matter"), 4, tuple(range(2, P.high)), when=WITH_SIGNAL, folded=True
)
NOISE = Slider("noise", N_("Noise"), 1.0, steps(0.2, 3, 0.1), when=WITH_SIGNAL, folded=True)
DECOY = Switch(
    "decoy",
    N_("Make the last input a decoy"),
    False,
    hint=N_("It is a noisy blend of the first two inputs, and has no effect of its own."),
    when=WITH_SIGNAL,
)
DRAW = """
def draw(seed):
    z = SparseLinear(p + 1, 1).sample(n, seed).x  # independent standard normal columns
    return z[:, 1:] @ mixing, z[:, 1:] @ effects + noise * z[:, 0]
"""


def settings() -> list[Setting[Any]]:
    return [SIZE, SEARCH, RULE, N, P, DECOY, USEFUL, NOISE, SEED]


class Problem:
    def __init__(self, ask: Ask, signal: bool = True) -> None:
        self.n, self.p, self.seed, self.search = ask[N], ask[P], ask[SEED], ask[SEARCH]
        self.useful = ask.limit(USEFUL, self.p - 1) if signal else 0
        self._decoy, noise = signal and ask[DECOY], ask[NOISE] if signal else 1.0
        self.population = few_useful(self.p, self.useful, noise, self._decoy)
        self.title = tr(SEARCH_TITLES[self.search])

    def searched(self, seed: int, folds: bool = False) -> tuple[Sample, Selection]:
        sample = self.population.sample(self.n, seed)
        return sample, select(sample, self.search, dealt(sample, FOLDS, seed) if folds else None)

    def mistakes(self, found: Selection) -> tuple[Indices, Indices]:
        """At each size, the useless inputs that are kept and the useful ones that are missed."""
        useful, useless = np.split(found.chosen, [self.useful], axis=1)
        return useless.sum(axis=1), (~useful).sum(axis=1)

    @property
    def code(self) -> str:
        """Python that defines `draw` and `search`."""
        effects = f"SparseLinear(p, useful={self.useful}).slopes" if self.useful else "np.zeros(p)"
        lines = [
            f"n, p, noise = {self.n}, {self.p}, {self.population.noise}",
            f"effects, mixing = {effects}, np.eye(p)",
        ]
        if self._decoy:
            lines.append(f"mixing[[0, 1, -1], -1] = 0.7, -0.7, {DECOY_NOISE}  # the decoy")
        return "\n".join([*lines, DRAW]) + search_code(self.search)
