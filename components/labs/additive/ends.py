"""A cubic spline beside a natural one with the same knots: what straight ends do to variance."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    HIGH,
    LOW,
    clipped,
    curve_table,
    fitted_curve,
    sample_points,
    true_curve,
)
from components.figures.traces import answer, band, line, segments
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.takeaway import Step
from components.labs.additive.controls import CURVE, KNOTS, NOISE
from components.labs.additive.trial import LEAST_SQUARES_CODE, NATURAL_CODE, Trial, on_a_basis
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import script
from components.teaching.sweeps import toward_flexible
from core.checks import Floats
from core.language import tr
from core.models.additive import AdditiveFit, Pieces, natural_term

OUTER_KNOTS = (0.1, 0.9)  # as quantiles
EDGES = np.array([[0.0], [1.0]])
COLOURS = ((theme.VARIANCE, theme.VARIANCE_TINT), (theme.BIAS, theme.GHOST))
CODE = '''def cubic_spline(x):
    return np.hstack([x ** np.arange(4), np.maximum(x - knots, 0) ** 3])

def natural_spline(x):
    return np.column_stack([x**0, natural(x[:, 0], knots)])

def edge_spread(basis):
    """The fit's standard deviation, averaged over x = 0 and x = 1."""
    weights = basis(np.array([[0.0], [1.0]])) @ np.linalg.pinv(basis(train.x))
    return population.noise * np.linalg.norm(weights, axis=1).mean()
'''
BASES = {
    "cubic": on_a_basis(
        "def basis(x):\n    return np.hstack([x ** np.arange(4), np.maximum(x - knots, 0) ** 3])\n",
        'basis <- function(v) cbind(1, v, v^2, v^3, pmax(outer(v[, 1], knots, "-"), 0)^3)',
    ),
    "natural": on_a_basis(
        f"{NATURAL_CODE}def basis(x):\n    return np.c_[x**0, natural(x[:, 0], knots)]\n",
        "inner <- knots[-c(1, length(knots))]\nbasis <- function(v) "
        "cbind(1, splines::ns(v[, 1], knots = inner, Boundary.knots = range(knots)))",
    ),
}


def ends_view(ask: Ask) -> Frames:
    ask.choose(CURVE, CURVE.options, "curved")
    trial, noise = Trial(ask), ask[NOISE]
    train = trial.train
    ask.offer(KNOTS, range(2, 13))
    sweep = toward_flexible(ask, KNOTS, tr("knots"))
    shares = (np.linspace(*OUTER_KNOTS, int(count)) for count in sweep.levels)
    knots = [np.quantile(train.x, it).round(3) for it in shares]
    names = tr("Cubic spline"), tr("Natural spline")
    cubics = [AdditiveFit(train, Pieces(it.tolist(), 3, 3)) for it in knots]
    naturals = [AdditiveFit(train, natural_term(0, it)) for it in knots]
    kinds = list(zip(("cubic", "natural"), names, (cubics, naturals), COLOURS, strict=True))
    tests = [
        replace(
            trial.errors(sweep, fits, name, f"{key}_spline").test,
            key=f"{key}-error",
            name=tr("{model}: test MSE", model=name),
            colour=colour,
        )
        for key, name, fits, (colour, _) in kinds
    ]

    def picture(count: int) -> Picture:
        index = sweep.levels.index(count)
        spreads = [
            Quantity(
                f"{key}-spread",
                noise * np.sqrt(fits[index].noise_gain(EDGES)).mean(),
                tr("{model}: SD", model=name),
                tr("of the fit, at the two ends"),
                answer="truth",
                model=name,
                colour=colour,
                code=f"edge_spread({key}_spline)",
            )
            for key, name, fits, (colour, _) in kinds
        ]
        found = [*spreads, *(test.at(index) for test in tests)]

        def drawing() -> Columns:
            x, own = CURVE_GRID[:, 0], knots[index]
            rules = segments(own, LOW, own, HIGH, theme.FAINT, dash="dot", width=1.4)
            bands, curves, lines, values, columns = [], [], [], {}, [Column("x", x)]
            for _, name, fits, (colour, tint) in kinds:
                fit = fits[index]
                values[name], root = fit.predict(CURVE_GRID), np.sqrt(fit.noise_gain(CURVE_GRID))
                reach = 2 * fit.noise * root
                bands.append(
                    band(x, clipped(values[name] - reach), clipped(values[name] + reach), tint)
                )
                curves += fitted_curve(values[name], name, colour)
                lines += answer("truth", line(x, noise * root, colour, name=name, keyed=True))
                columns.append(Column(name, noise * root, "truth"))
            dots, truth = sample_points(train, opacity=0.5), true_curve(trial.population)
            up = axis(tr("Standard deviation of the fit"), 0, 2 * noise, grid=True)
            return [
                Figure(
                    "fit",
                    tr("Two fits, each ± 2 standard errors"),
                    tr("A cubic and a natural spline with the same knots, each within a band."),
                    [rules, *bands, *dots, *truth, *curves],
                    CURVE_LAYOUT,
                    width=1.4,
                    table=partial(curve_table, trial.population, train, values),
                ),
                Figure(
                    "spread",
                    tr("How much fresh noise would move each"),
                    tr("The true standard deviation of each fit, at every x."),
                    lines,
                    layout(axis("x", -0.02, 1.02), up),
                    table=lambda: columns,
                ),
            ]

        caption = tr(
            "The natural spline must be straight beyond its outer knots, which removes 4 of the "
            "cubic spline’s {parameters} parameters. At the ends its standard deviation is "
            "{natural}, against {cubic}. The price is bias, wherever f bends out there.",
            parameters=count + 4,
            natural=spreads[1],
            cubic=spreads[0],
        )
        code = f"{trial.code}knots = np.array({knots[index].tolist()})\n"
        code += NATURAL_CODE + CODE + LEAST_SQUARES_CODE
        return Picture(
            drawing,
            caption,
            found,
            code=script(code, found),
            aim="natural-error",
            takeaway=partial(_takeaway, trial, ask[SEED], knots[index]),
        )

    return ask.frames(KNOTS, picture)


def _takeaway(trial: Trial, seed: int, knots: Floats) -> list[Step]:
    listed = ", ".join(map(str, knots))
    found = [
        steps.simulated(trial.train, trial.population, seed),
        Step(f"knots = np.array([{listed}])", f"knots <- c({listed})"),
    ]
    for key, recipe in BASES.items():
        found += [steps.fitted(recipe), steps.error_on_test(trial.train, key=f"{key}-error")]
    return found
