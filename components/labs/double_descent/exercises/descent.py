"""Exercises on what happens when a fit has as many terms as points, and more."""

from dataclasses import replace

from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.framework.picture import Picture
from components.framework.wording import listed, sentences
from components.labs.double_descent import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, ordered_choice
from components.questions.pictures import Look
from components.questions.question import Question
from core.language import N_, tr, trn

ERRORS = ("train-error", "test-error")
SHOWN = (*range(4, 21), 22)  # numbers of terms


@exercise(N_("Where is the test error worst?"), "read")
def find_the_peak(draw: Draw) -> Question:
    """Only the picture tells how many points there are."""
    terms, right = range(first := draw.randint(8, 11), first + 12, 3), draw.turn(0, 1, 2, 3)
    n = terms[right]
    look = Look(LAB, n=n, terms=n, noise=1, seed=draw.sample_seed())
    train, test = map(look.path, ERRORS)
    errors = {it: test.at(test.along.levels.index(it)) for it in terms}
    others = [it for it in terms if it != n]
    require(all(3 * errors[it].value < errors[n].value for it in others))
    values = train.values[[train.along.levels.index(it) for it in SHOWN]]
    top = round_up(values[0])
    require(values[SHOWN.index(n - 3)] > top / 12 and values[SHOWN.index(n)] < 1e-6)

    def name(count: int) -> str:
        return trn("{count} term", "{count} terms", count)

    def why(count: int) -> str:
        if count < n:
            return tr("With fewer terms than points, the fit need not chase every one of them.")
        if count > n:
            return tr("Past the peak, many fits meet the points, and a smoother one is chosen.")
        return tr("Only one fit meets every point there, however wild it has to be.")

    along = replace(train.along, levels=SHOWN, name_at=lambda at: name(SHOWN[at]), contenders=None)
    along = replace(along, key=None, ends=(SHOWN[0], SHOWN[-1]), log=False, ticks=terms)
    curve, title = replace(train, along=along, values=values), tr("Training MSE")
    chart = PathChart(along, [curve], tr("Mean squared error"), top, bottom=-top / 20, title=title)
    return Question(
        tr(
            "A sum of waves is fitted to some noisy points by least squares, with no penalty. "
            "Where several fits are equally close, the one with the smallest coefficients is "
            "taken. From its training MSE, which of these would you expect to give the **largest** "
            "test MSE?"
        ),
        ordered_choice([Option(name(it), why(it)) for it in terms], right),
        [
            tr("How many terms does it take before the fit can pass through every point?"),
            tr("When only one fit can do that, there is no freedom left to be smooth."),
        ],
        sentences(
            tr("The training MSE first reaches zero when there are as many terms as points."),
            tr(
                "With {n} terms for {n} points, the test MSE is {peak}. With {others} terms it is "
                "{errors}. The peak comes where the fit can only just meet every point.",
                n=n,
                peak=errors[n],
                others=listed([str(it) for it in others]),
                errors=listed([errors[it].text for it in others]),
            ),
        ),
        look.link,
        Picture([chart.unmarked()], ""),
        look.shows("fit", "error-curve"),
    )


@exercise(N_("Before and after the peak"), "predict")
def past_the_peak(draw: Draw) -> Question:
    n, seed = draw.randint(10, 13), draw.sample_seed()
    start, end = draw.turn((n, 300), (5, n), (300, n))
    before, after = (Look(LAB, n=n, terms=terms, seed=seed) for terms in (start, end))
    require(not before.picture.notices and not after.picture.notices)
    wild, tame = (it["test-error"] for it in ((before, after) if start == n else (after, before)))
    require(3 * tame < wild < 1e6)
    whys = (
        tr("Once there are as many terms as points the fit meets them all, and more add nothing."),
        tr("Past n, flexibility helps: spare terms let the fit meet the points more smoothly."),
    )
    if start < n:
        whys = (
            tr("Each term brings the fit closer to its points, until it meets them all."),
            tr("The one fit that meets every noisy point has to swing wildly between them."),
        )
    names = tr("Training MSE"), tr("Test MSE")
    ways = -1 if start < n else 0, 1 if end == n else -1
    return foresee(
        draw,
        tr(
            "A sum of waves is fitted to {n} noisy points. Of the closest fits, it takes the one "
            "with the smallest coefficients. The number of terms goes from {start} to {end}. How "
            "do the two errors change?",
            n=n,
            start=start,
            end=end,
        ),
        [
            Change(name, way, before[error], after[error], why)
            for name, way, error, why in zip(names, ways, ERRORS, whys, strict=True)
        ],
        [
            tr(
                "Compare each number of terms with the number of points. Can the fit meet them all?"
            ),
            tr("Is it forced into a single way of doing so, or can it pick a smooth one?"),
        ],
        after.link,
        *(it.shows("fit", readouts=ERRORS) for it in (before, after)),
    )
