"""A fit over its points, beside training and test MSE at every flexibility."""

from functools import partial

from components.figures import theme
from components.figures.axes import round_up
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    curve_table,
    fitted_curve,
    sample_points,
    true_curve,
)
from components.figures.path_chart import PathChart
from components.figures.traces import answer, segments
from components.framework.ask import Ask
from components.framework.elements import el, share_bar
from components.framework.findings import Finding
from components.framework.picture import Columns, Figure, Frames, Panel, Picture, Trace
from components.framework.wording import line_equation, number
from components.labs.regression.controls import DISTANCES, MODEL, SHOW_FIT, simulation
from components.labs.regression.pins import Pinned
from components.labs.simulations import SEED
from components.labs.workings import Workings
from components.teaching import steps
from components.teaching.errors import error_paths
from components.teaching.families import FAMILIES, STRAIGHT
from components.teaching.filling import fill_in
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.sweeps import along
from components.teaching.verdicts import gap, path_verdict
from core.assessment.errors import error_curve, error_on, training_error
from core.language import tr

# A line has no curve of its own, but it is where this family's curve starts.
BEYOND_THE_LINE = "polynomial"


def fit_view(ask: Ask) -> Picture | Frames:
    view = FitView(ask)
    return view.flexibility.frames(view.picture)


class FitView:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._population, self._train, self._code = simulation(ask)
        self._family = FAMILIES[ask[MODEL]]
        self.flexibility = Flexibility(ask, self._family, self._train)
        fill_in(self.flexibility)
        self._fit = self.flexibility.model.fit(self._train)
        self._workings = Workings(self.flexibility, self._fit)
        self._curves, self._fitted = self._fit.predict(CURVE_GRID), self._fit.fitted()
        self._path, mse = (
            self.flexibility,
            (training_error(self._fit), error_on(self._fit, self._population)),
        )
        if self._family is STRAIGHT:
            self._path = Flexibility(ask, FAMILIES[BEYOND_THE_LINE], self._train)
            errors = error_curve(self._path.model, self._train, self._population)
            mse = errors.train, errors.test
        self._errors = error_paths(along(self._path), *mse, self._population, self._family.title)
        self._pinned = Pinned(self.flexibility, ask[MODEL], self._population)
        self._backdrop = [*sample_points(self._train), *true_curve(self._population)]
        self._chart = self._error_chart()

    def picture(self, index: int) -> Picture:
        found = [*self._errors.at(index), *self._workings.quantities(index)]
        model = self.flexibility.source(self.flexibility.levels[index])
        code = f"{self._code}errors = error_curve({model}, train, population)"
        code = script(code + self._workings.code(index), found)
        drawing = partial(self._drawing, index)
        return Picture(
            drawing,
            self._caption(index),
            found,
            self._fit.notices,
            code,
            takeaway=lambda: [
                steps.simulated(self._train, self._population, self._ask[SEED]),
                *steps.fit_and_errors(self.flexibility, index),
            ],
        )

    def _drawing(self, index: int) -> Columns:
        beneath = self._workings.cards(index) or [self._split(index)]
        chart = self._chart.at(index, *self._pinned.marks)
        return [[self._figure(index), self._about(index)], [chart, *beneath]]

    def _figure(self, index: int) -> Figure:
        title, fits = self.flexibility.title_at(index), dict(self._pinned.values)
        traces = [*self._distances(index), *self._backdrop, *self._pinned.curves]
        if self._ask[SHOW_FIT]:
            fits[title] = self._curves[index]
            traces += [*self._workings.marks(index), *fitted_curve(fits[title], tr("Fit"))]
        else:
            title = tr("Pinned fits") if fits else tr("The points and the true f")
        alt = tr("{n} training points of y against x. {title}.", n=len(self._train), title=title)
        fitted = [(None, tr("Fitted values"), self._train.x[:, 0], self._fitted[index])]
        ends = fitted if self._ask[DISTANCES] == "fit" else []
        table = partial(curve_table, self._population, self._train, fits, *ends)
        return Figure("fit", title, alt, traces, CURVE_LAYOUT, table=table)

    def _distances(self, index: int) -> list[Trace]:
        x, y = self._train.x[:, 0], self._train.y
        to = partial(segments, x, y, x, width=1.2, keyed=True)
        if self._ask[DISTANCES] == "truth":
            ends = self._population.truth(x)
            return answer("truth", to(ends, theme.TRUTH, name=tr("Irreducible error")))
        if self._ask[DISTANCES] == "fit":
            return [to(self._fitted[index], theme.TRAIN, name=tr("Residual"))]
        return []

    def _error_chart(self) -> PathChart:
        train, test, floor = self._errors
        curves: list[Finding] = [floor, train, *self._workings.paths, test]
        top = round_up(max(1.1 * test.values[0], 1.1 * train.values[0], 2.5 * floor.value, 0.1))
        chart = partial(PathChart, self._path, curves, tr("Mean squared error"), top)
        if self._path is self.flexibility:
            return chart(title=tr("Error against flexibility"), height=self._workings.chart_height)
        title = tr("The line is the polynomial of degree 1")
        return chart(title=title, click_also={MODEL.key: BEYOND_THE_LINE})

    def _about(self, index: int) -> Panel:
        title = {
            True: tr("Parametric: the form of f is assumed"),
            False: tr("Non-parametric: the points decide the form"),
            None: tr("Pin a fit to compare it with the next"),
        }[self._family.parametric]
        body = [self._pinned.buttons(index)]
        if self._family.straight:
            start, end = self._curves[index, [0, -1]]  # at x = 0 and x = 1
            body.insert(0, el("p", line_equation(start, end - start), class_="big"))
        return Panel("about", title, body)

    def _split(self, index: int) -> Panel:
        _, test, noise = self._errors.at(index)
        reducible = gap(test.value, noise.value)
        parts = [
            (tr("{noise} irreducible: noise", noise=noise), noise.value, theme.TRUTH),
            (tr("{rest} reducible: fit ≠ f", rest=number(reducible)), reducible, theme.TEST),
        ]
        title = tr("What the test MSE is made of")
        return Panel("split", title, [share_bar(parts, ("test", "bayes"))])

    def _caption(self, index: int) -> str:
        if self._ask[DISTANCES] != "truth" or self._ask[SHOW_FIT]:
            named = (tr("The line"), tr("the polynomials")) if self._family is STRAIGHT else None
            return path_verdict(self._path, index, self._errors, named=named)
        if not self._errors.floor.value:
            return tr("With no noise, every point lies on the true f: there is no error.")
        return tr(
            "Even the true f is off at each point, by the noise. Over all possible points its mean "
            "squared error is {noise}, and no method can do better.",
            noise=self._errors.floor,
        )
