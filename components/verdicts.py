"""What an error curve shows at one level, in words, for any family and either task."""

from components.flexibility import Flexibility
from components.wording import number
from core.assessment.cross_validation import lowest
from core.checks import Floats

# A test error within this share of the lowest counts as about the best.
NEAR_BEST = 0.04


def path_verdict(
    flexibility: Flexibility, index: int, train: Floats, test: Floats, name: str | None = None
) -> str:
    if name is None:
        name = flexibility.name_at(index)
        name = name if name[0].isupper() else f"The fit with {name}"
    best = lowest(test)
    here = f"{number(test[index])} on new data"
    at_best = f"{number(test[best])} at {flexibility.name_at(best)}"
    near = test <= test[best] * (1 + NEAR_BEST) + 5e-4
    if near[index]:
        standing = "the best choice here" if index == best else "close to the best choice here"
        verdict = f"{name} is {standing}: its error is {here}."
    elif index < best:
        verdict = (
            f"{name} is too rigid to follow the pattern: its error is {here}, against {at_best}."
        )
    else:
        verdict = (
            f"{name} chases the noise: its error is {number(train[index])} on the training "
            f"points but {here}, against {at_best}."
        )
    return verdict + (_missing_u(near[0], near[-1]) or _bump(flexibility, index, train))


def _missing_u(rigid_end_is_best: bool, flexible_end_is_best: bool) -> str:
    if rigid_end_is_best and flexible_end_is_best:
        return " This sample shows no U: both ends of the curve are about as good as its best."
    if flexible_end_is_best:
        return " This sample shows no U: there is too little noise for flexibility to do harm."
    if rigid_end_is_best:
        return (
            " This sample shows no U: the most rigid fit already gets all that these points give."
        )
    return ""


def _bump(flexibility: Flexibility, index: int, train: Floats) -> str:
    if index == 0 or round(train[index], 3) <= round(train[index - 1], 3):
        return ""
    return (
        f" Training error is higher than at {flexibility.name_at(index - 1)}: "
        "it trends down, but with bumps."
    )
