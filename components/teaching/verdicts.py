"""What an error curve shows at one level, in words, for any family and either task."""

import numpy as np

from components.teaching.family import Family
from components.teaching.flexibility import Flexibility
from components.teaching.wording import number
from core.checks import Floats

# A test error within this share of the lowest counts as about the best.
NEAR_BEST = 0.04
FAR_FROM_BEST = 0.2
NEXT_TO_NOTHING = 5e-4  # it shows as 0.000
WORSE_THAN_GUESSING = 0.02


def path_verdict(
    flexibility: Flexibility,
    index: int,
    train: Floats,
    test: Floats,
    floor: float,
    name: str | None = None,
    oddity: str = "",
) -> str:
    """`floor` is the irreducible error, and `oddity` a sentence on an error that may surprise.

    A fit that has a `name` of its own only stands on this family's curve, and has no slider.
    """
    oddity = oddity or flattering(train[index], floor)
    rivals = f"the {flexibility.family.title.lower()}s" if name else "the slider’s values"
    if name is None:
        name = flexibility.name_at(index)
        name = name if name[0].isupper() else f"The fit with {name}"
    if flexibility.family.knob is None:
        errors = f"{number(train[0])} on the training points and {number(test[0])} on new data"
        return f"{name} has no flexibility to set. Its error is {errors}.{oddity}"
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
        verdict = f"{name} is {standing} {rivals}: its error is {here}."
    elif index < best:
        far = test[index] > test[best] * (1 + FAR_FROM_BEST)
        fault = "too rigid to follow the pattern" if far else "a little too rigid"
        verdict = f"{name} is {fault}: its error is {here}, against {at_best}."
    elif gap(test[index], train[index]) <= 0 or gap(train[index], train[best]) > 0:
        # With no gain on the training points, nothing shows that it overfits.
        verdict = f"{name} is more flexible, but no better: its error is {here}, against {at_best}."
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
    return verdict + (no_u + oddity or _bump(flexibility, index, train))


def beats_the_slider(flexibility: Flexibility, index: int, errors: Floats) -> bool:
    """Whether a typed level does better than all that the slider offers, in the digits shown."""
    best = errors[flexibility.best(errors)]
    return bool(errors[index] < best) and number(errors[index]) != number(best)


def gap(larger: float, smaller: float, decimals: int = 3) -> float:
    """The difference between two numbers as the page shows them."""
    first, second = (float(number(at, decimals).replace(",", "")) for at in (larger, smaller))
    return round(first - second, decimals)


def flattering(train: float, floor: float, fitted: bool = True) -> str:
    """The truth itself is not `fitted`: it has seen no points."""
    if gap(floor, train) <= 0:
        return ""
    reason = ": the fit saw those points" if fitted else ", by the luck of the sample"
    return f" Training error can be below the least possible{reason}."


def worse_than_guessing(family: Family, classes: int, test: float) -> str:
    if not classes or test < 1 - 1 / classes + WORSE_THAN_GUESSING:
        return ""
    reason = "much of the plane has the wrong class"
    if family.shows == "neighbours":
        reason = "far neighbours outvote the near ones"
    return f" An error of {number(test)} is worse than guessing: {reason}."


def _missing_u(rigid_side_is_flat: bool, flexible_side_is_flat: bool) -> str:
    if rigid_side_is_flat and flexible_side_is_flat:
        return " This curve is too flat for a U."
    if flexible_side_is_flat:
        return " The flexible side of the U is missing."
    if rigid_side_is_flat:
        return " The rigid side of the U is missing."
    return ""


def _bump(flexibility: Flexibility, index: int, train: Floats) -> str:
    before = max((place for place in flexibility.places if place < index), default=index)
    if gap(train[index], train[before]) <= 0:
        return ""
    return (
        f" Training error is higher than at {flexibility.name_at(before)}: "
        "it trends down, but with bumps."
    )
