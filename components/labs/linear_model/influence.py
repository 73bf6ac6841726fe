"""Drag one point, and watch its leverage, its residual and its pull on the line."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.placing import out_of_view
from components.figures.regression import INFLUENTIAL, OUTLYING, leverage_plot
from components.figures.traces import line, points
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture, Pointer
from components.framework.wording import sentences
from components.labs.linear_model.controls import NOISE, POINT_X, POINT_Y, N
from components.labs.linear_model.shared import dots, takeaway, true_line
from components.labs.simulations import SEED
from components.teaching.scripts import seeded_script
from core.assessment.linear_fit import LinearFit
from core.language import N_, tr
from core.populations.plane import Plane, deviations, evenly_spaced

YOURS = theme.CLASS_COLOURS[1]
ENDS = np.array([[-6.5], [6.5]])
AXES = layout(axis("x", *ENDS[:, 0]), axis("y", -6.6, 10.6, grid=True), left=44)
HANDLE = [Pointer(x=POINT_X.key, y=POINT_Y.key, drags=True)]
HIGH_LEVERAGE = 3  # times the average
# By whether it has high leverage, and whether it is an outlier.
KINDS = {
    (False, False): N_("Your point is ordinary, in its x and in its residual."),
    (False, True): N_(
        "Your point is an outlier, but its x is ordinary, so it has little leverage."
    ),
    (True, False): N_("Your point has high leverage, but is not an outlier."),
    (True, True): N_("Your point is an outlier with high leverage."),
}
OF_THE_LAST_ROW = {
    "leverage": ("fit.get_influence().hat_matrix_diag[-1]", "tail(hatvalues(fit), 1)"),
    "studentised": ("fit.get_influence().resid_studentized_external[-1]", "tail(rstudent(fit), 1)"),
    "cook": ("np.ravel(fit.get_influence().cooks_distance[0])[-1]", "tail(cooks.distance(fit), 1)"),
    "slope_without": (
        "np.polyfit(x[:-1, 0], y[:-1], 1)[0]",
        "coef(lm(y ~ x, subset = -length(y)))[2]",
    ),
}


def influence_view(ask: Ask) -> Frames:
    n, seed, x0 = ask.prefer(N, 20), ask[SEED], ask[POINT_X]
    plane, x = Plane((2.0, 1.0), ask[NOISE]), evenly_spaced(n)
    rest = LinearFit(x, plane.outcomes(x, deviations(seed, n)[0]))
    still = [
        dots(x[:, 0], rest.y),
        *true_line(ENDS[:, 0], plane.truth(ENDS)),
        line(
            ENDS[:, 0], rest.predict(ENDS), theme.FIT, name=tr("Without it"), width=1.6, keyed=True
        ),
    ]
    still += out_of_view(still, AXES)

    def picture(y0: float) -> Picture:
        fit = LinearFit(np.vstack([x, [x0]]), np.append(rest.y, y0))
        found = [
            Quantity(key, value, name, hint, decimals=decimals, code=code)
            for key, value, name, hint, decimals, code in (
                (
                    "leverage",
                    fit.leverage[-1],
                    tr("Leverage"),
                    tr("how unusual its x is"),
                    3,
                    "pull.hat_matrix_diag[-1]",
                ),
                (
                    "studentised",
                    fit.studentised[-1],
                    tr("Studentised residual"),
                    "",
                    2,
                    "pull.resid_studentized_external[-1]",
                ),
                (
                    "cook",
                    fit.cooks_distance[-1],
                    tr("Cook’s distance"),
                    tr("its influence"),
                    2,
                    "pull.cooks_distance[0][-1]",
                ),
                ("slope", fit.estimate[1], tr("Slope"), tr("with your point"), 3, "fit.params[1]"),
                (
                    "slope-without",
                    rest.estimate[1],
                    tr("Slope"),
                    tr("without it"),
                    3,
                    "rest.params[1]",
                ),
            )
        ]
        code = f"""x = np.linspace(-2, 2, {n})
y = 2 + x + {plane.noise} * normals(5, {n}, 1)[:, 0]
rest = sm.OLS(y, sm.add_constant(x)).fit()
fit = sm.OLS(np.append(y, {y0}), sm.add_constant(np.append(x, {x0}))).fit()
pull = fit.get_influence()"""

        def drawing() -> Columns:
            pulled = line(
                ENDS[:, 0], fit.predict(ENDS), YOURS, name=tr("With it"), width=3, keyed=True
            )
            traces = [*still, pulled, points([x0], [y0], YOURS, name=tr("Your point"), size=17)]
            columns = [
                Column("x", fit.x[:, 0]),
                Column("y", fit.y),
                Column("fitted value", fit.fitted),
            ]
            alt = tr("The points and your own, with the lines fitted with it and without it.")
            title, plot = tr("One point’s pull on the line"), leverage_plot(fit, right=0.8, reach=8)
            own = points(fit.leverage[-1:], fit.studentised[-1:], YOURS, size=15)
            return [
                Figure("fit", title, alt, traces, AXES, HANDLE, 1.2, table=lambda: columns),
                replace(plot, traces=[*plot.traces, own]),
            ]

        return Picture(
            drawing,
            _caption(fit, *found[2:]),
            found,
            code=seeded_script(seed, code, found),
            takeaway=lambda: takeaway(fit, **OF_THE_LAST_ROW),
        )

    return ask.frames(POINT_Y, picture)


def _caption(fit: LinearFit, cook: Quantity, slope: Quantity, without: Quantity) -> str:
    far = fit.leverage[-1] > HIGH_LEVERAGE * fit.leverage.mean()
    kind = KINDS[bool(far), bool(abs(fit.studentised[-1]) > OUTLYING)]
    pull = tr("It takes the slope from {without} to {slope}.", without=without, slope=slope)
    verdict = tr("Cook’s distance is below 1, the usual mark of an influential point.")
    if cook.value >= INFLUENTIAL:
        verdict = tr("With a Cook’s distance above 1, it is influential.")
    return sentences(tr(kind), pull, verdict)
