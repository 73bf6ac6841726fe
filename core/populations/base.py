"""What every population can do."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

from numpy.typing import ArrayLike

from core.checks import Floats, InputError
from core.sample import Sample


class Nodes(NamedTuple):
    """Points and weights that sum to one: a weighted sum over them is an expectation over X."""

    x: Floats
    weights: Floats


class Population(ABC):
    classes: tuple[str, ...] = ()
    inputs: int

    @abstractmethod
    def sample(self, n: int, seed: int) -> Sample:
        """n independent points. For one seed, a smaller sample is the start of a larger one."""

    def points(self, n: int, seed: int) -> Floats:
        """The inputs of `sample`."""
        return self.sample(n, seed).x

    @abstractmethod
    def outcomes(self, x: Floats, seed: int) -> Sample:
        """Fresh outcomes at the given inputs."""

    @abstractmethod
    def truth(self, x: ArrayLike) -> Floats:
        """(m,) values of f, or (m, classes) probabilities."""

    @property
    @abstractmethod
    def irreducible_error(self) -> float:
        """The test error of the truth itself: noise², or the Bayes error rate."""

    @abstractmethod
    def nodes(self, coarse: bool = False) -> Nodes:
        """Where to integrate. Coarse nodes suit a quantity that is averaged over many fits."""

    @cached_property
    def truth_at_nodes(self) -> tuple[Nodes, Floats]:
        nodes = self.nodes()
        return nodes, self.truth(nodes.x)


def require_population(population: object) -> None:
    if not isinstance(population, Population):
        raise InputError(f"population must be a population, not {population!r:.60}.")
