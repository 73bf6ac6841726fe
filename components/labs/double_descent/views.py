"""One fit with its error and its coefficients, and the typical error over many training sets."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    fitted_curve,
    ghosts,
    sample_points,
    true_curve,
)
from components.figures.path_chart import Series
from components.figures.traces import answer, band
from components.framework.ask import Ask
from components.framework.picture import Column, Figure, Frames, Picture, Readout
from components.framework.study import repeat_seeds
from components.labs.double_descent.charts import error_chart
from components.labs.double_descent.controls import RIDGE, TERMS, N
from components.labs.simulations import SEED, chosen_curve
from components.labs.squared_error import MSE_RESULTS, mse_readouts
from components.teaching.scripts import script
from components.teaching.verdicts import NEAR_BEST, NEXT_TO_NOTHING
from components.teaching.wording import number
from core.assessment.descent import Descent, descent, quartiles
from core.assessment.errors import error_curve, error_on, training_error
from core.checks import Floats
from core.models.cosine_series import CosineSeries
from core.wording import counted

SETS, SETS_A_BATCH, SETS_DRAWN = 40, 14, 6
ROUNDING = (
    "Some of these points are so close together that rounding error stops the fit short of them."
)


def fit_view(ask: Ask) -> Frames:
    population, source = chosen_curve(ask)
    n, penalty, terms = ask[N], ask[RIDGE], _terms(ask)
    model, sample = CosineSeries(terms, penalty), population.sample(n, ask[SEED])
    fit, noise = model.fit(sample), population.irreducible_error
    train, test, curves = training_error(fit), error_on(fit, population), fit.predict(CURVE_GRID)
    sizes, shape = model.coefficient_size(sample), descent(terms, test, n, ask.slider(TERMS).ladder)
    series = [
        Series("Size", np.where(sizes > 0, sizes, np.nan), theme.VARIANCE, "dashdot"),
        Series("Training", train, theme.TRAIN),
        Series("Test", test, theme.TEST, answer="test"),
    ]
    chart = error_chart(
        terms,
        n,
        noise,
        series,
        shape,
        "Error against flexibility",
        "Error, and size of the coefficients",
    )
    truth, marks = true_curve(population), sample_points(sample)
    valleys = _valleys(terms, test, penalty, shape)

    def picture(level: int) -> Picture:
        index, name = terms.index(level), counted(level, "term")
        figure = Figure(
            "fit",
            f"{name}, fitted to {n} points",
            f"{n} training points of y against x, and the fit with {name}.",
            [*truth, *fitted_curve(curves[index], "Fit"), *marks],
            CURVE_LAYOUT,
        )
        size = Readout("size", "Size", number(sizes[index]), theme.VARIANCE, "of the coefficients")
        code = f"""population = {source}
