"""Break one assumption: what shows in the residuals, and what it does to the intervals."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT
from components.figures.regression import order_plot, quantile_plot, residual_plot
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.wording import percent, sentences
from components.labs.linear_model.controls import FLAW, FLAWS, NOISE, STRENGTH, N
from components.labs.linear_model.shared import (
    COMPANION,
    REPEATS,
    band_code,
    dots,
    repeats_code,
    takeaway,
)
from components.labs.simulations import SEED
from components.teaching.scripts import seeded_script
from components.teaching.sweeps import along_slider
from core.assessment.coverage import band_coverage
from core.assessment.linear_fit import LinearFit
from core.checks import Floats
from core.language import N_, tr
from core.populations.plane import Plane, deviations, evenly_spaced, normals, with_companion
from core.randomness import Stream

COEFFICIENTS = (2.0, 2.0, 0.5)
EDGE = [2.0, 0.0]  # where the mean and a new outcome are predicted
SIGNS = {
    "none": N_("Every assumption holds, so any pattern in the residuals is chance."),
    "curve": N_("A curve bends the residuals into a U, and biases the predictions."),
    "unequal": N_("Unequal variance opens the residuals like a funnel."),
    "correlated": N_("Correlated errors come in runs, and the standard errors are too small."),
    "outlier": N_("An outlier inflates the RSE, and so widens every interval."),
    "collinear": N_(
        "Collinearity leaves no mark on the residuals. It inflates the standard error."
    ),
}


def diagnostics_view(ask: Ask) -> Frames:
    flaw = ask.choose(FLAW, FLAWS, "curve")
    n, seed = ask.prefer(N, 100), ask[SEED]
    sweep, errors = along_slider(ask, STRENGTH, tr("strength")), deviations(seed, n, REPEATS)
    other = normals(seed, Stream.POINTS, n, 1)[:, 0]
    planes = [Plane(COEFFICIENTS, ask[NOISE], flaw, strength) for strength in sweep.levels]
    fits, rates = zip(*(_repeated(plane, other, errors) for plane in planes), strict=True)
    ways = (
        ("slope", tr("Slope"), tr("coverage for x₁"), theme.TEST, "np.mean(slope_covered)"),
        ("mean", tr("Mean"), tr("coverage at x₁ = 2"), theme.BIAS, "covered"),
        ("new", tr("New y"), tr("coverage at x₁ = 2"), theme.VARIANCE, "holds_new(wide)"),
    )
    paths = [
        Path(f"{key}-coverage", sweep, values, name, hint, colour=colour, answer="truth", code=code)
        for values, (key, name, hint, colour, code) in zip(np.transpose(rates), ways, strict=True)
    ]
    promised = Quantity("promised", 0.95, tr("Promised"), dash="dot")
    chart = PathChart(
        sweep,
        [promised, *paths],
        tr("Coverage"),
        1.04,
        id="coverage",
        title=tr("95% intervals in {count} samples", count=f"{REPEATS:,}"),
        height=HALF_HEIGHT,
    )

    def picture(strength: float) -> Picture:
        index = sweep.levels.index(strength)
        plane, fit = planes[index], fits[index]
        slope, mean, new = (path.at(index) for path in paths)
        error, hint = fit.standard_error[1], tr("of x₁’s slope")
        found = [
            Quantity("standard-error", error, tr("Standard error"), hint, code="fits[0].bse[1]"),
            Quantity("vif", fit.vif[0], tr("VIF"), tr("of x₁"), decimals=1, code="vif"),
            slope,
            mean,
            new,
        ]
        code = f"""r, x1 = {plane.correlation}, np.linspace(-2, 2, {n})
other = normals(0, {n}, 1)[:, 0]
{COMPANION}design = sm.add_constant(np.column_stack([x1, x2]))
vif = 1 / (1 - sm.OLS(x1, sm.add_constant(x2)).fit().rsquared)
{repeats_code(plane, n, f"design @ {list(COEFFICIENTS)}")}{band_code(plane, EDGE, 0.95)}\
low, high = np.transpose([fit.conf_int()[1] for fit in fits])
slope_covered = (low <= {COEFFICIENTS[1]}) & ({COEFFICIENTS[1]} <= high)"""
        said = tr(
            "The 95% intervals hold the slope in {slope} of samples. At the edge of the data they "
            "hold the mean in {mean}, and a new y in {new}.",
            slope=percent(slope.value),
            mean=percent(mean.value),
            new=percent(new.value),
        )

        def drawing() -> Columns:
            reach = 4 * plane.noise
            third = _inputs(fit.x) if flaw == "collinear" else quantile_plot(fit)
            return [
                [residual_plot(fit, reach), order_plot(fit.residuals, reach)],
                [third, chart.at(index)],
            ]

        caption = sentences(tr(SIGNS[flaw if strength else "none"]), said)
        return Picture(
            drawing,
            caption,
            found,
            code=seeded_script(seed, code, found),
            takeaway=lambda: takeaway(
                fit,
                standard_error=("fit.bse.iloc[1]", "coef(summary(fit))[2, 2]"),
                vif=("1 / (1 - np.corrcoef(x.T)[0, 1] ** 2)", "1 / (1 - cor(x)[1, 2]^2)"),
            ),
        )

    return ask.frames(STRENGTH, picture)


def _repeated(plane: Plane, other: Floats, errors: Floats) -> tuple[LinearFit, list[float]]:
    """The first sample's fit, and the coverage of the slope, the mean and a new outcome."""
    x = with_companion(evenly_spaced(len(other))[:, 0], other, plane.correlation)
    fits = LinearFit(x, plane.outcomes(x, errors))
    there = band_coverage(fits, plane, np.array([EDGE]))
    slope = fits.intervals().covers(COEFFICIENTS)[:, 1].mean()
    return LinearFit(x, fits.y[0].copy()), [slope, there.mean[0], there.new[0]]


def _inputs(x: Floats) -> Figure:
    axes = layout(axis("x₁", -2.2, 2.2), axis("x₂", -4, 4, grid=True), left=44)
    alt, columns = tr("The second input against the first."), [*map(Column, ("x₁", "x₂"), x.T)]
    return Figure("inputs", tr("The two inputs"), alt, [dots(*x.T)], axes, table=lambda: columns)
