"""What the lab's views share: populations, lines with their margins, and the U-curve."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import plane, round_up
from components.figures.classes import bayes_boundary, class_points, points_table
from components.figures.path_chart import PathChart
from components.figures.placing import out_of_view
from components.figures.traces import area, line
from components.framework.findings import Quantity
from components.framework.picture import Column, Figure, Pointer, Trace
from components.teaching.errors import Errors
from core.assessment.boundary import Window
from core.checks import Floats
from core.language import tr
from core.models.margins import Hyperplane
from core.populations.mixture import Mixture
from core.sample import Sample

WINDOW = Window((-3.2, 3.2), (-3.2, 3.2), 60)
LINE_ERROR_CODE = '''
from scipy.stats import norm
def test_error(slopes, intercept):
    """Each centre's bell, cut by the line."""
    distances = (population.centres @ slopes + intercept) / np.linalg.norm(slopes)
    return norm.cdf((1 - 2 * population.labels) * distances / population.spread).mean()

'''


@dataclass(frozen=True)
class World:
    population: Mixture
    source: str  # the Python that makes it

    @classmethod
    def mirrored(cls, orange: list[list[float]], spread: float) -> "World":
        """The blue centres lie opposite the orange ones."""
        centres, labels = np.array(orange), np.repeat([0, 1], len(orange))
        source = (
            f"orange = np.array({orange})\ncentres = np.vstack([-orange[::-1], orange])\n"
            f"population = Mixture(centres, np.repeat([0, 1], {len(orange)}), {spread})\n"
        )
        return cls(Mixture(np.vstack([-centres[::-1], centres]), labels, spread), source)

    def draw(self, n: int, seed: int) -> tuple[Sample, str]:
        """A training set, and the script that far."""
        code = f"{self.source}train = population.sample({n}, seed={seed}, balanced=True)\n"
        return self.population.sample(n, seed, balanced=True), code

    def figure(
        self,
        title: str,
        train: Sample,
        beneath: Sequence[Trace],
        over: Sequence[Trace],
        columns: Mapping[str, Floats],
        pointers: Sequence[Pointer] = (),
        window: Window = WINDOW,
    ) -> Figure:
        """The points and the Bayes boundary. `columns` join the points in its table."""
        dots, axes = class_points(train), plane(window)
        truth = bayes_boundary(window, self.population)
        traces = [*beneath, *truth, *dots, *out_of_view(dots, axes), *over]
        alt = tr("Blue and orange training points, and the boundary that divides them.")
        table = partial(_table, train, columns)
        return Figure("boundary", title, alt, traces, axes, pointers, 1.15, table=table)


def _table(train: Sample, columns: Mapping[str, Floats]) -> list[Column]:
    return [*points_table(train), *(Column(*it) for it in columns.items())]


def _beside(hyperplane: Hyperplane, distance: float) -> Floats:
    """The ends, well outside the view, of the parallel line at a signed distance."""
    normal = hyperplane.slopes * hyperplane.reach
    middle = normal * (distance - hyperplane.intercept * hyperplane.reach)
    return np.asarray(middle + np.outer([-6, 6], [normal[1], -normal[0]]))


def straight(hyperplane: Hyperplane, colour: str, name: str, dash: str = "solid") -> Trace:
    x, y = _beside(hyperplane, 0).T
    return line(x, y, colour, name=name, dash=dash, width=2.4, keyed=True)


def strip(hyperplane: Hyperplane, margin: float, tint: str = theme.ESTIMATE_TINT) -> Trace:
    """All that lies within the margin, on either side."""
    x, y = np.vstack([_beside(hyperplane, margin), _beside(hyperplane, -margin)[::-1]]).T
    return area(x, y, tint)


def support_count(count: float, model: str, code: str = "len(svc.support_)") -> Quantity:
    name, hint = tr("Support vectors"), tr("the ringed points")
    return Quantity("support", count, name, hint, decimals=0, model=model, code=code)


def u_chart(errors: Errors) -> PathChart:
    top = round_up(1.1 * max(errors.test.values.max(), errors.train.values.max()))
    return PathChart(errors.test.along, errors, tr("Error rate"), top)
