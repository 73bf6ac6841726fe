"""Draw points and a fit for either task: a curve over one input, or regions of the plane."""

from abc import ABC, abstractmethod
from functools import partial

import numpy as np

from components.figures import classes, curves, theme
from components.figures.axes import plane
from components.figures.placing import out_of_view
from components.figures.tables import long_table
from components.figures.traces import points
from components.framework.picture import Column, Figure, Layout, Trace
from core.assessment.boundary import Window
from core.checks import Floats
from core.language import tr
from core.models.base import decide
from core.populations.base import Population
from core.populations.mixture import Mixture
from core.sample import Sample

# Room around the centres. It ignores the noise, so that the axes hold still while that moves.
PLANE_MARGIN = 1.3


class Space(ABC):
    grid: Floats  # where a fit must be evaluated to be drawn
    layout: Layout

    def figure(
        self, id: str, title: str, alt: str, values: Floats, train: Sample, marks: list[Trace]
    ) -> Figure:
        """A fit's `values` at `grid`, with the truth and `marks`."""
        traces = [*self._with_fit(values, marks), *out_of_view(marks, self.layout)]
        return Figure(id, title, alt, traces, self.layout, table=partial(self.table, values, train))

    @abstractmethod
    def points(self, sample: Sample, opacity: float = 1.0) -> list[Trace]: ...

    @abstractmethod
    def highlighted(self, sample: Sample, name: str) -> list[Trace]: ...

    @abstractmethod
    def table(self, values: Floats, train: Sample, held: Sample | None = None) -> list[Column]: ...

    @abstractmethod
    def _with_fit(self, values: Floats, marks: list[Trace]) -> list[Trace]:
        """In the order that hides least."""


class Line(Space):
    def __init__(self, population: Population) -> None:
        self.grid, self.layout = curves.CURVE_GRID, curves.CURVE_LAYOUT
        self._population, self._truth = population, curves.true_curve(population)

    def points(self, sample: Sample, opacity: float = 1.0) -> list[Trace]:
        return curves.sample_points(sample, opacity=opacity)[:1]  # `figure` counts the strays

    def highlighted(self, sample: Sample, name: str) -> list[Trace]:
        x = sample.x[:, 0]
        return [points(x, sample.y, theme.VARIANCE, name=name, size=11, keyed=True)]

    def table(self, values: Floats, train: Sample, held: Sample | None = None) -> list[Column]:
        more = [(None, tr("Held out"), held.x[:, 0], held.y)] if held else []
        return curves.curve_table(self._population, train, {tr("Fit"): values}, *more)

    def _with_fit(self, values: Floats, marks: list[Trace]) -> list[Trace]:
        return [*self._truth, *curves.fitted_curve(values, tr("Fit")), *marks]


class Plane(Space):
    def __init__(self, population: Mixture) -> None:
        self._window = plane_of(population, cells=90)
        self.grid, self.layout = self._window.grid, plane(self._window)
        self._truth = classes.bayes_boundary(self._window, population)

    def points(self, sample: Sample, opacity: float = 1.0) -> list[Trace]:
        return classes.class_points(sample, opacity=opacity)

    def highlighted(self, sample: Sample, name: str) -> list[Trace]:
        x, y = sample.x.T
        ring = points(x, y, theme.INK, name=name, size=16, symbol="circle-open", keyed=True)
        return [*(dots | {"name": ""} for dots in classes.class_points(sample, size=8.5)), ring]

    def table(self, values: Floats, train: Sample, held: Sample | None = None) -> list[Column]:
        names, samples = (
            np.array(train.classes),
            {tr("Training points"): train, tr("Held out"): held},
        )
        dots = ((None, name, *it.x.T, names[it.y]) for name, it in samples.items() if it)
        fit = None, tr("Fit"), *self.grid.T, names[decide(values)]
        return long_table(("series", "x₁", "x₂", "class"), *dots, fit)

    def _with_fit(self, values: Floats, marks: list[Trace]) -> list[Trace]:
        return [*classes.regions(self._window, values, tr("Boundary")), *self._truth, *marks]


def space_of(population: Population) -> Space:
    return Plane(population) if isinstance(population, Mixture) else Line(population)


def plane_of(population: Mixture, cells: int = 110) -> Window:
    half_width = float((population.centres.max(axis=0) - population.centres.min(axis=0)).max()) / 2
    return Window.square_around(population.centres, max(PLANE_MARGIN, 2.6 - half_width), cells)
