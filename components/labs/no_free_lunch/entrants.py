"""The methods that can enter the league, and how one of them fares on one problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from components.figures.axes import bare_plane
from components.figures.classes import class_points, regions
from components.figures.simulated import plane_of
from components.figures.thumbnail import thumbnail
from components.framework.picture import Figure
from components.teaching.families import FAMILIES, LOCAL, families_for
from components.teaching.family import Family
from components.teaching.flexibility import FEWEST_LEVELS, affordable
from core.assessment.errors import error_on
from core.assessment.league import for_folds, tuned_place
from core.language import tr
from core.models.base import Model
from core.populations.catalogue import named_mixture
from core.populations.mixture import Mixture
from core.sample import Sample

PROBLEMS = ("gaussians", "mixture", "xor", "rings", "spirals")
NEAREST = "nearest"
# The league of a link that names no methods. Stored links show it, so it never changes.
LECTURE_METHODS = ("linear", "logistic", "knn", NEAREST)
FOLDS = 10
CELLS = 44
MOST_DOTS = 120
# A league has several methods, so each gets half of the time that a view may take.
FITS = 2 * len(PROBLEMS) * (FOLDS + 1)
REMEMBERED = 128  # small pictures, of about 30 kB each


@dataclass(frozen=True)
class Method:
    title: str
    name: str  # of its family
    family: Family
    fixed: Any = None  # its level, where that is not cross-validated

    @property
    def is_tuned(self) -> bool:
        return self.family.knob is not None and self.fixed is None


def methods() -> dict[str, Method]:
    """Every family that suits, with the lectures' first."""
    families = families_for(classes=True, inputs=2, among=FAMILIES)
    offered = {name: Method(family.title, name, family) for name, family in families.items()}
    name = next(name for name, family in families.items() if family is LOCAL)
    assert LOCAL.knob is not None
    tuned = tr("{model} with {knob} cross-validated", model=LOCAL.title, knob=LOCAL.knob.symbol)
    nearest = tr("{model} with {level}", model=LOCAL.title, level=LOCAL.name_at(1))
    offered |= {name: Method(tuned, name, LOCAL), NEAREST: Method(nearest, name, LOCAL, 1)}
    return {name: offered[name] for name in (*LECTURE_METHODS, *offered)}


@dataclass(frozen=True)
class Problem:
    name: str
    noise: float
    n: int
    seed: int

    @cached_property
    def population(self) -> Mixture:
        return named_mixture(self.name, self.noise)

    @cached_property
    def train(self) -> Sample:
        return self.population.sample(self.n, self.seed, balanced=True)


@dataclass(frozen=True)
class Entry:
    error: float
    level: Any
    sketch: Figure
    svg: str


def candidates(method: Method, problem: Problem) -> Model:
    """The model at the levels that it chooses among."""
    family = method.family
    if not method.is_tuned:
        return family.model([method.fixed], classes=True)
    levels: Sequence[Any] = affordable(family, problem.train, FITS)
    model = family.model(levels or family.model(classes=True).levels[:FEWEST_LEVELS], classes=True)
    return for_folds(model, problem.train, FOLDS, problem.seed)


def seconds(method: Method, problem: Problem, model: Model) -> float:
    return method.family.cost(model.levels, problem.train) * (FOLDS * method.is_tuned + 1)


@lru_cache(REMEMBERED)
def chosen_place(method: Method, problem: Problem) -> int:
    return tuned_place(candidates(method, problem), problem.train, FOLDS, problem.seed)


@lru_cache(REMEMBERED)
def entry(method: Method, problem: Problem, level: Any) -> Entry:
    fit = method.family.model([level], classes=True).fit(problem.train)
    window = plane_of(problem.population, CELLS)
    dots = class_points(problem.train.subset(slice(MOST_DOTS)), size=11)
    traces = [*regions(window, fit.predict(window.grid)[0], ""), *dots]
    sketch = Figure("sketch", "", "", traces, bare_plane(window))
    return Entry(float(error_on(fit, problem.population)[0]), level, sketch, thumbnail([sketch]))
