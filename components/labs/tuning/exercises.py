"""Exercises on searching knobs, and on what the winner's score is worth."""

import numpy as np

from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.framework.wording import number
from components.labs.tuning import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, sliding
from components.questions.question import Question
from core.language import N_, tr


@exercise(N_("Count the fits of a grid search"), "calculate")
def grid_fits(draw: Draw) -> Question:
    (first, second, third), folds = draw.sample(range(2, 9), 3), draw.choice((5, 10))
    candidates = first * second * third
    return Question(
        tr(
            "A grid has {first} learning rates, {second} tree sizes and {third} numbers of rounds. "
            "Each candidate is scored on {folds} folds, with a fit of its own for each. Then the "
            "winner is fitted once to all rows. How many **fits** is that?",
            first=first,
            second=second,
            third=third,
            folds=folds,
        ),
        typed_number(
            candidates * folds + 1,
            0,
            ((first + second + third) * folds + 1, tr("A grid has every combination: multiply.")),
            (candidates * folds, tr("Add the winner’s last fit, to all rows.")),
            (candidates + 1, tr("Each candidate is fitted once for each fold.")),
        ),
        [
            tr("First count the combinations of the three tuning parameters."),
            tr("Each fold needs a new fit."),
        ],
        tr(
            "There are {first} × {second} × {third} = {candidates} candidates, so it takes "
            "{candidates} × {folds} + 1 = {fits} fits.",
            first=first,
            second=second,
            third=third,
            candidates=candidates,
            folds=folds,
            fits=candidates * folds + 1,
        ),
        Look(LAB, view="search").link,
    )


@exercise(N_("Will a random search find it?"), "calculate")
def random_search_chance(draw: Draw) -> Question:
    share, count = draw.choice((2, 4, 5, 10)), draw.choice((8, 10, 12, 15, 20, 30))
    miss = (1 - share / 100) ** count
    return Question(
        tr(
            "Of all settings, {share}% are good enough. A random search draws {count} settings "
            "independently. What is the **probability** that at least one is good enough? Give two "
            "decimals.",
            share=share,
            count=count,
        ),
        typed_number(
            1 - miss,
            2,
            (miss, tr("That is the probability that every draw misses.")),
            (count * share / 100, tr("That is the expected number of good draws.")),
        ),
        [
            tr("Find the probability that one draw misses, and then that all do."),
            tr("At least one success is the opposite of none."),
        ],
        tr(
            "All miss with probability ${one:g}^{{{count}}}$ = {miss}, which leaves {chance}. The "
            "number of tuning parameters plays no part.",
            one=1 - share / 100,
            count=count,
            miss=number(miss, 2),
            chance=number(1 - miss, 2),
        ),
        Look(LAB, view="search").link,
    )


@exercise(N_("Tune the penalty"), "do")
def tune_the_penalty(draw: Draw) -> Question:
    look = Look(LAB, seed=draw.sample_seed(), n=24, gamma=draw.choice((20, 30, 50)))
    estimate, within = look.path("estimate"), 0.03
    top = round_up(3 * estimate.at_best.value)
    chart = PathChart(
        estimate.along,
        [estimate],
        tr("Mean squared error"),
        top,
        title=tr("Error against the penalty"),
        ringed=[],
    )
    right, wrong = tr("Its estimate is about the lowest."), tr("Another λ has a lower estimate.")
    key = place(estimate, within, tr("Penalty, λ"), lambda _, ok: right if ok else wrong)
    return Question(
        tr("The other parameter is fixed. Set the penalty that **cross-validation** chooses."),
        key,
        [tr("The curve estimates the error on new points."), tr("Look for the bottom of the U.")],
        tr(
            "The estimate is lowest at {level}, where it is {least}. With another value of the "
            "other tuning parameter the best λ can differ, so a search tries both together.",
            level=key.answer,
            least=estimate.at_best,
        ),
        look.link,
        sliding(chart, estimate),
    )


@exercise(N_("Work out a nested estimate"), "calculate")
def nested_estimate(draw: Draw) -> Question:
    inner, outer = (np.array([draw.sample(range(12, 40), 2) for _ in range(3)]) / 100 for _ in "io")
    picks = inner.argmin(axis=1)
    require(np.ptp(picks))
    scores = outer[range(3), picks]
    header = [tr("Outer fold"), tr("A, inner"), tr("B, inner"), tr("A, outer"), tr("B, outer")]
    rows = [
        (fold, *(number(it, 2) for it in row)) for fold, row in enumerate(np.c_[inner, outer], 1)
    ]
    return Question(
        paragraphs(
            tr(
                "Nested cross-validation chooses between models A and B. For each outer fold, the "
                "table has their errors in the inner cross-validation, and on that outer fold. "
                "What is the **nested estimate** of the error? Give three decimals."
            ),
            markdown_table(header, rows),
        ),
        typed_number(
            scores.mean(),
            3,
            (inner.min(axis=1).mean(), tr("The inner errors made the choice, so they flatter it.")),
            (
                outer.min(axis=1).mean(),
                tr("That chooses by the outer fold, which must only judge."),
            ),
        ),
        [
            tr("In each row, choose the model by its inner error alone."),
            tr("Average the outer errors of the three chosen models."),
        ],
        tr(
            "The inner errors choose {picks}. Their outer errors are {scores}, which average "
            "{mean}.",
            picks=", ".join("AB"[at] for at in picks),
            scores=", ".join(number(it, 2) for it in scores),
            mean=number(scores.mean()),
        ),
        Look(LAB, view="optimism").link,
    )


@exercise(N_("Try more candidates"), "predict")
def more_candidates(draw: Draw) -> Question:
    way, counts = draw.turn(1, -1), [draw.choice((1, 2)), draw.choice((50, 70, 100))]
    start, end = counts[::way]
    sample = {"view": "optimism", "seed": draw.sample_seed(), "sets": 20, "n": 40}
    before, after = (Look(LAB, candidates=count, **sample) for count in (start, end))
    luck = tr("The more scores there are, the luckier the lowest one is.")
    same = tr("The candidates are equally good, so choosing among them gains nothing.")
    return foresee(
        draw,
        tr(
            "All these candidate models are equally good, and the lowest cross-validated error "
            "wins. The number of candidates goes from {start} to {end}. What happens, on average?",
            start=start,
            end=end,
        ),
        [
            Change(tr("The winner’s estimated error"), -way, before["score"], after["score"], luck),
            Change(tr("Its true error"), 0, before["test-error"], after["test-error"], same),
        ],
        [
            tr("Each cross-validated error is the true error, plus or minus luck."),
            tr("Does a model’s luck on these rows carry over to new ones?"),
        ],
        after.link,
        before.shows("scores", hide=["test"]),
        after.shows("scores", "error-curve", readouts=["score", "test-error"]),
    )
