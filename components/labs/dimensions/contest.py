"""What the two contests with the line share: its curves, its readouts, its words and its script."""

from typing import Any

import numpy as np

from components.figures import theme
from components.figures.path_chart import Series
from components.framework.ask import Ask
from components.framework.picture import Readout
from components.labs.dimensions.controls import DILUTING, TRUTH
from components.labs.simulations import CURVE_NOISE, SEED
from components.teaching.families import STRAIGHT
from components.teaching.family import Family
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment.dimensions import MOST_INPUTS
from core.assessment.useless_inputs import diluted_error
from core.checks import Floats

Y_TITLE = "Expected test MSE"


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
    return 0 if number(line) == number(rival) else int(np.sign(rival - line))


def verdict(name: str, line: float, rival: float) -> str:
    if not standing(line, rival):
        return f"{name} is level with the line, at {number(line)}"
    outcome = "loses to" if line < rival else "beats"
    return f"{name} {outcome} the line, {number(rival)} against {number(line)}"


def curves(ask: Ask, line: Floats | float, *rivals: Series) -> list[Series]:
    return [
        Series("Noise", ask[CURVE_NOISE] ** 2, theme.TRUTH, "dash", "bayes"),
        Series(STRAIGHT.short_title, line, theme.INK, answer="test"),
        *rivals,
    ]


def readouts(ask: Ask, line: float, rival: float, name: str, hint: str) -> list[Readout]:
    floor = number(ask[CURVE_NOISE] ** 2)
    return [
        # Stored answers know the rival's readout by this id, whatever its family.
        Readout("knn-error", name, number(rival), theme.TEST, hint, "test"),
        Readout("line-error", STRAIGHT.title, number(line), theme.INK, hint, "test"),
        Readout("noise-floor", "Noise floor", floor, theme.TRUTH, "the least possible", "bayes"),
    ]


def code(ask: Ask, name: str, source: str, p: int, n: int, draws: int) -> str:
    options = f"population, n={n}, seed={ask[SEED]}, draws={draws}"
    body = f"""
curve = named_curve("{ask[TRUTH]}")
population = Surface(lambda x: curve.truth(x[:, 0]), noise={ask[CURVE_NOISE]}, inputs={p})
rival = bias_variance({source}, {options})
line = bias_variance({STRAIGHT.model()!r}, {options})"""
    results = {name: "rival.total[0]", STRAIGHT.title: "line.total[0]", "Noise": "line.noise[0]"}
    return script(body, results)
