"""Exercises on resamples, and on the standard error that they give."""

import math

import numpy as np

from components.framework.wording import number, sentences, signed
from components.labs.bootstrap import LAB
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from core.assessment.bootstrap import bootstrap_slopes
from core.language import N_, tr
from core.populations.linear import Trend


@exercise(N_("Who is in a resample?"), "calculate")
def left_out_share(draw: Draw) -> Question:
    n, absent = draw.randint(10, 24), draw.turn(True, False)
    out = (1 - 1 / n) ** n
    said = N_(
        "A bootstrap resample is drawn from a sample of {n} rows. What is the probability that the "
        "first row is **left out** of it? Give three decimals."
    )
    if not absent:
        said = N_(
            "A bootstrap resample is drawn from a sample of {n} rows. What is the probability that "
            "the first row is in it **at least once**? Give three decimals."
        )

    def asked(left_out: float) -> float:
        return left_out if absent else 1 - left_out

    look = Look(LAB, n=n, resamples=1, seed=draw.sample_seed())
    return Question(
        tr(said, n=n),
        typed_number(
            asked(out),
            3,
            (asked(1 - out), tr("That is the probability of the opposite.")),
            (asked(1 - 1 / n), tr("That is for one draw. A resample makes n draws.")),
            (asked(1 / math.e), tr("That is the limit for a large n. Use this sample’s own n.")),
            (
                asked(0),
                tr("Rows are put back after each draw, so some repeat and some never come."),
            ),
        ),
        [
            tr("What is the probability that one draw picks some other row?"),
            tr("The n draws are independent, so their probabilities of missing the row multiply."),
        ],
        tr(
            "One draw misses the row with probability {others}/{n}, so all {n} draws miss it with "
            "probability $({others}/{n})^{{{n}}}$ = {out}. It is in the resample with probability "
            "1 − {out} = {inside}.",
            others=n - 1,
            n=n,
            out=number(out),
            inside=number(1 - out),
        ),
        look.link,
        reveal=look.shows("resample"),
    )


@exercise(N_("A standard error from five resamples"), "calculate")
def bootstrap_error(draw: Draw) -> Question:
    seed, resampling, count = draw.sample_seed(), draw.sample_seed(), 5
    slopes = bootstrap_slopes(Trend(2.0).sample(12, seed), count, seed=resampling).round(2)
    error, squares = slopes.std(ddof=1), np.sum((slopes - slopes.mean()) ** 2)
    return Question(
        paragraphs(
            tr(
                "A line was fitted to each of five bootstrap resamples. From their slopes, what is "
                "the bootstrap’s **standard error** of the slope? Give two decimals."
            ),
            markdown_table(
                [tr("Resample"), tr("Slope")], enumerate((signed(it, 2) for it in slopes), 1)
            ),
        ),
        typed_number(
            error,
            2,
            (
                error / count**0.5,
                tr("The slopes’ spread is already the standard error. Do not divide it again."),
            ),
            (error**2, tr("That is the variance. Take its square root.")),
            (slopes.std(), tr("Divide the sum of squares by one *less* than the count of slopes.")),
            (slopes.mean(), tr("That is the average slope. A standard error measures spread.")),
        ),
        [
            tr("Each resample stands in for a fresh sample. How much do their slopes vary?"),
            tr("Take the slopes’ standard deviation, dividing by one less than their number."),
        ],
        tr(
            "The slopes average {mean}, and their squared distances from that sum to {squares}. "
            "The standard error is √({squares} / 4) = {error}. In practice you would draw "
            "hundreds of resamples.",
            mean=signed(slopes.mean(), 3),
            squares=number(squares),
            error=number(error, 2),
        ),
        Look(LAB, n=12, noise=2, seed=seed, draw=resampling, resamples=count).link,
    )


@exercise(N_("What moves a standard error?"), "predict")
def more_resamples(draw: Draw) -> Question:
    case, n = draw.turn(0, 1, 2), draw.choice((40, 50))
    key, start, end = (("n", n, 4 * n), ("resamples", 250, 1000), ("noise", 0.8, 1.6))[case]
    settings = {"n": n, "resamples": 250, "noise": 0.8, "seed": draw.sample_seed()}
    before, after = Look(LAB, **settings), Look(LAB, **settings | {key: end})
    first, second = (it["bootstrap-error"] for it in (before, after))
    require(abs(second / first / (0.5, 1, 2)[case] - 1) < 0.12)
    said = (
        N_("The sample grows from {start} rows to {end}."),
        N_("The number of resamples grows from {start} to {end}."),
        N_("The noise’s standard deviation grows from {start} to {end}."),
    )[case]
    why = (
        tr("A standard error shrinks with the *square root* of the sample size."),
        tr("More resamples add no data. They only measure the same spread more exactly."),
        tr("A standard error is in proportion to the noise’s standard deviation."),
    )[case]
    texts = [
        tr("It falls to about a half."),
        tr("It stays about the same."),
        tr("It grows to about double."),
        tr("It grows about fourfold.") if case == 2 else tr("It falls to about a quarter."),
    ]
    options = [Option(text, why) for text in texts]
    result = N_("Here it goes from {first} to {second}.")
    return Question(
        sentences(
            tr(said, start=start, end=end),
            tr("What happens to the bootstrap’s standard error of the slope?"),
        ),
        choice(draw, options.pop(case), *options),
        [
            tr("The standard error says how much the slope would vary between fresh samples."),
            tr("For a slope, it is about the noise divided by √n and by the spread of x."),
        ],
        sentences(why, tr(result, first=number(first), second=number(second))),
        after.link,
        *(it.shows("slopes", readouts=["bootstrap-error"]) for it in (before, after)),
    )
