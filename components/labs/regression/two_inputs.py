"""Two inputs: the true surface, and a plane, a smooth and a rough fit to its points."""

from components.figures import theme
from components.figures.axes import round_up
from components.figures.bar_chart import Bar, bar_chart
from components.figures.surface import SURFACE_GRID, surface_figure
from components.figures.traces import answer, line
from components.framework.ask import Ask
from components.framework.picture import Picture
from components.framework.wording import number, sentences
from components.labs.regression.controls import SHEET, N
from components.labs.simulations import CURVE_NOISE, SEED
from components.labs.squared_error import MSE_RESULTS, mse_readouts
from components.teaching.scripts import script
from components.teaching.verdicts import flattering
from core.assessment.errors import ErrorCurve, error_curve
from core.models.base import Model
from core.models.bayes import Bayes
from core.models.least_squares import LeastSquares
from core.models.thin_plate import ThinPlateSpline
from core.populations.catalogue import hillside

FITS: dict[str, Model] = {
    "plane": LeastSquares(),
    "smooth": ThinPlateSpline(0.08),
    "rough": ThinPlateSpline(0),
}
TITLES = {
    "truth": "The true f, and the irreducible error",
    "plane": "A plane, by least squares",
    "smooth": "A smooth thin-plate spline",
    "rough": "A rough spline through every point",
}


def two_inputs_view(ask: Ask) -> Picture:
    population, shown = hillside(ask[CURVE_NOISE]), ask[SHEET]
    train, noise = population.sample(ask[N], ask[SEED]), population.irreducible_error
    models = FITS | {"truth": Bayes(population)}
    errors = {name: error_curve(model, train, population) for name, model in models.items()}
    fit = models[shown].fit(train)
    heights, feet = fit.predict(SURFACE_GRID)[0], fit.fitted()[0]
    figure = surface_figure(
        TITLES[shown], heights, train, feet, "truth" if shown == "truth" else None
    )

    groups = {SHEET.options[name]: _bars(errors[name]) for name in FITS}
    top = round_up(1.15 * max(max(errors[name].test[0], errors[name].train[0]) for name in FITS))
    floor = line(
        [-1, 3], [noise] * 2, theme.TRUTH, name="Noise", dash="dash", width=1.6, keyed=True
    )
    chart = bar_chart(
        "errors", "The three fits", "Mean squared error", groups, top, answer("bayes", floor)
    )
    source = "Bayes(population)" if shown == "truth" else repr(models[shown])
    code = f"""
population = hillside(noise={population.noise})
train = population.sample({len(train)}, seed={ask[SEED]})
errors = error_curve({source}, train, population)"""
    readouts = mse_readouts(errors[shown].train[0], errors[shown].test[0], noise, shown in FITS)
    return Picture(
        [figure, chart], _caption(shown, errors, noise), readouts, code=script(code, MSE_RESULTS)
    )


def _bars(errors: ErrorCurve) -> list[Bar]:
    train, test = errors.train[0], errors.test[0]
    return [
        Bar("Training", train, number(train, 2), theme.TRAIN),
        Bar("Test", test, number(test, 2), theme.TEST, "test"),
    ]


def _caption(shown: str, errors: dict[str, ErrorCurve], noise: float) -> str:
    best = min(FITS, key=lambda name: errors[name].test[0])
    sticks = {
        "truth": "Each stick is noise, which even the true f cannot predict."
        if noise
        else "With no noise, every point lies on the true f.",
        "plane": "A plane cannot bend, so its sticks hold some of the pattern.",
        "smooth": "The smooth fit bends with the points without passing through them.",
        "rough": "The rough fit has no sticks, because it passes through every point.",
    }
    winner = "plane" if best == "plane" else f"{best} spline"
    return sentences(
        f"{sticks[shown]} Of the three fits, the {winner} does best on new points, "
        f"with a test MSE of {number(errors[best].test[0])}.",
        flattering(errors[shown].train[0], noise, fitted=shown in FITS),
    )
