"""A fit over its points, beside training and test MSE at every flexibility."""

from components.figures import theme
from components.figures.axes import round_up
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    fitted_curve,
    sample_points,
    true_curve,
)
from components.figures.path_chart import PathChart
from components.figures.traces import answer, segments
from components.framework.ask import Ask
from components.framework.elements import el, share_bar
from components.framework.findings import Finding
from components.framework.picture import Figure, Frames, Panel, Picture, Trace
from components.labs.regression.controls import MODEL, SHOW_FIT, STICKS, simulation
from components.labs.regression.pins import Pinned
from components.labs.workings import Workings
from components.teaching.errors import error_paths
from components.teaching.families import FAMILIES, STRAIGHT
from components.teaching.filling import fill_in
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.sweeps import along
from components.teaching.verdicts import gap, path_verdict
from components.teaching.wording import line_equation, number
from core.assessment.errors import error_curve, error_on, training_error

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
        self._noise = self._population.irreducible_error
        self._train_mse = training_error(self._fit)
        self._test_mse = error_on(self._fit, self._population)
        self._path, self._path_mse = self.flexibility, (self._train_mse, self._test_mse)
        if self._family is STRAIGHT:
            self._path = Flexibility(ask, FAMILIES[BEYOND_THE_LINE], self._train)
            errors = error_curve(self._path.model, self._train, self._population)
            self._path_mse = errors.train, errors.test
        self._errors = error_paths(
            along(self._path), *self._path_mse, self._population, self._family.title
        )
        self._pinned = Pinned(self.flexibility, ask[MODEL], self._population)
        self._backdrop = [
            *sample_points(self._train),
            *true_curve(self._population),
            *self._pinned.curves,
        ]
        self._chart = self._error_chart()

    def picture(self, index: int) -> Picture:
        test, found = (
            self._test_mse[index],
            [*self._errors.at(index), *self._workings.quantities(index)],
        )
        model, more = (
            self.flexibility.source(self.flexibility.levels[index]),
            self._workings.code(index),
        )
        code = script(f"{self._code}errors = error_curve({model}, train, population){more}", found)
        return Picture(
            [
                [self._figure(index), self._about(index)],
                [
                    self._chart.at(index, *self._pinned.marks),
                    *(self._workings.cards(index) or [self._split(test)]),
                ],
            ],
            self._caption(index),
            found,
            self._fit.notices,
            code,
        )

    def _figure(self, index: int) -> Figure:
        title = self.flexibility.title_at(index)
        traces = [*self._sticks(index), *self._backdrop]
        if self._ask[SHOW_FIT]:
            traces += [*self._workings.marks(index), *fitted_curve(self._curves[index], "Fit")]
        else:
            title = "Pinned fits" if self._pinned.curves else "The points and the true f"
        alt = f"{len(self._train)} training points of y against x, with these curves: {title}."
        return Figure("fit", title, alt, traces, CURVE_LAYOUT)

    def _sticks(self, index: int) -> list[Trace]:
        x, y = self._train.x[:, 0], self._train.y
        if self._ask[STICKS] == "truth":
            ends = self._population.truth(x)
            sticks = segments(
                x, y, x, ends, theme.TRUTH, name="Irreducible error", width=1.2, keyed=True
            )
            return answer("truth", sticks)
        if self._ask[STICKS] == "fit":
            ends = self._fitted[index]
            return [segments(x, y, x, ends, theme.TRAIN, name="Residual", width=1.2, keyed=True)]
        return []

    def _error_chart(self) -> PathChart:
        train, test = self._path_mse
        errors = self._errors
        series: list[Finding] = [errors.floor, errors.train, *self._workings.paths, errors.test]
        top = round_up(max(1.1 * test[0], 1.1 * train[0], 2.5 * self._noise, 0.1))
        if self._path is self.flexibility:
            height = self._workings.chart_height
            return PathChart(self._path, series, "Mean squared error", top, height=height)
        title, also = "The line is the polynomial of degree 1", {MODEL.key: BEYOND_THE_LINE}
        return PathChart(
            self._path, series, "Mean squared error", top, title=title, click_also=also
        )

    def _about(self, index: int) -> Panel:
        title = {
            True: "Parametric: the form of f is assumed",
            False: "Non-parametric: the points decide the form",
            None: "Pin a fit to compare it with the next",
        }[self._family.parametric]
        body = [self._pinned.buttons(index)]
        if self._family.straight:
            start, end = self._curves[index, [0, -1]]  # at x = 0 and x = 1
            body.insert(0, el("p", line_equation(start, end - start), class_="big"))
        return Panel("about", title, body)

    def _split(self, test: float) -> Panel:
        reducible = gap(test, self._noise)
        parts = [
            (f"{number(self._noise)} irreducible: noise", self._noise, theme.TRUTH),
            (f"{number(reducible)} reducible: fit ≠ f", reducible, theme.TEST),
        ]
        return Panel("split", "What the test MSE is made of", [share_bar(parts, ("test", "bayes"))])

    def _caption(self, index: int) -> str:
        if self._ask[STICKS] == "truth" and not self._ask[SHOW_FIT]:
            if not self._noise:
                return "With no noise, every point lies on the true f, so there are no sticks."
            return (
                "Even the true f misses each point by its stick. Over all possible points those "
                f"misses, squared, average {number(self._noise)}, and no method can do better."
            )
        named = ("The line", "the polynomials") if self._family is STRAIGHT else None
        return path_verdict(self._path, index, self._errors, named=named)
