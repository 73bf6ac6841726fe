"""Local regression at one input: its window, its weights and its line."""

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
    curve_table,
    fitted_curve,
    marker_at,
    sample_points,
    true_curve,
)
from components.figures.placing import HALF_HEIGHT
from components.figures.traces import bars, line, points, segments
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture, Pointer
from components.framework.wording import sentences
from components.labs.additive.controls import SPAN, X0
from components.labs.additive.trial import Trial, u_chart
from components.teaching.errors import Errors, error_paths
from components.teaching.families.local import FAMILY, PLAIN
from components.teaching.scripts import script
from components.teaching.sweeps import toward_flexible
from components.teaching.verdicts import against_best
from core.assessment.errors import error_on, training_error
from core.language import tr
from core.models.local_regression import LocalFit

CODE = """from statsmodels.nonparametric.smoothers_lowess import lowess

def local(at):
    # The window holds {count} points.
    return lowess(train.y, train.x[:, 0], frac={count} / {n}, it=0, xvals=np.ravel(at))

new, weights = population.nodes()
test_mse = population.irreducible_error + (local(new) - population.truth(new)) ** 2 @ weights
"""


def local_view(ask: Ask) -> Frames:
    trial, x0 = Trial(ask), ask[X0]
    population, train, x = trial.population, trial.train, trial.train.x[:, 0]
    sweep = toward_flexible(ask, SPAN, tr("span"), log=True)
    fit, name = LocalFit(train, sweep.levels), tr(FAMILY.title)
    on_train, on_test, floor = error_paths(
        sweep, training_error(fit), error_on(fit, population), population, name
    )
    on_train = replace(on_train, code="np.mean((train.y - local(train.x)) ** 2)")
    errors = Errors(on_train, replace(on_test, code="test_mse"), floor)
    chart = u_chart(errors, HALF_HEIGHT)

    def picture(span: float) -> Picture:
        index = sweep.levels.index(span)
        local, count = fit.line_at(x0, index), fit.counts[index]
        hint = tr("the height of the local line")
        guess = Quantity("prediction", local.value, tr("Fit at x₀"), hint, colour=theme.VARIANCE)
        found = [replace(guess, model=name, code=f"local([{x0}])[0]"), *errors.at(index)]

        def drawing() -> Columns:
            ends, near = x0 + local.radius * np.array([-1, 1]), local.weights > 1e-20
            curve = LocalFit(train, [span]).predict(CURVE_GRID)[0]
            heights = local.value + local.slope * (ends - x0)
            traces = [
                bars(ends[0], ends[1], HIGH, theme.VARIANCE_TINT, LOW),
                marker_at(x0),
                *sample_points(train, opacity=0.5),
                points(x[near], train.y[near], theme.VARIANCE, name=tr("In the window"), size=8),
                *true_curve(population),
                *fitted_curve(curve, name, width=2),
                line(ends, heights, theme.VARIANCE, name=tr("Local line"), width=3, keyed=True),
                points([x0], [local.value], theme.VARIANCE, size=15),
            ]
            title, pointers = tr("Local regression: drag x₀"), [Pointer(x=X0.key, drags=True)]
            alt = tr("A line through the points in a window around x₀, and the whole fit.")
            table = partial(
                curve_table,
                population,
                train,
                {name: curve},
                (None, tr("Local line"), ends, heights),
            )
            weights = Figure(
                "weights",
                tr("The weight of each point"),
                tr("Weights fall from 1 at x₀ to 0 at the edges of the window."),
                [
                    segments(x[near], 0, x[near], local.weights[near], theme.VARIANCE, width=1),
                    points(x[~near], 0 * x[~near], theme.MUTED, size=5, opacity=0.5),
                    points(x[near], local.weights[near], theme.VARIANCE, name=tr("Weight")),
                ],
                layout(axis("x", -0.02, 1.02), axis(tr("Weight"), -0.08, 1.1, ticks=[0, 0.5, 1])),
                pointers,
                table=lambda: [Column("x", x), Column("weight", local.weights.round(12))],
            )
            figure = Figure("fit", title, alt, traces, CURVE_LAYOUT, pointers, 1.4, table=table)
            return [figure, [weights, chart.at(index)]]

        said = tr(
            "To predict at x₀, a line is fitted to the nearest {count} of the {n} points, and the "
            "nearer ones count for more. Doing that at every x traces the curve.",
            count=count,
            n=len(train),
        )
        code = script(trial.code + CODE.format(count=count, n=len(train)), found)
        return Picture(
            drawing,
            sentences(said, against_best(errors.test, index)),
            found,
            code=code,
            takeaway=lambda: trial.takeaway(PLAIN, span=span),
        )

    return ask.frames(SPAN, picture)
