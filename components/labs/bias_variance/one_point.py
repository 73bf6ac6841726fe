"""At one x₀: the distribution of the prediction, and the three numbers adding up."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.curves import CURVE_GRID, marker_at
from components.figures.placing import out_of_view
from components.figures.traces import answer, band, line, points
from components.framework.ask import Ask
from components.framework.elements import el, share_bar
from components.framework.picture import Column, Figure, Frames, Panel, Picture, Pointer
from components.labs.bias_variance.controls import curve_fitter
from components.labs.bias_variance.many_sets import BATCH, ManyFits, ManySets, asked_sets
from components.labs.decomposition import PART_RESULTS, part_readouts
from components.labs.simulations import X0, chosen_curve
from components.teaching.filling import repeated
from components.teaching.scripts import script
from components.teaching.verdicts import gap
from components.teaching.wording import number
from core.assessment.at_point import (
    decompose_at,
    prediction_density,
    prediction_moments,
    simulated_moments,
)
from core.assessment.bias_variance import BiasVariance
from core.checks import Floats
from core.models.base import Model
from core.populations.base import Population

REACH = 4.5  # of the axis, to either side of the truth


def one_point_view(ask: Ask) -> Picture | Frames:
    population, source = chosen_curve(ask)
    many = ManySets(ask, curve_fitter(ask), [population])
    x0, flexibility, moments = ask[X0], many.flexibility, _moments(many, population)
    parts = decompose_at(flexibility.model, population, moments, x0)
    truth, means = population.truth([x0])[0], moments[:, 0].mean(axis=0)
    edges = np.linspace(truth - REACH, truth + REACH, 241)
    middles, density = (
        (edges[:-1] + edges[1:]) / 2,
        prediction_density(flexibility.model, moments, edges),
    )
    top = 1.1 * max(density.max(), 0.1)
    axes = layout(
        axis("The prediction at x₀", edges[0], edges[-1]),
        axis("How often", 0, top, ticks=()),
        left=30,
    )
    true_line = line([truth] * 2, [0, top], theme.TRUTH, name="True f(x₀)", dash="dash", keyed=True)
    fits = ManyFits(many, population)

    def picture(index: int) -> Picture:
        drawn = np.array([np.interp(x0, CURVE_GRID[:, 0], curve) for curve in fits.curves(index)])
        traces = [
            band(middles, 0, density[index], theme.VARIANCE_TINT),
            line(middles, density[index], theme.VARIANCE, name="Density"),
            *answer("truth", true_line),
            line([means[index]] * 2, [0, top], theme.BIAS, name="Mean", width=3, keyed=True),
            points(
                drawn,
                np.full(len(drawn), top / 25),
                theme.INK,
                name="One fit",
                opacity=0.6,
                keyed=True,
            ),
        ]
        alt = "The distribution of the prediction at x₀ over training sets, with its mean marked."
        code = f"population = {source}\nparts = {many.call(index, f', at=[{x0}]')}"

        def table() -> list[Column]:
            return [
                Column("prediction", middles),
                Column("density", density[index]),
                Column("mean of the predictions", [means[index]]),
                Column("true f(x₀)", [truth], "truth"),
                Column("one fit’s prediction", drawn),
            ]

        return Picture(
            [
                fits.figure(index, [marker_at(x0)], [Pointer(x=X0.key, drags=True)]),
                [
                    Figure(
                        "distribution",
                        f"All the predictions at x₀ = {x0:g}",
                        alt,
                        [*traces, *out_of_view(traces, axes)],
                        axes,
                        table=table,
                    ),
                    _sum(parts, index),
                ],
            ],
            _caption(means[index], truth, parts, index, many.exact),
            part_readouts(parts, index, "expected loss at x₀"),
            code=script(code, PART_RESULTS),
        )

    return flexibility.frames(picture)


def _moments(many: ManySets, population: Population) -> Floats:
    def of(model: Model, draw: int) -> Floats:
        sets = asked_sets(many.ask, population, range(draw, draw + 1))
        if model.is_smoother:
            return np.asarray(prediction_moments(model, population, sets, many.ask[X0])[0])
        fit = model.fit(next(sets))
        fit.predict(population.nodes(coarse=True).x)  # so that ManyFits finds its curve remembered
        return simulated_moments(fit, many.ask[X0])

    draws = range(1 if many.exact else many.draws)
    moments = repeated(many.flexibility, draws, BATCH, of, drawn=0)
    many.done = many.draws if many.exact else len(moments)
    return moments


def _sum(parts: BiasVariance, index: int) -> Panel:
    if not parts.reliable[index]:
        reason = "The variance is so large that this simulation cannot tell the bias from it."
        return Panel("sum", "The three parts cannot be told apart", [el("p", reason)])
    terms = [
        ("bias²", parts.bias2[index], theme.BIAS),
        ("variance", parts.variance[index], theme.VARIANCE),
        ("noise", parts.noise[index], theme.TRUTH),
    ]
    bias2, variance, noise, total = (
        el("span", readout.value, answer=readout.answer) for readout in part_readouts(parts, index)
    )
    rounded = sum(gap(amount, 0) for _, amount, _ in terms)
    sign = " ≈ " if gap(parts.total[index], rounded) else " = "
    equation = el("p", bias2, " + ", variance, " + ", noise, sign, total, class_="big")
    return Panel(
        "sum", "The three parts add up", [equation, share_bar(terms, ("truth", "test", "bayes"))]
    )


def _caption(mean: float, truth: float, parts: BiasVariance, index: int, exact: bool) -> str:
    warning = "" if parts.reliable[index] else " A few wild fits make these numbers unreliable."
    bias = "that gap is the bias" + ", plus a little chance" * (not exact and not warning)
    if not gap(mean, truth, 2):
        bias = "there is next to no bias"
    spread, scatter = number(parts.variance[index] ** 0.5, 2), "They hardly scatter at all."
    if spread != number(0, 2):
        scatter = f"They scatter by about {spread} around their average, "
        scatter += "and the square of that is the variance."
    return (
        f"Here the predictions average {number(mean, 2)} and the truth is {number(truth, 2)}: "
        f"{bias}. {scatter}{warning}"
    )
