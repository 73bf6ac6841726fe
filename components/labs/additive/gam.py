"""An additive model's partial effects against the true ones, and its failure on an interaction."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT, out_of_view
from components.figures.tables import long_table
from components.figures.traces import answer, band, line, points, segments
from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import Columns, Figure, Frames, Picture
from components.framework.wording import sentences
from components.labs.additive.controls import DF, NOISE, STRENGTH
from components.labs.additive.trial import (
    LEAST_SQUARES_CODE,
    NATURAL_CODE,
    Trial,
    on_a_basis,
    u_chart,
)
from components.teaching.errors import error_floor
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider, toward_flexible
from components.teaching.verdicts import against_best
from core.language import N_, tr
from core.models.additive import AdditiveFit, Term, category_term, spline_term
from core.populations.additive import GROUP_EFFECTS, additive_population, group, true_effects

GAM = N_("GAM")
GROUPS = "ABCD"
ALONG = np.linspace(0, 1, 101)
MIDDLES = (np.arange(len(GROUPS)) + 0.5) / len(GROUPS)  # a third input in each group
SLICES = {0.1: (theme.BIAS, theme.GHOST), 0.9: (theme.VARIANCE, theme.VARIANCE_TINT)}  # by x₂
TRUTH_CODE = """def group(x):
    return (4 * x[:, 2]).astype(int)

def f(x):
    effects = 2 * np.sin(7 * x[:, 0]) - 5 * np.exp(-4 * x[:, 1]) + np.take({effects}, group(x))
    return 7 + effects + {strength} * (2 * x[:, 0] - 1) * (2 * x[:, 1] - 1)

"""
BASIS_CODE = """def basis(x):
    knots = np.quantile(train.x, np.linspace(0, 1, {df} + 1), axis=0)
    curves = [natural(x[:, j], knots[:, j]) for j in (0, 1)]
    return np.hstack([*curves, np.eye(4)[group(x)]])
"""
PRODUCT_CODE = """def with_product(x):
    return np.column_stack([basis(x), x[:, 0] * x[:, 1]])
"""
RECIPE = on_a_basis(
    NATURAL_CODE
    + """knots = np.quantile(x, np.linspace(0, 1, df + 1), axis=0)

def basis(x):  # each quarter of x3 is a group
    curves = [natural(x[:, j], knots[:, j]) for j in (0, 1)]
    return np.hstack([*curves, np.eye(4)[(4 * x[:, 2]).astype(int)]])
""",
    """curve <- function(v, j) predict(splines::ns(x[, j], df = df), v[, j])
