"""The regression lab: a fit over its points, and why its test error is a U."""

from components.ask import Ask
from components.lab import Lab
from components.labs.regression.best_guess import best_guess_view
from components.labs.regression.controls import SETTINGS, VIEW
from components.labs.regression.fit import fit_view
from components.labs.regression.own_line import own_line_view
from components.labs.regression.two_inputs import two_inputs_view
from components.picture import Frames, Picture

VIEWS = {
    "fit": fit_view,
    "beat": own_line_view,
    "guess": best_guess_view,
    "surface": two_inputs_view,
}


def view(ask: Ask) -> Picture | Frames:
    return VIEWS[ask[VIEW]](ask)


LAB = Lab("regression", "regression", "Regression", SETTINGS, view)
