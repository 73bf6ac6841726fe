"""One fit with its error and its coefficients, and the typical error over many training sets."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from components.figures import theme
from components.figures.curves import CURVE_GRID, faint_fits
from components.figures.simulated import Line
from components.figures.traces import answer, band
from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import Column, Columns, Frames, Picture
from components.framework.study import repeat_seeds
from components.framework.wording import sentences
from components.labs.double_descent.charts import along_terms, error_chart
from components.labs.double_descent.controls import RIDGE, TERMS, N
from components.labs.double_descent.takeaway import cosines
from components.labs.simulations import SEED, chosen_curve, over_sets
from components.teaching.errors import error_floor, error_paths
from components.teaching.scripts import script
from components.teaching.verdicts import NEAR_BEST, NEXT_TO_NOTHING, gap
from core.assessment.descent import Descent, descent, quartiles
from core.assessment.errors import error_curve, error_on, training_error
from core.checks import Floats
from core.language import N_, tr
from core.models.cosine_series import CosineSeries

SETS, SETS_A_BATCH, SETS_DRAWN = 40, 14, 6
MODEL = N_("Cosine series")
ROUNDING = N_(
    "Some of these points are so close together that rounding error stops the fit short of them."
)


def fit_view(ask: Ask) -> Frames:
    population, source = chosen_curve(ask)
    n, penalty, sweep, terms = ask[N], ask[RIDGE], along_terms(ask), ask.levels(TERMS)
    model, sample = CosineSeries(terms, penalty), population.sample(n, ask[SEED])
    fit, sizes = model.fit(sample), model.coefficient_size(sample)
    errors = training_error(fit), error_on(fit, population)
    train, test, floor = error_paths(sweep, *errors, population, tr(MODEL))
    size = Path("size", sweep, sizes, tr("Size"), tr("of the coefficients"), model=test.model)
    size = replace(size, colour=theme.VARIANCE, dash="dashdot", code="sizes[0]")
    shape = descent(terms, test.values, n, ask.slider(TERMS).ladder)
    titles = tr("Error against flexibility"), tr("Error, and size of the coefficients")
    above_zero = replace(size, values=np.where(sizes > 0, sizes, np.nan))  # for a log axis
    chart = error_chart([above_zero, train, test], floor, n, shape, *titles)
    space, curves = Line(population), fit.predict(CURVE_GRID)

    def drawing(index: int) -> Columns:
        title = tr("{terms}, fitted to {n} points", terms=sweep.name_at(index), n=n)
        alt = tr("{n} training points of y against x, and the fit to them.", n=n)
        fitted = space.figure("fit", title, alt, curves[index], sample, space.points(sample))
        return [fitted, chart.at(index)]

    def picture(level: int) -> Picture:
        index = terms.index(level)
        found = [train.at(index, hint=tr("on these points")), test.at(index), floor, size.at(index)]
        code = f"""population = {source}
train = population.sample({n}, seed={ask[SEED]})
model = {model.at([level])!r}
errors, sizes = error_curve(model, train, population), model.coefficient_size(train)"""
        stage = tr(_stage(test, index, n, penalty, shape), terms=sweep.name_at(index), n=n)
        caption = sentences(stage, _valleys(test, penalty, shape))
        stopped_short = level >= n and not penalty and train.values[index] >= NEXT_TO_NOTHING
        notices = [tr(ROUNDING)] if stopped_short else []
        return Picture(
            partial(drawing, index),
            caption,
            found,
            notices,
            script(code, found),
            takeaway=partial(cosines, sample, population, ask[SEED], level, penalty),
        )

    return ask.frames(TERMS, picture)


def typical_view(ask: Ask) -> Frames:
    population, source = chosen_curve(ask)
    n, penalty, sweep, terms = ask[N], ask[RIDGE], along_terms(ask), ask.levels(TERMS)
    model, seeds = CosineSeries(terms, penalty), repeat_seeds(ask[SEED], SETS)

    def test_errors(seed: int) -> Floats:
        return error_curve(model, population.sample(n, seed), population).test

    errors, floor = ask.study.repeats(seeds, SETS_A_BATCH, test_errors), error_floor(population)
    low, middle, high = quartiles(errors)
    hint = tr("a mean has no finite value near the peak")
    median = Path("median-error", sweep, middle, tr("Median test MSE"), hint, short=tr("Median"))
    median = replace(median, better="low", answer="test", model=tr(MODEL), code="np.median(errors)")
    shape = descent(terms, middle, n, ask.slider(TERMS).ladder)
    half = band(terms, low, high, theme.VARIANCE_TINT, tr("The middle half of the sets"))
    beneath = answer("test", half | {"showlegend": True})
    title, y_title = over_sets(tr("Test error"), len(errors)), tr("Mean squared error")
    columns = [Column("Lower quartile", low, "test"), Column("Upper quartile", high, "test")]
    chart = error_chart([median], floor, n, shape, title, y_title, beneath, columns)
    drawn, sets = ask.drawn(TERMS), [population.sample(n, seed) for seed in seeds[:SETS_DRAWN]]
    curves = cache(lambda: np.array([model.at(drawn).predict(it, CURVE_GRID) for it in sets]))
    caption = _valleys(median, penalty, shape)
    if shape.peak is not None:
        peak = N_("The median peaks at {terms}, for {n} points.")
        caption = sentences(tr(peak, terms=sweep.name_at(shape.peak), n=n), caption)

    def drawing(index: int) -> Columns:
        fits, name = curves()[:, drawn.index(terms[index])], sweep.name_at(index)
        title = tr("{terms}, fitted to {sets} training sets", terms=name, sets=SETS_DRAWN)
        return [faint_fits(title, population, fits), chart.at(index)]

    def picture(level: int) -> Picture:
        index = terms.index(level)
        found = [median.at(index), floor]
        code = f"""population = {source}
model = {model.at([level])!r}
sets = [population.sample({n}, seed) for seed in {seeds}]
errors = [error_curve(model, train, population).test[0] for train in sets]"""
        return Picture(partial(drawing, index), caption, found, code=script(code, found))

    return ask.frames(TERMS, picture)


def _stage(test: Path, index: int, n: int, penalty: float, shape: Descent) -> str:
    level = test.along.levels[index]
    if level < n and test.values[index] <= test.values[shape.first] * (1 + NEAR_BEST):
        return N_("With {terms}, the fit is about as good as any with fewer terms than points.")
    if index < shape.first:
        return N_("With {terms}, the fit is too rigid to follow the pattern.")
    if penalty and level >= n:
        return N_("With {terms}, the penalty holds the coefficients down, and leaves residuals.")
    if level < n:
        return N_("With {terms}, the fit leans on single points, and pays for it between them.")
    if level == n:
        return N_("With {terms} for {n} points, only one fit meets them all, however wild it is.")
    return N_("With {terms}, many fits meet every point, and this has the smallest coefficients.")


def _valleys(test: Path, penalty: float, shape: Descent) -> str:
    first, second, cause = test.at(shape.first), test.at(shape.second), ""
    said = N_("The second descent, to {second} at {after}, ends no lower than {first} at {before}.")
    if shape.peak is None:
        cause = tr("With this penalty there is no peak.") if penalty else tr("There is no peak.")
        said = N_("Before n the least error is {first} at {before}; past n, {second} at {after}.")
    elif gap(first.value, second.value) > 0:
        said = N_("The second descent goes lower: {second} at {after} beats {first} at {before}.")
    before, after = map(test.along.name_at, (shape.first, shape.second))
    return sentences(cause, tr(said, first=first, second=second, before=before, after=after))
