"""The regression lab: a fit over its points, and why its test error is a U."""

from components.framework.lab import Lab, View
from components.labs.regression.best_guess import best_guess_view
from components.labs.regression.controls import settings
from components.labs.regression.fit import fit_view
from components.labs.regression.own_line import own_line_view
from components.labs.regression.two_inputs import two_inputs_view

VIEWS = (
    View("fit", "Fit", fit_view),
    View("beat", "Beat least squares", own_line_view),
    View("guess", "The best guess", best_guess_view),
    View("surface", "Two inputs", two_inputs_view),
)
LAB = Lab("regression", "regression", "Regression", VIEWS, settings)
