"""What an error curve shows at one level, in words, for any family and either task."""

import numpy as np

from components.teaching.flexibility import Flexibility
from components.teaching.wording import number
from core.checks import Floats

# A test error within this share of the lowest counts as about the best.
NEAR_BEST = 0.04
NEXT_TO_NOTHING = 5e-4  # it shows as 0.000
WORSE_THAN_GUESSING = 0.02


def path_verdict(
    flexibility: Flexibility,
    index: int,
    train: Floats,
    test: Floats,
    floor: float,
    name: str | None = None,
) -> str:
    """`floor` is the irreducible error."""
    if name is None:
        name = flexibility.name_at(index)
        name = name if name[0].isupper() else f"The fit with {name}"
    if flexibility.family.knob is None:
        errors = f"{number(train[0])} on the training points and {number(test[0])} on new data"
        return (
            f"{name} has no flexibility to set. Its error is {errors}.{flattering(train[0], floor)}"
        )
    best = flexibility.best(test)
    here = f"{number(test[index])} on new data"
    at_best = f"{number(test[best])} at {flexibility.name_at(best)}"
    near = test <= test[best] * (1 + NEAR_BEST) + NEXT_TO_NOTHING
    if beats_the_slider(flexibility, index, test):
        verdict = (
            f"{name} beats all of the slider’s values: its error is {here}, against {at_best}."
        )
    elif near[index]:
        level = number(test[index]) == number(test[best])
        standing = (
            "the best of"
            if index == best
            else "level with the best of"
            if level
            else "close to the best of"
        )
        verdict = f"{name} is {standing} the slider’s values: its error is {here}."
    elif index < best:
        verdict = (
            f"{name} is too rigid to follow the pattern: its error is {here}, against {at_best}."
        )
    else:
        fault = (
            "chases the noise" if floor >= NEXT_TO_NOTHING else "leans too hard on single points"
        )
        verdict = (
            f"{name} {fault}: its error is {number(train[index])} on the training "
            f"points but {here}, against {at_best}."
        )
    places = np.array(flexibility.places)
    no_u = _missing_u(
        *(bool(near[side].all()) for side in (places[places <= best], places[places >= best]))
    )
    oddity = _worse_than_guessing(flexibility, test[index]) or flattering(train[index], floor)
    return verdict + (no_u or _bump(flexibility, index, train)) + oddity


def beats_the_slider(flexibility: Flexibility, index: int, errors: Floats) -> bool:
    """Whether a typed level does better than all that the slider offers, in the digits shown."""
    best = errors[flexibility.best(errors)]
    return bool(errors[index] < best) and number(errors[index]) != number(best)


def gap(larger: float, smaller: float, decimals: int = 3) -> float:
    """The difference between two numbers as the page shows them."""
    first, second = (float(number(at, decimals).replace(",", "")) for at in (larger, smaller))
    return round(first - second, decimals)


def flattering(train: float, floor: float) -> str:
    if train >= floor or number(train) == number(floor):
        return ""
    return " Training error can be below the least possible: the fit has seen those points."


def _worse_than_guessing(flexibility: Flexibility, test: float) -> str:
    classes = len(flexibility.sample.classes)
    if not classes or test < 1 - 1 / classes + WORSE_THAN_GUESSING:
        return ""
    if flexibility.family.shows == "neighbours":
        return " That is worse than guessing: far groups of neighbours outvote the near one."
    return " That is worse than guessing: the fit has much of the plane the wrong way round."


def _missing_u(rigid_side_is_flat: bool, flexible_side_is_flat: bool) -> str:
    if rigid_side_is_flat and flexible_side_is_flat:
        return " This sample shows no U: both ends of the curve are about as good as its best."
    if flexible_side_is_flat:
        return " This sample shows no U: with points so few or so clean, flexibility does no harm."
    if rigid_side_is_flat:
        return " The rigid side of the U is missing: the slider ends before the error climbs."
    return ""


def _bump(flexibility: Flexibility, index: int, train: Floats) -> str:
    before = max((place for place in flexibility.places if place < index), default=index)
    if round(train[index], 3) <= round(train[before], 3):
        return ""
    return (
        f" Training error is higher than at {flexibility.name_at(before)}: "
        "it trends down, but with bumps."
    )
