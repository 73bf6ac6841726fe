"""What an error curve shows at one level, in words, for any family and either task."""

from components.teaching.flexibility import Flexibility
from components.teaching.wording import number
from core.assessment.cross_validation import lowest
from core.checks import Floats

# A test error within this share of the lowest counts as about the best.
NEAR_BEST = 0.04
NEXT_TO_NOTHING = 5e-4  # it shows as 0.000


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
    best = lowest(test)
    here = f"{number(test[index])} on new data"
    at_best = f"{number(test[best])} at {flexibility.name_at(best)}"
    near = test <= test[best] * (1 + NEAR_BEST) + NEXT_TO_NOTHING
    if near[index]:
        standing = "the best choice here" if index == best else "close to the best choice here"
        verdict = f"{name} is {standing}: its error is {here}."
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
    no_u = _missing_u(bool(near[: best + 1].all()), bool(near[best:].all()))
    return verdict + (no_u or _bump(flexibility, index, train))


def _missing_u(rigid_side_is_flat: bool, flexible_side_is_flat: bool) -> str:
    if rigid_side_is_flat and flexible_side_is_flat:
        return " This sample shows no U: both ends of the curve are about as good as its best."
    if flexible_side_is_flat:
        return " This sample shows no U: with points so few or so clean, flexibility does no harm."
    if rigid_side_is_flat:
        return " The rigid side of the U is missing: the slider ends before the error climbs."
    return ""


def _bump(flexibility: Flexibility, index: int, train: Floats) -> str:
    if index == 0 or round(train[index], 3) <= round(train[index - 1], 3):
        return ""
    return (
        f" Training error is higher than at {flexibility.name_at(index - 1)}: "
        "it trends down, but with bumps."
    )
