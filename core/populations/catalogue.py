"""The named populations. Links refer to them, so a name keeps its shape for good."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from core.checks import Floats, InputError, whole_number
from core.language import N_
from core.populations.mixture import Mixture
from core.populations.surface import Curve, Surface
from core.randomness import Stream, to_normal, uniforms

T = TypeVar("T")
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


@dataclass(frozen=True)
class MixtureShape:
    title: str
    centres: Callable[[int], list[Floats]]  # a population's number -> each class's (c, 2) centres


@dataclass(frozen=True)
class CurveShape:
    title: str
    f: Callable[[Floats], Floats]


def _scattered(population: int) -> list[Floats]:
    """The recipe of ESL section 2.3.3: ten centres a class, around (1, 0) and (0, 1)."""
    offsets = to_normal(uniforms(population + SCATTER_OFFSET, Stream.CENTRES, 20, 2))
    return [offsets[:10] + np.array([1, 0]), offsets[10:] + np.array([0, 1])]


# Chosen so that population 1, the first that anyone sees, has a clear U.
SCATTER_OFFSET = 883


def _turned(*classes: object) -> Callable[[int], list[Floats]]:
    """A fixed figure, given as complex numbers. Each later population turns it further."""

    def centres(population: int) -> list[Floats]:
        turn = np.exp(1j * GOLDEN_ANGLE * (population - 1))
        turned = [np.asarray(points) * turn for points in classes]
        return [np.column_stack([points.real, points.imag]) for points in turned]

    return centres


def _arc(count: int, turns: float) -> Floats:
    return np.asarray(np.exp(2j * np.pi * turns * (np.arange(count) + 0.5) / count))


_MOON = 1.6 * _arc(24, 0.5) - 0.8 - 0.35j
_ALONG = np.sqrt(np.linspace(0.03, 1, 48))  # the root spaces the centres evenly along the arm
_ARM = 3.3 * _ALONG * np.exp(2j * np.pi * 1.2 * _ALONG)
_BLADE = np.linspace(0.5, 2.2, 12) * np.exp(1j * np.linspace(0, 1.7, 12))

MIXTURES = {
    "mixture": MixtureShape(N_("Mixture"), _scattered),
    "gaussians": MixtureShape(N_("Two Gaussians"), _turned([0.4 - 0.3j], [-0.4 + 0.3j])),
    "moons": MixtureShape(N_("Moons"), _turned(_MOON, -_MOON)),
    "rings": MixtureShape(N_("Rings"), _turned(0.8 * _arc(16, 1), 2.1 * _arc(40, 1))),
    "xor": MixtureShape(N_("XOR"), _turned([0.8 + 0.8j, -0.8 - 0.8j], [0.8 - 0.8j, -0.8 + 0.8j])),
    "spirals": MixtureShape(N_("Spirals"), _turned(_ARM, -_ARM)),
    "three": MixtureShape(N_("Three classes"), _turned(*(_BLADE * turn for turn in _arc(3, 1)))),
}

CURVES = {
    "nearly-straight": CurveShape(
        N_("Nearly straight"), lambda x: 2.5 + 7 * x - 0.45 * np.sin(1.5 * np.pi * x + 0.6)
    ),
    "curved": CurveShape(N_("Curved"), lambda x: 4 + 4 * x - 2.6 * np.sin(2 * np.pi * x + 0.9)),
    "wiggly": CurveShape(
        N_("Very wiggly"), lambda x: 7 - 2 * x + 3.2 * np.sin(5.5 * np.pi * x) * (1.1 - 0.4 * x)
    ),
    "step": CurveShape(N_("A step"), lambda x: np.where(x < 0.5, 3.5, 8.5)),
    "line": CurveShape(N_("An exact line"), lambda x: 2.5 + 7 * x),
}


def named_mixture(
    name: str = "mixture",
    noise: float = 0.45,
    population: int = 1,
    *,
    priors: ArrayLike | None = None,
) -> Mixture:
    """A population of the classification lab. The first arguments are its link's data, noise and
    population."""
    by_class = _entry(MIXTURES, name).centres(whole_number(population, "population", 0))
    labels = np.repeat(np.arange(len(by_class)), [len(centres) for centres in by_class])
    return Mixture(np.vstack(by_class), labels, noise, priors=priors)


def named_curve(name: str = "curved", noise: float = 1.0) -> Curve:
    """A population of the regression lab. The arguments are its link's truth and noise."""
    return Curve(_entry(CURVES, name).f, noise)


def hillside(noise: float = 1.0) -> Surface:
    """The regression lab's population with two inputs: a rise along x₁ and an arch along x₂."""
    return Surface(
        lambda x: 4.5 + 2.6 * np.tanh(6 * (x[:, 0] - 0.5)) + 3.4 * np.sin(2.5 * x[:, 1]), noise, 2
    )


def _entry(catalogue: dict[str, T], name: str) -> T:
    if not isinstance(name, str) or name not in catalogue:
        raise InputError(f"There is no population {name!r}; choose from {', '.join(catalogue)}.")
    return catalogue[name]
