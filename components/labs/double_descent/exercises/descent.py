"""Exercises on what happens when a fit has as many terms as points, and more."""

from components.framework.wording import listed
from components.labs.double_descent import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice
from components.questions.pictures import Look
from components.questions.question import Question
from core.language import N_, tr, trn

ERRORS = ("train-error", "test-error")


@exercise(N_("Where is the test error worst?"), "predict")
def find_the_peak(draw: Draw) -> Question:
    n, seed = draw.randint(10, 16), draw.sample_seed()
    look = Look(LAB, n=n, terms=n, seed=seed)
    test = look.path("test-error")
    errors = {int(level): test.at(at) for at, level in enumerate(test.along.levels)}
    whys = {
        2: tr("So rigid a fit is biased, but it stays tame. Another fit is far worse."),
        n // 2: tr("With fewer terms than points, the fit need not chase every one of them."),
        10 * n // 50 * 50: tr("Far past n, many fits meet the points, and a smooth one is chosen."),
        500: tr("The U-curve suggests that, but past n the error comes down a second time."),
    }
    others = sorted(draw.sample(list(whys), 3))
    require(all(errors[n].value > 3 * errors[it].value for it in others))
    whys[n] = tr("Only one fit meets every point there, however wild it has to be.")
    options = [Option(trn("{count} term", "{count} terms", it), whys[it]) for it in (n, *others)]
    return Question(
        tr(
            "A sum of waves is fitted to {n} noisy points by least squares, with no penalty. Where "
            "several fits are equally close, the one with the smallest coefficients is taken. "
            "Which of these gives the **largest** test MSE?",
            n=n,
        ),
        choice(draw, *options),
        [
            tr("How many terms does it take before the fit can pass through every point?"),
            tr("When only one fit can do that, there is no freedom left to be smooth."),
        ],
        tr(
            "With {n} terms for {n} points, the test MSE is {peak}. With {others} terms it is "
            "{errors}. The peak comes where the fit can only just meet every point.",
            n=n,
            peak=errors[n],
            others=listed([str(it) for it in others]),
            errors=listed([errors[it].text for it in others]),
        ),
        look.link,
        reveal=look.shows("fit", "error-curve"),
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
