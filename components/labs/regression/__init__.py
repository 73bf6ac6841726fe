"""The regression lab: a fit over its points, and why its test error is a U."""

from components.framework.ask import Ask
from components.framework.lab import Lab, View
from components.framework.picture import Frames, Picture
from components.labs.learning import learning_view
from components.labs.regression.best_guess import best_guess_view
from components.labs.regression.controls import MODEL, N, settings
from components.labs.regression.fit import fit_view
from components.labs.regression.own_line import own_line_view
from components.labs.regression.two_inputs import two_inputs_view
from components.labs.simulations import chosen_curve
from components.teaching.families import FAMILIES
from core.language import N_


def _learning_view(ask: Ask) -> Picture | Frames:
    ask.conceal(N)
    return learning_view(ask, FAMILIES[ask[MODEL]], *chosen_curve(ask))


VIEWS = (
    View("fit", N_("Fit"), fit_view),
    View("beat", N_("Beat least squares"), own_line_view),
    View("guess", N_("The best guess"), best_guess_view),
    View("surface", N_("Two inputs"), two_inputs_view),
    View("learning", N_("More data"), _learning_view),
)
LAB = Lab("regression", "regression", N_("Regression"), VIEWS, settings)
