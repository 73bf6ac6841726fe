"""What the classification lab says about its fits."""

import numpy as np

from components.labs.classification.classifiers import Classifier, Classifiers
from components.labs.classification.controls import SAMPLED
from components.labs.classification.experiment import Experiment
from components.teaching.verdicts import flattering, gap, worse_than_guessing
from core.assessment.errors import confusion
from core.language import N_, tr, trn
from core.sample import Sample

# Two test errors closer than this are within the accuracy of the integral.
LEVEL_PEGGING = 0.003


def oddity(experiment: Experiment, *shown: Classifier) -> str:
    """The reason for whichever of these fits’ errors would surprise a student most."""
    classes, floor = len(experiment.train.classes), experiment.floor.value
    if experiment.ask[SAMPLED] and any(gap(floor, it.test_error.value) > 0 for it in shown):
        return tr(
            "Only the luck of the sampled test points puts a test error below the Bayes rate."
        )
    reasons = [
        *(
            worse_than_guessing(it.family, classes, it.test_error.value)
            for it in shown
            if it.family
        ),
        *(flattering(it.train_error.value, floor, fitted=bool(it.family)) for it in shown),
    ]
    return next(filter(None, reasons), "")


def against_path(path: Classifiers, shown: Classifier) -> str:
    best, error = path.flexibility.best(path.errors.test.values), shown.test_error
    least = path.errors.test.at(best)
    behind = gap(error.value, least.value)
    if shown.family is None and gap(error.value, 0):
        said = N_(
            "The Bayes classifier knows the true probabilities and still errs at a rate of "
            "{error}, because the classes overlap. Compare {rival}’s best, {least} at {best}."
        )
    elif shown.family is None:
        said = N_(
            "The Bayes classifier knows the true probabilities and next to never errs, because "
            "these classes barely overlap. Compare {rival}’s best, {least} at {best}."
        )
    elif behind > LEVEL_PEGGING:
        said = N_(
            "{fit} loses here: its test error of {error} is above {rival}’s best, {least} "
            "at {best}."
        )
    elif behind < -LEVEL_PEGGING:
        said = N_(
            "{fit} wins here: its test error of {error} is below {rival}’s best, {least} at {best}."
        )
    else:
        said = N_(
            "{fit} does as well here: its test error of {error} is about level with {rival}’s "
            "best, {least} at {best}."
        )
    fit = tr("{model}’s boundary", model=shown.name)
    if shown.family and shown.family.straight:
        fit = tr("A straight boundary")
    level = path.flexibility.name_at(best)
    return tr(said, fit=fit, error=error, rival=path.family.title, least=least, best=level)


def comparison(first: Classifier, second: Classifier) -> str:
    better, worse = sorted([first, second], key=lambda classifier: classifier.test_error.value)
    if gap(worse.test_error.value, better.test_error.value) <= LEVEL_PEGGING:
        said = N_("On new points, these two fits do about equally well: {low} against {high}.")
    elif gap(better.train_error.value, worse.train_error.value) > 0:
        said = N_(
            "On new points, {fit} does better, {low} against {high}, though it makes more "
            "training mistakes."
        )
    else:
        said = N_("On new points, {fit} does better, {low} against {high}.")
    which = N_("the first fit ({name})") if better is first else N_("the second fit ({name})")
    return tr(said, fit=tr(which, name=better.name), low=better.test_error, high=worse.test_error)


def mistakes(shown: Classifier, train: Sample) -> str:
    wrong = confusion(train, shown.guesses)
    np.fill_diagonal(wrong, 0)
    if not wrong.any():
        return tr(
            "{fit} makes no training mistakes, and its error on new points is {error}.",
            fit=shown.name,
            error=shown.test_error,
        )
    true, guess = np.unravel_index(wrong.argmax(), wrong.shape)
    return trn(
        "{fit} gets {wrong} of {n} training points wrong. It calls {count} {true} point {guess}.",
        "{fit} gets {wrong} of {n} training points wrong. It calls {count} {true} points {guess}.",
        wrong.max(),
        fit=shown.name,
        wrong=f"{wrong.sum():,}",
        n=f"{len(train):,}",
        true=train.classes[true],
        guess=train.classes[guess],
    )
