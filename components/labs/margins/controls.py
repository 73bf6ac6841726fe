"""The settings of the lab on margins."""

from dataclasses import replace
from typing import Any

from components.framework.settings import Choice, Setting, Slider, Switch, When, in_view, steps
from components.labs.simulations import MIXTURE, SEED, sample_size
from components.teaching.family import FLEXIBILITY
from core.language import N_

DRAWING, MOVING, KERNELS = map(in_view, ("widest", "support", "kernels"))
ACROSS = steps(-3, 3, 0.1)


def _with_kernel(name: str) -> When:
    return lambda values: KERNELS(values) and values[KERNEL] == name


LEFT = Slider("left", N_("Your line’s left end"), -0.8, ACROSS, when=DRAWING)
RIGHT = Slider("right", N_("Your line’s right end"), -0.1, ACROSS, when=DRAWING)
REVEAL = Switch("reveal", N_("Reveal the widest"), False, when=DRAWING)
X2 = Slider("x2", N_("The large point’s x₂"), 2.5, ACROSS, when=MOVING)
X1 = Slider("x1", N_("The large point’s x₁"), 1.5, ACROSS, when=MOVING)
COST = Slider(
    "cost",
    N_("Cost of a violation, C"),
    0.5,
    (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0),
    ends=(N_("large budget"), N_("small budget")),
    hint=N_("This is scikit-learn’s C. The book’s C is a budget, and runs the other way."),
    when=in_view("soft", "loss"),
)
LIFT = Slider(
    "lift",
    N_("Lift"),
    0.8,
    (0.0, 0.05, *steps(0.1, 1, 0.1)),
    ends=(N_("flat"), N_("high")),
    when=in_view("lift"),
)
KERNEL = Choice(
    "kernel",
    N_("Kernel"),
    "radial",
    {"polynomial": N_("Polynomial"), "radial": N_("Radial")},
    when=KERNELS,
)
GAMMA = Slider(
    "gamma",
    N_("Kernel’s narrowness, γ"),
    0.5,
    (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0),
    ends=FLEXIBILITY,
    when=_with_kernel("radial"),
)
DEGREE = Slider(
    "degree",
    N_("Polynomial degree"),
    2,
    tuple(range(1, 7)),
    ends=FLEXIBILITY,
    when=_with_kernel("polynomial"),
)
DATA = replace(
    MIXTURE,
    default="rings",
    options={name: MIXTURE.options[name] for name in ("rings", "xor", "moons", "gaussians")},
    when=KERNELS,
)
N = replace(sample_size(20, 10, 200), when=in_view("soft", "loss", "lift", "kernels"))


def settings() -> list[Setting[Any]]:
    return [LEFT, RIGHT, REVEAL, X2, X1, COST, LIFT, GAMMA, DEGREE, KERNEL, DATA, N, SEED]