# Each quarter of x3 is a group.
basis <- function(v) cbind(curve(v, 1), curve(v, 2), diag(4)[floor(4 * v[, 3]) + 1, ])""",
)


def gam_view(ask: Ask) -> Frames:
    trial, sweep = _trial(ask, 0), toward_flexible(ask, DF, tr("df"))
    fits = [AdditiveFit(trial.train, *_terms(trial, int(df))) for df in sweep.levels]
    errors = trial.errors(sweep, fits, tr(GAM))
    chart = u_chart(errors, HALF_HEIGHT)

    def picture(df: int) -> Picture:
        index = sweep.levels.index(df)
        found = errors.at(index)

        def drawing() -> Columns:
            first, second, third = (_effect_figure(trial, fits[index], it) for it in range(3))
            return [[first, second], [third, chart.at(index)]]

        said = tr(
            "The GAM adds up three effects. Each plot shows one with the others held fixed, ± 2 "
            "standard errors; a dot is that effect plus a residual."
        )
        if df == 1:
            said = tr("With one degree of freedom each curve is a line: this is linear regression.")
        caption = sentences(said, against_best(errors.test, index))
        return Picture(
            drawing,
            caption,
            found,
            code=script(_code(trial, 0, df), found),
            takeaway=lambda: trial.takeaway(RECIPE, df=df),
        )

    return ask.frames(DF, picture)


def interaction_view(ask: Ask) -> Frames:
    sweep, df = along_slider(ask, STRENGTH, tr("strength")), ask[DF]
    trials = [_trial(ask, strength) for strength in sweep.levels]
    terms = _terms(trials[0], df)  # all have the same inputs
    fits = [AdditiveFit(it.train, *terms) for it in trials]
    mended = [AdditiveFit(it.train, *terms, lambda x: x[:, :1] * x[:, 1:2]) for it in trials]
    each = zip(trials, fits, mended, strict=True)
    values = np.transpose([[it.test_mse(fit) for fit in both] for it, *both in each])
    floor = error_floor(trials[0].population)
    # No analyst chooses the strength, so no level of it is the best.
    additive = Path(
        "test-error",
        sweep,
        values[0],
        tr("Test MSE"),
        tr("of the GAM, on new points"),
        answer="test",
        short=tr(GAM),
        model=tr(GAM),
        code="test_mse(basis)",
    )
    product = replace(
        additive,
        key="product-error",
        values=values[1],
        name=tr("With a product term"),
        hint=tr("test MSE, once x₁ × x₂ is added"),
        short=tr("+ product"),
        colour=theme.ESTIMATE,
        code="test_mse(with_product)",
    )
    top, title = round_up(1.05 * values.max()), tr("Error as the interaction grows")
    chart = PathChart(sweep, [additive, product, floor], tr("Test MSE"), top, title=title)

    def picture(strength: float) -> Picture:
        index = sweep.levels.index(strength)
        found = [additive.at(index), product.at(index), floor]
        said = N_(
            "The effect of x₁ depends on x₂, but a GAM’s curves stay parallel, however many points "
            "it has. Its test MSE is {additive}. With the product of the two inputs as one more "
            "term, it is {product}."
        )
        if not strength:
            said = N_(
                "With no interaction the true curves are parallel, as a GAM’s always are. Its test "
                "MSE is {additive}. With a needless product term, it is {product}."
            )
        code = _code(trials[index], strength, df) + PRODUCT_CODE
        return Picture(
            lambda: [_slices_figure(trials[index], fits[index]), chart.at(index)],
            tr(said, additive=found[0], product=found[1]),
            found,
            code=script(code, found),
            takeaway=lambda: trials[index].takeaway(RECIPE, df=df),
        )

    return ask.frames(STRENGTH, picture)


def _trial(ask: Ask, strength: float) -> Trial:
    noise = ask[NOISE]
    return Trial(ask, additive_population(noise, strength), f"Surface(f, noise={noise}, inputs=3)")


def _terms(trial: Trial, df: int) -> list[Term]:
    curves = [spline_term(trial.train, column, df) for column in (0, 1)]
    return [*curves, category_term(group, len(GROUPS))]


def _code(trial: Trial, strength: float, df: int) -> str:
    truth = TRUTH_CODE.format(effects=list(GROUP_EFFECTS), strength=strength)
    return truth + trial.code + NATURAL_CODE + BASIS_CODE.format(df=df) + LEAST_SQUARES_CODE


def _effect_figure(trial: Trial, fit: AdditiveFit, term: int) -> Figure:
    """The truth is centred as the fit is: to average 0 over the training points."""
    x, name, grouped = trial.train.x, ("x₁", "x₂", tr("group"))[term], term == 2
    along = MIDDLES if grouped else ALONG
    inputs = np.repeat(along[:, None], 3, axis=1)
    inputs[:, 2] = along if grouped else 0
    effect, error = fit.effect(term, inputs)
    truth = true_effects(inputs)[term] - true_effects(x)[term].mean()
    dots, low, high = fit.effect(term, x)[0] + fit.residuals, effect - 2 * error, effect + 2 * error
    places, ticks = x[:, term], None
    if grouped:
        own = MIDDLES[group(x).astype(int)]
        places, ticks = own + 0.6 * (places - own), dict(zip(MIDDLES, GROUPS, strict=True))
        # Each group is a level stretch, with the pen lifted after it.
        across = (along[:, None] + [-0.1, 0.1, np.nan]).ravel()
        fitted, true = np.repeat(effect, 3), np.repeat(truth, 3)
        spread = segments(along, low, along, high, theme.GHOST, width=9)
    else:
        across, fitted, true, spread = along, effect, truth, band(along, low, high, theme.GHOST)
    axes = layout(axis(name, -0.02, 1.02, ticks=ticks), axis(tr("Effect"), -5.5, 5.5, grid=True))
    shown = [points(places, dots, theme.MUTED, name=tr("Partial residual"), size=5, opacity=0.5)]
    traces = [
        spread,
        *shown,
        *out_of_view(shown, axes),
        *answer(
            "truth", line(across, true, theme.TRUTH, name=tr("True"), dash="dash", keyed=not term)
        ),
        line(across, fitted, theme.FIT, name=tr(GAM), keyed=not term),
    ]
    rows = list(GROUPS) if grouped else along
    table = partial(
        long_table,
        ("series", name, "effect"),
        (None, tr(GAM), rows, effect),
        (None, tr("Standard error"), rows, error),
        ("truth", tr("True"), rows, truth),
        (
            None,
            tr("Partial residual"),
            np.take(rows, group(x).astype(int)) if grouped else places,
            dots,
        ),
    )
    alt = tr("The fitted effect of {input}, with two standard errors either side.", input=name)
    title = tr("The effect of {input}", input=name)
    return Figure(f"effect-{term + 1}", title, alt, traces, axes, table=table)


def _slices_figure(trial: Trial, fit: AdditiveFit) -> Figure:
    traces, blocks = [], list[tuple[Any, ...]]()
    for x2, (colour, tint) in SLICES.items():
        inputs = np.column_stack(np.broadcast_arrays(ALONG, x2, MIDDLES[-1]))
        truth, fitted = trial.population.truth(inputs), fit.predict(inputs)
        true_name, name = tr("True f, x₂ = {x2}", x2=x2), tr("GAM, x₂ = {x2}", x2=x2)
        dashes = line(ALONG, truth, theme.TRUTH, name=true_name, dash="dash", width=1.8)
        traces += answer(
            "truth",
            band(ALONG, truth, fitted, tint),
            dashes if blocks else dashes | {"name": tr("True f"), "showlegend": True},
        )
        traces.append(line(ALONG, fitted, colour, name=name, width=2.6, keyed=True))
        blocks += [("truth", true_name, ALONG, truth), (None, name, ALONG, fitted)]
    return Figure(
        "slices",
        tr("Along x₁, at a low and a high x₂, in group D"),
        tr("The GAM’s two parallel curves, each shaded as far as its true curve."),
        traces,
        layout(axis("x₁", -0.02, 1.02), axis("y", -2, 14, grid=True)),
        width=1.4,
        table=partial(long_table, ("series", "x₁", "y"), *blocks),
    )
