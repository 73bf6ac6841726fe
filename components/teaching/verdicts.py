"""What an error curve shows at one level, in words, for any family and either task."""

from components.framework.findings import Path
from components.framework.wording import number, sentences
from components.teaching.errors import Errors
from components.teaching.family import Family
from components.teaching.flexibility import Flexibility
from core.checks import Floats
from core.language import N_, tr

# A test error within this share of the lowest counts as about the best.
NEAR_BEST = 0.04
FAR_FROM_BEST = 0.2
NEXT_TO_NOTHING = 5e-4  # it shows as 0.000
WORSE_THAN_GUESSING = 0.02

STANDINGS = {
    "only": N_(
        "{fit} has no flexibility to set. Its error is {train} on the training points and {test} "
        "on new data."
    ),
    "typed": N_(
        "{fit} beats all of the slider’s values: its error is {test} on new data, against {least} "
        "at {best}."
    ),
    "best": N_("{fit} is the best of {rivals}: its error is {test} on new data."),
    "level": N_("{fit} is level with the best of {rivals}: its error is {test} on new data."),
    "close": N_("{fit} is close to the best of {rivals}: its error is {test} on new data."),
    "rigid": N_(
        "{fit} is too rigid to follow the pattern: its error is {test} on new data, against "
        "{least} at {best}."
    ),
    "stiff": N_(
        "{fit} is a little too rigid: its error is {test} on new data, against {least} at {best}."
    ),
    "no better": N_(
        "{fit} is more flexible, but no better: its error is {test} on new data, against {least} "
        "at {best}."
    ),
    "noise": N_(
        "{fit} chases the noise: its error is {train} on the training points but {test} on new "
        "data, against {least} at {best}."
    ),
    "points": N_(
        "{fit} leans too hard on single points: its error is {train} on the training points but "
        "{test} on new data, against {least} at {best}."
    ),
}


def _standing(flexibility: Flexibility, index: int, errors: Errors, best: int) -> str:
    """Which of STANDINGS holds."""
    train, test = errors.train.values, errors.test.values
    if flexibility.family.knob is None:
        return "only"
    if gap(test[best], test[index]) > 0:
        return "typed"
    if near_best(test[index], test[best]):
        return "best" if index == best else "close" if gap(test[index], test[best]) else "level"
    if index < best:
        return "rigid" if test[index] > test[best] * (1 + FAR_FROM_BEST) else "stiff"
    if gap(test[index], train[index]) <= 0 or gap(train[index], train[best]) > 0:
        return "no better"  # with no gain on the training points, nothing shows that it overfits
    return "noise" if errors.floor.value >= NEXT_TO_NOTHING else "points"


def path_verdict(
    flexibility: Flexibility,
    index: int,
    errors: Errors,
    oddity: str = "",
    named: tuple[str, str] | None = None,
) -> str:
    """`oddity` is a sentence on an error that may surprise.

    A fit that only stands on this family's curve is `named`, and so are its rivals.
    """
    train, test, floor = errors.at(index)
    best, level = flexibility.best(errors.test.values), flexibility.name_at(index)
    fit = level if level[0].isupper() else tr("The fit with {level}", level=level)
    fit, rivals = named or (fit, tr("the slider’s values"))
    verdict = tr(
        STANDINGS[_standing(flexibility, index, errors, best)],
        fit=fit,
        rivals=rivals,
        train=train,
        test=test,
        least=errors.test.at(best),
        best=flexibility.name_at(best),
    )
    oddity = oddity or flattering(train.value, floor.value)
    if flexibility.family.knob is None:
        return sentences(verdict, oddity)
    remarks = sentences(_missing_u(flexibility, errors.test.values, best), oddity)
    return sentences(verdict, remarks or _bump(flexibility, index, errors.train.values))


def against_best(test: Path, index: int) -> str:
    """For a test error along a slider that is no family's knob."""
    assert test.best is not None
    if near_best(test.values[index], test.values[test.best]):
        return tr("The test error, {test}, is about the least on this slider.", test=test.at(index))
    return tr(
        "The test error is {test}, against {least} at {best}.",
        test=test.at(index),
        least=test.at_best,
        best=test.along.name_at(test.best),
    )


def near_best(error: float, least: float) -> bool:
    return bool(error <= least * (1 + NEAR_BEST) + NEXT_TO_NOTHING)


def beats_the_slider(flexibility: Flexibility, index: int, errors: Floats) -> bool:
    """Whether a typed level does better than all that the slider offers, in the digits shown."""
    return gap(errors[flexibility.best(errors)], errors[index]) > 0


def gap(larger: float, smaller: float, decimals: int = 3) -> float:
    """The difference between two numbers as the page shows them."""
    first, second = (float(number(at, decimals).replace(",", "")) for at in (larger, smaller))
    return round(first - second, decimals)


def flattering(train: float, floor: float, fitted: bool = True) -> str:
    """The truth itself is not `fitted`: it has seen no points."""
    if gap(floor, train) <= 0:
        return ""
    if fitted:
        return tr("Training error can be below the least possible: the fit saw those points.")
    return tr("Training error can be below the least possible, by the luck of the sample.")


def worse_than_guessing(family: Family, classes: int, test: float) -> str:
    if not classes or test < 1 - 1 / classes + WORSE_THAN_GUESSING:
        return ""
    return tr(
        N_("An error of {test} is worse than guessing: far neighbours outvote the near ones.")
        if family.shows == "neighbours"
        else N_(
            "An error of {test} is worse than guessing: much of the plane has the wrong class."
        ),
        test=number(test),
    )


def _missing_u(flexibility: Flexibility, test: Floats, best: int) -> str:
    errors = test.tolist()
    raised = [at for at in flexibility.places if not near_best(errors[at], errors[best])]
    if not raised:
        return tr("This curve is too flat for a U.")
    if max(raised) < best:
        return tr("The flexible side of the U is missing.")
    return tr("The rigid side of the U is missing.") if min(raised) > best else ""


def _bump(flexibility: Flexibility, index: int, train: Floats) -> str:
    before = max((place for place in flexibility.places if place < index), default=index)
    if gap(train[index], train[before]) <= 0:
        return ""
    return tr(
        "Training error is higher than at {level}: it trends down, but with bumps.",
        level=flexibility.name_at(before),
    )
