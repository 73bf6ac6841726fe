"""Whether a sample can tell each input's coefficient from the others', and if not, why."""

from collections.abc import Sequence

import numpy as np

from core.checks import Floats, InputError
from core.language import tr, trn
from core.models.least_squares import entangled_inputs
from core.wording import quoted

MOST_NAMED = 6


def require_identifiable(x: Floats, names: Sequence[str] = ()) -> None:
    """Refuses too few rows, a constant column and exact collinearity, naming the inputs.

    A text input must come as contrasts: a 0/1 column for each label but one.
    """
    rows, inputs = x.shape
    names = names or [f"x{place}" for place in range(1, inputs + 1)]
    if rows <= inputs + 1:
        raise InputError(
            trn(
                "A linear fit needs more rows than its {coefficients} coefficients, but there is "
                "only {count} row. Use fewer inputs.",
                "A linear fit needs more rows than its {coefficients} coefficients, but there are "
                "only {count} rows. Use fewer inputs.",
                rows,
                coefficients=inputs + 1,
            )
        )
    if len(constant := np.flatnonzero(np.ptp(x, axis=0) == 0)):
        raise InputError(
            tr(
                "{name} is constant, so its slope cannot be told from the intercept. Leave it out.",
                name=quoted(names[constant[0]]),
            )
        )
    if tied := [quoted(names[place]) for place in entangled_inputs(x)]:
        raise InputError(
            tr(
                "These inputs are exactly collinear: {names}. One follows from the others, so "
                "their slopes cannot be told apart. Leave one out.",
                names=", ".join(tied if len(tied) <= MOST_NAMED else [*tied[:MOST_NAMED], "…"]),
            )
        )
