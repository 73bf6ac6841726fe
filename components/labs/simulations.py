"""The controls that choose a simulated population, which several labs share."""

from dataclasses import replace
from functools import lru_cache

from components.framework.ask import Ask
from components.framework.settings import Choice, Seed, Slider, sizes, steps
from components.teaching.families import FAMILIES, families_for
from components.teaching.family import Family
from core.language import N_, trn
from core.populations.catalogue import CURVES, MIXTURES, named_curve, named_mixture
from core.populations.mixture import Mixture
from core.populations.surface import Curve

MIXTURE_TITLES = {name: shape.title for name, shape in MIXTURES.items()}
CURVE_TITLES = {name: shape.title for name, shape in CURVES.items()}

SEED = Seed("seed", N_("New training set"))
POPULATION = Seed("population", N_("New population"))

MIXTURE = Choice("data", N_("Population"), "mixture", MIXTURE_TITLES, style="menu")
SPREAD = Slider("noise", N_("Noise: class overlap"), 0.45, steps(0.05, 1.2, 0.01))
CURVE = Choice("data", N_("The true f"), "curved", CURVE_TITLES, style="menu")
CURVE_NOISE = Slider("noise", N_("Noise: scatter around f"), 1.0, steps(0.0, 2.5, 0.05))
CURVE_MODEL = Choice("model", N_("Model"), "smoothing-spline", {}, style="menu")
X0 = Slider("x0", N_("The input x₀"), 0.6, steps(0, 1, 0.01))

# For a lab that does both tasks: list these three, and call `either_population`.
TASK = Choice(
    "task",
    N_("Outcome"),
    "regression",
    {"regression": N_("A number"), "classification": N_("A class")},
    resets=("data", "noise"),
)
EITHER_DATA = Choice("data", N_("Population"), "curved", {}, style="menu")
EITHER_NOISE = replace(CURVE_NOISE, label=N_("Noise"))

# A population remembers its Bayes rate and its truth at the nodes, which no new sample changes.
_kept_mixture = lru_cache(maxsize=32)(named_mixture)


def curve_families() -> dict[str, Family]:
    return families_for(classes=False, inputs=1, among=FAMILIES)


def sample_size(default: int, low: int, high: int) -> Slider[int]:
    return Slider("n", N_("Sample size, n"), default, sizes(low, high))


def chosen_mixture(
    ask: Ask, data: Choice = MIXTURE, spread: Slider[float] = SPREAD
) -> tuple[Mixture, str]:
    """The population that the link names, and the Python that makes it."""
    name, noise, number = ask[data], ask[spread], ask[POPULATION]
    source = f'named_mixture("{name}", noise={noise}, population={number})'
    return _kept_mixture(name, noise, number), source


def chosen_curve(ask: Ask) -> tuple[Curve, str]:
    """The population that the link names, and the Python that makes it."""
    name, noise = ask[CURVE], ask[CURVE_NOISE]
    return named_curve(name, noise), f'named_curve("{name}", noise={noise})'


def either_population(ask: Ask, classes: bool) -> tuple[Mixture | Curve, str]:
    """Fit the shared data and noise controls to the task, and read them. Needs POPULATION."""
    data, noise = (MIXTURE, SPREAD) if classes else (CURVE, CURVE_NOISE)
    ask.choose(EITHER_DATA, data.options, data.default)
    ask.offer(EITHER_NOISE, noise.ladder, noise.default)
    return chosen_mixture(ask) if classes else chosen_curve(ask)


def over_sets(what: str, sets: int) -> str:
    return trn(
        "{what}, over {count} training set", "{what}, over {count} training sets", sets, what=what
    )
