"""Exercises on how folds give an estimate, and on when that estimate is fair."""

import numpy as np

from components.framework.wording import number, sentences
from components.labs.cross_validation import LAB
from components.questions.exercise import Draw, exercise
from components.questions.keys import Option, choice, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from components.questions.sums import added
from core.language import N_, tr

# A procedure with a flaw, or with none; its diagnosis; and the sign by which that is known.
PROCEDURES = (
    (
        N_(
            "Of {inputs:,} inputs, an analyst keeps the {keep} that are most related to the "
            "outcome in her {n} rows. She then cross-validates KNN on those inputs, and reports "
            "the estimate."
        ),
        N_("Held-out rows helped to select the inputs."),
        N_("That flaw needs inputs to be chosen by their outcomes *before* the rows are split."),
    ),
    (
        N_(
            "An analyst fits KNN to {keep} inputs and all of her {n} rows. She then draws half of "
            "those rows at random, and reports the error on them."
        ),
        N_("The scored rows were used to fit the model."),
        N_("That flaw needs the same rows to be in the training set and in the scored set."),
    ),
    (
        N_(
            "An analyst sets half of her {n} rows aside as a test set. She fits {keep} versions of "
            "KNN to the rest, and reports the lowest of their errors on the test set."
        ),
        N_("The test set was used to choose the model."),
        N_("That flaw needs the reported error to be the best of many on the same held-out rows."),
    ),
    (
        N_(
            "An analyst splits her {n} rows into folds. In each round she keeps the {keep} of "
            "{inputs:,} inputs that are most related to the outcome in the training folds, fits "
            "KNN there, and scores the held-out fold. She reports the average."
        ),
        N_("Nothing: the estimate is a fair one."),
        N_("An estimate is fair only if the scored rows played no part in any fit or choice."),
    ),
)


@exercise(N_("Average over the folds"), "calculate")
def average_over_folds(draw: Draw) -> Question:
    folds, degree = draw.choice((4, 5)), draw.randint(1, 5)
    look = Look(LAB, n=40, folds=folds, fold=folds, degree=degree, seed=draw.sample_seed())
    (diagram,) = look.shows("fold-diagram").cards
    assert diagram.table is not None
    errors = np.round(list(diagram.table()[-1].values), 3)
    estimate = errors.mean()
    return Question(
        paragraphs(
            tr(
                "A polynomial of degree {degree} was cross-validated with {folds} folds of equal "
                "size. What is the **estimate** of its test MSE? Give two decimals.",
                degree=degree,
                folds=folds,
            ),
            markdown_table(
                [tr("Fold held out"), tr("MSE on it")], enumerate(map(number, errors), 1)
            ),
        ),
        typed_number(
            estimate,
            2,
            (errors.sum(), tr("That is the sum. Divide it by the number of folds.")),
            (errors.min(), tr("That is the luckiest fold. Folds are averaged, and not chosen.")),
            (
                errors.sum() / (folds - 1),
                tr("Every fold is held out once, so divide by all of them."),
            ),
            (
                errors.sum() / 40,
                tr("Each error is already a mean. Divide by folds, not by points."),
            ),
        ),
        [
            tr("Each fold gives a fair but noisy estimate of the same thing."),
            tr("The folds have the same size, so each gets the same weight."),
        ],
        tr(
            "The estimate is the average, ({sum}) / {folds} = {estimate}. The simulation knows "
            "the true test MSE, which is {test}.",
            sum=added(errors, 3),
            folds=folds,
            estimate=number(estimate, 2),
            test=number(look["test-error"], 2),
        ),
        look.link,
        look.shows("fold-diagram"),
    )


@exercise(N_("How many rows does each fit see?"), "calculate")
def rows_in_a_round(draw: Draw) -> Question:
    folds, n = draw.choice((4, 5, 10, 20)), 20 * draw.randint(2, 10)
    held = n // folds
    return Question(
        tr(
            "You cross-validate a model on {n} rows, with {folds} folds. To how many rows is the "
            "model **fitted** in each round?",
            n=n,
            folds=folds,
        ),
        typed_number(
            n - held,
            0,
            (held, tr("That is the fold that is *held out*. The model is fitted to the others.")),
            (n, tr("With all the rows in the fit, none would be left to score it fairly.")),
            (n - 1, tr("That is leave-one-out, which has as many folds as rows.")),
            (n - folds, tr("A whole fold is held out, and not one row for each fold.")),
        ),
        [
            tr("The rows are divided evenly among the folds. How many are in one?"),
            tr("Each round holds one fold out, and fits to all the others."),
        ],
        tr(
            "A fold has {n} / {folds} = {held} rows, so each fit sees {n} − {held} = {kept}. That "
            "is fewer than the final model gets, so the estimate tends to be a little too high.",
            n=n,
            folds=folds,
            held=held,
            kept=n - held,
        ),
        Look(LAB, n=n, folds=folds).link,
    )


@exercise(N_("Is this estimate fair?"), "read")
def judge_a_procedure(draw: Draw) -> Question:
    case = draw.turn(0, 1, 2, 3)
    sizes = {"n": draw.choice((40, 50, 60, 80)), "inputs": draw.choice((1000, 2000, 5000))}
    sizes["keep"] = draw.choice((20, 30, 50))
    options = [Option(tr(text), tr(sign)) for _, text, sign in PROCEDURES]
    right = options.pop(case)._replace(why=tr("What counts is what the scored rows were used for."))
    solution = (
        N_(
            "Among {inputs:,} inputs, some follow the outcome in these {n} rows by luck, and that "
            "luck is in every held-out fold too. So the estimate is too low. She must choose her "
            "{keep} inputs again inside each round."
        ),
        N_(
            "The model has already seen all {n} rows, so the error on any half of them is a "
            "training error, and too low. She must split the rows *before* she fits."
        ),
        N_(
            "The best of {keep} scores is partly the luckiest, so it is too low. She must choose "
            "among the versions by cross-validation in the training half, and use the test set "
            "once."
        ),
        N_(
            "Both the choice of {keep} inputs and the fit are made again in each round, without "
            "the held-out fold. So each of the {n} rows is scored by a model that knows nothing of "
            "it."
        ),
    )[case]
    link = Look(LAB, view="wrong", **sizes)
    if case in (1, 2):
        link = Look(LAB, view="choose", task="classification", method="validation", n=sizes["n"])
    return Question(
        sentences(tr(PROCEDURES[case][0], **sizes), tr("What, if anything, is wrong with that?")),
        choice(draw, right, *options),
        [
            tr("Which rows is the reported error measured on?"),
            tr("Did the outcomes of those rows affect any earlier step, a fit or a choice?"),
        ],
        tr(solution, **sizes),
        link.link,
    )
