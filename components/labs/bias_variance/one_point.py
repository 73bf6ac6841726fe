"""At one x₀: the distribution of the prediction, and the three numbers adding up."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.curves import CURVE_GRID, marker_at
from components.figures.placing import out_of_view
from components.figures.traces import answer, band, line, points
from components.framework.ask import Ask
from components.framework.elements import el, share_bar
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Panel, Picture, Pointer
from components.framework.wording import sentences
from components.labs.bias_variance.controls import curve_fitter
from components.labs.bias_variance.many_sets import BATCH, ManyFits, ManySets, asked_sets
from components.labs.simulations import X0, chosen_curve
from components.teaching.filling import repeated
from components.teaching.verdicts import gap
from core.assessment.at_point import (
    decompose_at,
    prediction_density,
    prediction_moments,
    simulated_moments,
)
from core.checks import Floats
from core.language import N_, tr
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
    middles = (edges[:-1] + edges[1:]) / 2
    density = prediction_density(flexibility.model, moments, edges)
    top = 1.1 * max(density.max(), 0.1)
    x = axis(tr("The prediction at x₀"), edges[0], edges[-1])
    axes = layout(x, axis(tr("How often"), 0, top, ticks=()), left=30)
    fits, paths = ManyFits(many, population), many.paths(parts, tr("expected loss at x₀"))
    quoted = partial(Quantity, shown=False, decimals=2, model=flexibility.family.title)
    true = quoted("truth", truth, tr("True f(x₀)"), answer="truth", model="")

    def distribution(index: int) -> Figure:
        drawn = np.array([np.interp(x0, CURVE_GRID[:, 0], curve) for curve in fits.curves(index)])
        upright = partial(line, y=[0, top], keyed=True)
        traces = [
            band(middles, 0, density[index], theme.VARIANCE_TINT),
            line(middles, density[index], theme.VARIANCE, name=tr("Density")),
            *answer("truth", upright([truth] * 2, colour=theme.TRUTH, name=true.name, dash="dash")),
            upright([means[index]] * 2, colour=theme.BIAS, name=tr("Mean"), width=3),
            points(
                drawn, 0 * drawn + top / 25, theme.INK, name=tr("One fit"), opacity=0.6, keyed=True
            ),
        ]
        title = tr("All the predictions at x₀ = {x0:g}", x0=x0)
        alt = tr("The distribution of the prediction at x₀ over training sets, with its mean.")
        columns = [Column("prediction", middles), Column("density", density[index])]
        traces += out_of_view(traces, axes)
        return Figure("distribution", title, alt, traces, axes, table=lambda: columns)

    def picture(index: int) -> Picture:
        terms, reliable = paths.at(index), parts.reliable[index]
        mean = quoted("mean", means[index], tr("Mean"))
        spread = quoted("spread", parts.variance[index] ** 0.5, tr("Standard deviation"))

        def drawing() -> Columns:
            curves, drag = fits.figure(index), [Pointer(x=X0.key, drags=True)]
            curves = replace(curves, traces=[*curves.traces, marker_at(x0)], pointers=drag)
            return [curves, [distribution(index), _sum(*terms)]]

        caption = _caption(mean, true, spread, reliable, many.exact)
        code = many.script(index, source, terms, f", at=[{x0}]")
        return Picture(drawing, caption, [*terms, mean, true, spread], code=code)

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


def _sum(bias2: Quantity, variance: Quantity, noise: Quantity, total: Quantity) -> Panel:
    if np.isnan(bias2.value):
        reason = tr("The variance is so large that this simulation cannot tell the bias from it.")
        return Panel("sum", tr("The three parts cannot be told apart"), [el("p", reason)])
    terms = bias2, variance, noise
    a, b, c, whole = (el("span", it.text, answer=it.answer) for it in (*terms, total))
    sign = " ≈ " if gap(total.value, sum(gap(it.value, 0) for it in terms)) else " = "
    bar = share_bar([(it.name, it.value, it.ink) for it in terms], ("truth", "test", "bayes"))
    equation = el("p", a, " + ", b, " + ", c, sign, whole, class_="big")
    return Panel("sum", tr("The three parts add up"), [equation, bar])


def _caption(mean: Quantity, truth: Quantity, spread: Quantity, reliable: bool, exact: bool) -> str:
    bias = tr("That gap is the bias.")
    if mean.text == truth.text:
        bias = tr("There is next to no bias.")
    elif reliable and not exact:
        bias = tr("That gap is the bias, plus a little chance.")
    scatter = N_("The predictions hardly scatter at all.")
    if gap(spread.value, 0, 2):
        scatter = N_("The predictions scatter by about {spread}, whose square is the variance.")
    return sentences(
        tr("Here the predictions average {mean} and the truth is {truth}.", mean=mean, truth=truth),
        bias,
        tr(scatter, spread=spread),
        "" if reliable else tr("A few wild fits make these numbers unreliable."),
    )