train = population.sample({n}, seed={ask[SEED]})
model = {model.at([level])!r}
errors = error_curve(model, train, population)"""
        fitted, tested, floor = mse_readouts(train[index], test[index], noise)
        stopped_short = level >= n and not penalty and train[index] >= NEXT_TO_NOTHING
        return Picture(
            [figure, chart.at(index)],
            f"{_stage(terms, test, index, n, penalty, shape)} {valleys}",
            [
                replace(fitted, hint="on these points"),
                replace(tested, hint="on new points"),
                floor,
                size,
            ],
            [ROUNDING] * bool(stopped_short),
            script(code, MSE_RESULTS | {"Size": "model.coefficient_size(train)[0]"}),
        )

    return ask.frames(TERMS, picture)


def typical_view(ask: Ask) -> Frames:
    population, source = chosen_curve(ask)
    n, penalty, terms = ask[N], ask[RIDGE], _terms(ask)
    model, seeds = CosineSeries(terms, penalty), repeat_seeds(ask[SEED], SETS)
    errors = ask.study.repeats(
        seeds,
        SETS_A_BATCH,
        lambda seed: error_curve(model, population.sample(n, seed), population).test,
    )
    low, median, high = quartiles(errors)
    shape, noise = descent(terms, median, n, ask.slider(TERMS).ladder), population.irreducible_error
    middle = band(terms, low, high, theme.VARIANCE_TINT, "The middle half of the sets")
    series = [
        Series("Median", median, theme.TEST, answer="test"),
    ]
    title = f"Test error over {len(errors)} training sets"
    chart = error_chart(
        terms,
        n,
        noise,
        series,
        shape,
        title,
        beneath=answer("test", middle | {"showlegend": True}),
        columns=[Column("Lower quartile", low, "test"), Column("Upper quartile", high, "test")],
    )
    drawn, truth = ask.drawn(TERMS), true_curve(population)
    sets = [population.sample(n, seed) for seed in seeds[:SETS_DRAWN]]
    curves = np.array([model.at(drawn).predict(train, CURVE_GRID) for train in sets])

    def picture(level: int) -> Picture:
        index, name = terms.index(level), counted(level, "term")
        figure = Figure(
            "fits",
            f"{name}, fitted to {SETS_DRAWN} training sets",
            f"The fits with {name} to {SETS_DRAWN} training sets of {n} points.",
            [ghosts(curves[:, drawn.index(level)], "Fits"), *truth],
            CURVE_LAYOUT,
        )
        hint = "a mean has no finite value near the peak"
        readouts = [
            Readout(
                "median-error", "Median test MSE", number(median[index]), theme.TEST, hint, "test"
            ),
            mse_readouts(0, 0, noise)[-1],
        ]
        code = f"""population = {source}
model = {model.at([level])!r}
sets = [population.sample({n}, seed) for seed in {seeds}]
errors = [error_curve(model, train, population).test[0] for train in sets]"""
        results = {"Median": "np.median(errors)", "Noise floor": "population.irreducible_error"}
        peak = (
            ""
            if shape.peak is None
            else f"The median peaks at {terms[shape.peak]} terms, for {n} points. "
        )
        caption = f"{peak}{_valleys(terms, median, penalty, shape)}"
        return Picture([figure, chart.at(index)], caption, readouts, code=script(code, results))

    return ask.frames(TERMS, picture)


def _terms(ask: Ask) -> list[int]:
    """The slider stops at every step around n, where all the change is."""
    ask.offer(TERMS, sorted({*TERMS.ladder, ask[N] - 1, ask[N], ask[N] + 1}))
    return ask.levels(TERMS)


def _stage(
    terms: Sequence[int], test: Floats, index: int, n: int, penalty: float, shape: Descent
) -> str:
    level, name = terms[index], counted(terms[index], "term")
    if level < n and test[index] <= test[shape.first] * (1 + NEAR_BEST):
        return f"With {name}, the fit is at the bottom of the usual U."
    if index < shape.first:
        return f"With {name}, the fit is too rigid to follow the pattern."
    if penalty and level >= n:
        return f"With {name}, the penalty holds the coefficients down, and the fit can miss points."
    if level < n:
        return f"With {name}, the fit leans on single points, and pays for it between them."
    if level == n:
        return f"With {name} for {n} points, only one fit meets them all, however wild it must be."
    return f"With {name}, many fits meet every point, and this has the smallest coefficients."


def _valleys(terms: Sequence[int], test: Floats, penalty: float, shape: Descent) -> str:
    first, second = test[shape.first], test[shape.second]
    before = f"{number(first)} at {counted(terms[shape.first], 'term')}"
    after = f"{number(second)} at {terms[shape.second]}"
    if shape.peak is None:
        cause = "With this penalty there is no peak" if penalty else "There is no peak here"
        return f"{cause}. Before n the least error is {before}; past n it is {after}."
    if round(second, 3) < round(first, 3):
        return f"The second valley is the lower one here: {after}, against {before}."
    return f"The second valley, {after}, is no lower than the first, {before}."
