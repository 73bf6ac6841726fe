"""A model's fit to one or two inputs, with the truth where a population tells it."""

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import bayes_boundary
from components.figures.fits import Drawing, class_regions, drawing_of
from components.figures.simulated import plane_of
from components.figures.traces import line
from components.framework.picture import Figure, Trace
from components.notebook.levels import level_text, titled
from core.assessment.boundary import Window
from core.assessment.errors import matching
from core.checks import InputError
from core.models.base import Model
from core.populations.base import Population, require_population
from core.populations.mixture import Mixture
from core.sample import Sample


def fit_figures(
    model: Model, train: Sample, population: Population | None
) -> tuple[list[Figure], list[str], str]:
    """A figure for each level from rigid to flexible, the levels as text, and their name."""
    if population is not None:
        require_population(population)
        matching(train, population)
    if train.inputs > 2:
        raise InputError(f"A fit can be drawn over one or two inputs, not {train.inputs}.")
    drawing, truth = _drawing(train, population)
    order, family = titled(model.name, model.level_name, model.levels)
    predictions = model.fit(train).predict(drawing.grid)
    titles = map(family.title_at, family.ladder)
    figures = [
        Figure("fit", title, "", [*drawing.traces(predictions[place]), *truth], drawing.layout)
        for place, title in zip(order, titles, strict=True)
    ]
    return figures, [level_text(model.levels[place]) for place in order], model.level_name


def _drawing(train: Sample, population: Population | None) -> tuple[Drawing, list[Trace]]:
    names = train.names or (("x",) if train.inputs == 1 else ("x₁", "x₂"))
    if isinstance(population, Mixture) and train.inputs == 2:
        window = plane_of(population)
        if window.holds(train.x).mean() < 0.95:  # the labs' populations are all of about one size
            window = Window.square_around(train.x, population.spread / 2)
        drawing = class_regions(train, window, plane(window, names))
        return drawing, bayes_boundary(window, population)
    drawing = drawing_of(train, [*names, train.outcome])
    if population is None or train.inputs == 2:
        return drawing, []
    x, name = drawing.grid[:, 0], "True probability" if train.classes else "True f"
    return drawing, [
        line(x, values, theme.TRUTH, name=name, dash="dash", keyed=not place)
        for place, values in enumerate(population.truth(x).reshape(len(x), -1).T)
    ]
