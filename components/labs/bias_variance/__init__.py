"""The bias-variance lab: the same model on many training sets, and its error in three parts."""

from components.ask import Ask
from components.lab import Lab
from components.labs.bias_variance.classes import classes_view
from components.labs.bias_variance.controls import SETTINGS, VIEW
from components.labs.bias_variance.one_point import one_point_view
from components.labs.bias_variance.views import many_fits_view, three_truths_view
from components.picture import Frames, Picture

VIEWS = {
    "fits": many_fits_view,
    "point": one_point_view,
    "truths": three_truths_view,
    "classes": classes_view,
}


def view(ask: Ask) -> Picture | Frames:
    return VIEWS[ask[VIEW]](ask)


LAB = Lab("bias-variance", "bias-variance", "Bias and variance", SETTINGS, view)
