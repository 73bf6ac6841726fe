"""What the two contests with the line share: its findings, words and script."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from components.figures import theme
from components.framework.ask import Ask
from components.framework.findings import Finding, Path, Quantity, Sweep
from components.framework.wording import number
from components.labs.dimensions.controls import DILUTING, TRUTH
from components.labs.simulations import CURVE_NOISE, SEED
from components.teaching.errors import error_floor
from components.teaching.families import STRAIGHT
from components.teaching.family import Family
from components.teaching.scripts import script
from components.teaching.verdicts import gap
from core.assessment.dimensions import MOST_INPUTS
from core.assessment.useless_inputs import diluted, diluted_error
from core.checks import Floats
from core.language import N_, tr

Y_TITLE = N_("Expected test MSE")
VERDICTS = {
    1: N_("{rival} loses to the line, {error} against {line}."),
    0: N_("{rival} is level with the line, at {line}."),
    -1: N_("{rival} beats the line, {error} against {line}."),
}


def errors_of(
    ask: Ask, family: Family, levels: Any, p: int, n: int, draws: range, **dials: Any
) -> Floats:
    """A family's expected error at each level, for the link's truth, noise and seed."""
    return diluted_error(
        family.model(levels, **dials),
        ask[TRUTH],
        ask[CURVE_NOISE],
        inputs=p,
        n=n,
        seed=ask[SEED],
        draws=draws,
        remember_as=(family, *dials.items()),
        widest=MOST_INPUTS if DILUTING(ask) else None,
    )


def line_error(ask: Ask, p: int, n: int, draws: int) -> float:
    return float(errors_of(ask, STRAIGHT, None, p, n, range(draws))[0])


def standing(line: float, rival: float) -> int:
    """1 where the line is ahead in the digits shown, −1 where it is behind, and otherwise 0."""
    return int(np.sign(gap(rival, line)))


def verdict(rival: str, line: float, error: float) -> str:
    return tr(VERDICTS[standing(line, error)], rival=rival, error=number(error), line=number(line))


def rival_path(along: Sweep, errors: Floats, family: Family, name: str) -> Path:
    # Stored answers know the rival's readout by this key, whatever its family.
    path = Path("knn-error", along, errors, name, better="low", answer="test")
    return replace(path, model=family.title, code="rival.total[0]")


def line_path(along: Sweep, errors: Floats) -> Path:
    path = Path("line-error", along, errors, STRAIGHT.title, better="low", answer="test")
    path = replace(path, short=STRAIGHT.short_title, colour=theme.INK)
    return replace(path, model=STRAIGHT.title, code="line.total[0]")


def noise_floor(ask: Ask) -> Quantity:
    return error_floor(diluted(ask[TRUTH], ask[CURVE_NOISE], 1))


def code(ask: Ask, findings: Sequence[Finding], source: str, p: int, n: int, draws: int) -> str:
    options = f"population, n={n}, seed={ask[SEED]}, draws={draws}"
    body = f"""
curve = named_curve("{ask[TRUTH]}")
population = Surface(lambda x: curve.truth(x[:, 0]), noise={ask[CURVE_NOISE]}, inputs={p})
rival = bias_variance({source}, {options})
line = bias_variance({STRAIGHT.model()!r}, {options})"""
    return script(body, findings)
