"""Two inputs: the true surface, and a plane, a smooth and a rough fit to its points."""

from dataclasses import replace

from components.figures.axes import round_up
from components.figures.bar_chart import Bar, bar_chart
from components.figures.surface import SURFACE_GRID, surface_figure
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Columns, Picture
from components.framework.takeaway import Step
from components.framework.wording import number, sentences
from components.labs.regression.controls import SHEET, N
from components.labs.simulations import CURVE_NOISE, SEED
from components.teaching import steps
from components.teaching.errors import error_paths
from components.teaching.recipes import Recipe, linear
from components.teaching.scripts import script
from components.teaching.sweeps import one_level
from components.teaching.verdicts import flattering
from core.assessment.errors import error_curve
from core.language import N_, tr
from core.models.base import Model
from core.models.bayes import Bayes
from core.models.least_squares import LeastSquares
from core.models.thin_plate import ThinPlateSpline
from core.populations.catalogue import hillside

PENALTIES = {"smooth": 0.08, "rough": 0}
FITS: dict[str, Model] = {
    "plane": LeastSquares(),
    **{name: ThinPlateSpline(penalty) for name, penalty in PENALTIES.items()},
}
THIN_PLATE = Recipe(
    """from scipy.interpolate import RBFInterpolator
class ThinPlate:
    def fit(self, x, y):
        self.predict = RBFInterpolator(x, y, kernel="thin_plate_spline", smoothing=penalty)
        return self

model = ThinPlate()""",
    """basis <- function(at) {
  squares <- outer(at[, 1], x[, 1], "-")^2 + outer(at[, 2], x[, 2], "-")^2
  cbind(ifelse(squares > 0, squares * log(squares) / 2, 0), 1, at)
}
system <- rbind(basis(x) + diag(penalty, nrow(x), nrow(x) + 3), cbind(rbind(1, t(x)), 0, 0, 0))""",
    "drop(basis(new) %*% solve(system, c(y, 0, 0, 0)))",
    said="A thin-plate spline: a plane, and a bend around each point.",
)
TITLES = {
    "truth": N_("The true f, and the irreducible error"),
    "plane": N_("A plane, by least squares"),
    "smooth": N_("A smooth thin-plate spline"),
    "rough": N_("A rough spline through every point"),
}
RESIDUALS = {
    "truth": N_("Each point’s distance from the true f is noise, which nothing can predict."),
    "plane": N_("A plane cannot bend, so its residuals hold some of the pattern."),
    "smooth": N_("The smooth fit bends with the points without passing through them."),
    "rough": N_("The rough fit has no residuals, because it passes through every point."),
}
WINNERS = {
    "plane": N_("Of the three fits, the plane has the lowest test MSE, {test}."),
    "smooth": N_("Of the three fits, the smooth spline has the lowest test MSE, {test}."),
    "rough": N_("Of the three fits, the rough spline has the lowest test MSE, {test}."),
}


def two_inputs_view(ask: Ask) -> Picture:
    population, shown = hillside(ask[CURVE_NOISE]), ask[SHEET]
    train, models = population.sample(ask[N], ask[SEED]), FITS | {"truth": Bayes(population)}

    def errors_of(name: str) -> list[Quantity]:
        curve, title = error_curve(models[name], train, population), tr(TITLES[name])
        model = title if name in FITS else ""
        return error_paths(one_level(title), curve.train, curve.test, population, model).at(0)

    errors = {name: errors_of(name) for name in models}
    fitted, _, floor = found = errors[shown]
    best = min(FITS, key=lambda name: errors[name][1].value)
    least = replace(errors[best][1], key="least-error", shown=False, code="", path=None)

    def drawing() -> Columns:
        fit = models[shown].fit(train)
        heights, feet = fit.predict(SURFACE_GRID)[0], fit.fitted()[0]
        groups = {tr(SHEET.options[name]): [*map(_bar, errors[name][:2])] for name in FITS}
        top = round_up(1.15 * max(it.value for name in FITS for it in errors[name][:2]))
        return [
            surface_figure(
                tr(TITLES[shown]), heights, train, feet, None if shown in FITS else "truth"
            ),
            bar_chart("errors", tr("The three fits"), tr("Mean squared error"), groups, top, floor),
        ]

    def takeaway() -> list[Step]:
        fit = steps.fitted(linear(0))
        if shown in PENALTIES:
            fit = steps.fitted(THIN_PLATE, penalty=PENALTIES[shown])
        judged = steps.training_error(train), steps.error_on_test(train)
        return [steps.simulated(train, population, ask[SEED]), fit, *judged]

    exact = tr("With no noise, every point lies on the true f.")
    caption = sentences(
        tr(RESIDUALS[shown]) if shown in FITS or floor.value else exact,
        tr(WINNERS[best], test=least),
        flattering(fitted.value, floor.value, fitted=shown in FITS),
    )
    source = repr(models[shown]) if shown in FITS else "Bayes(population)"
    code = f"""population = hillside(noise={population.noise})
train = population.sample({len(train)}, seed={ask[SEED]})
errors = error_curve({source}, train, population)"""
    return Picture(
        drawing,
        caption,
        [*found, least],
        code=script(code, found),
        takeaway=takeaway if shown in FITS else None,
    )


def _bar(error: Quantity) -> Bar:
    return Bar(error.short, error.value, number(error.value, 2), error.ink, error.answer)
