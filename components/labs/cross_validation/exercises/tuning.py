"""Exercises on choosing a model from the training data alone."""

from functools import partial

import numpy as np

from components.figures.estimate import error_title, error_top
from components.figures.path_chart import PathChart
from components.framework.findings import Path
from components.framework.picture import Frames
from components.framework.wording import number
from components.labs.cross_validation import LAB
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, sliding
from components.questions.question import Question
from core.language import N_, tr

NEAR_ENOUGH = 0.015


@exercise(N_("Choose K with only cross-validation"), "do")
def choose_k(draw: Draw) -> Question:
    sample = {"seed": draw.sample_seed(), "population": draw.randint(1, 99), "n": 100}
    look = Look(LAB, view="choose", task="classification", **sample)
    train, estimate, test = map(look.path, ("train-error", "estimate", "test-error"))
    along, best, truly = estimate.along, estimate.best, test.best
    assert best is not None
    assert truly is not None
    require(estimate.values[-1] > estimate.at_best.value + 2 * NEAR_ENOUGH)

    def feedback(at: int, right: bool) -> str:
        said = N_("At {k} the estimate is {error}. Fewer neighbours bring it lower.")
        if right:
            said = N_("At {k} the estimate is {error}, which is its lowest or close to it.")
        elif at > best:
            said = N_(
                "At {k} the estimate is {error}. More neighbours bring it lower. Training error "
                "is no guide, as it rewards a fit for learning its own sample’s noise."
            )
        return tr(said, k=along.name_at(at), error=estimate.at(at))

    def frames(*paths: Path) -> Frames:
        top, title = error_top(estimate.values, test.values), tr("KNN’s errors against K")
        ringed = [it for it in paths if it is test]
        chart = PathChart(along, paths, error_title(True), top, title=title, ringed=ringed)
        return sliding(chart, *paths)

    return Question(
        tr(
            "You have 100 points and no test set. **Choose K** as an analyst would, from the "
            "training error and the 10-fold cross-validation estimate."
        ),
        place(estimate, NEAR_ENOUGH, tr("Number of neighbours"), feedback),
        [
            tr("Which of the two curves is measured on points that the fit has not seen?"),
            tr("You want the K that will make the fewest mistakes on new points."),
        ],
        tr(
            "The estimate is lowest at {k}, where it is {estimate}. Only a simulation knows the "
            "true test error: it is {test} there, and {least} at its own best, {best}.",
            k=along.name_at(best),
            estimate=estimate.at_best,
            test=test.at(best),
            least=test.at_best,
            best=along.name_at(truly),
        ),
        Look(LAB, view="choose", task="classification", k=f"{along.levels[best]:g}", **sample).link,
        frames(train, estimate),
        frames(train, estimate, test),
    )


@exercise(N_("Apply the one-standard-error rule"), "calculate")
def one_standard_error(draw: Draw) -> Question:
    data, noise = draw.choice(("curved", "step", "nearly-straight")), draw.choice((1, 1.5, 2))
    at = partial(Look, LAB, view="choose", data=data, noise=noise, n=50, seed=draw.sample_seed())
    look, shown = at(), 8
    (chart,) = look.shows("estimate-curve").cards
    assert chart.table is not None
    path = look.path("estimate")
    errors = path.values[:shown].round(2)
    spreads = np.round(list(chart.table()[-1].values)[:shown], 2)
    best = path.best or 0
    require(best < shown and errors.max() < 100 and np.diff(np.sort(errors))[0] > 0)
    bar = errors[best] + spreads[best]
    first, last = np.flatnonzero(errors <= bar)[[0, -1]] + 1
    require(first <= best and abs(errors - bar).min() > 0.015)
    rows = zip(
        range(1, shown + 1),
        *([number(it, 2) for it in column] for column in (errors, spreads)),
        strict=True,
    )
    return Question(
        paragraphs(
            tr("Which polynomial degree does the **one-standard-error rule** choose?"),
            markdown_table([tr("Degree"), tr("Cross-validated MSE"), tr("Standard error")], rows),
        ),
        typed_number(
            first,
            0,
            (best + 1, tr("That has the lowest estimate, but a simpler fit is about as good.")),
            (last, tr("The rule takes the *simplest* fit under the bar, not the most flexible.")),
            (
                first - 1,
                tr("That is over the bar. Use the standard error of the *lowest* estimate."),
            ),
        ),
        [
            tr("Find the lowest estimate, and add its own standard error to it. That is the bar."),
            tr("Of the fits whose estimate is under the bar, take the simplest."),
        ],
        tr(
            "The lowest estimate is at degree {best}, which sets the bar at {lowest} + {spread} = "
            "{bar}. The simplest fit under it has degree {degree}, with an estimate of {error}.",
            best=best + 1,
            lowest=number(errors[best], 2),
            spread=number(spreads[best], 2),
            bar=number(bar, 2),
            degree=first,
            error=number(errors[first - 1], 2),
        ),
        at(degree=first).link,
        reveal=look.shows("estimate-curve"),
    )
