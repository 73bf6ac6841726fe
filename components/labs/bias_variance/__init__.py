"""The bias-variance lab: the same model on many training sets, and its error in three parts."""

from components.framework.lab import Lab, View
from components.labs.bias_variance.classes import classes_view
from components.labs.bias_variance.controls import settings
from components.labs.bias_variance.one_point import one_point_view
from components.labs.bias_variance.rates import rates_view
from components.labs.bias_variance.views import many_fits_view, three_truths_view
from core.language import N_

VIEWS = (
    View("fits", N_("Many fits"), many_fits_view),
    View("point", N_("At one point"), one_point_view),
    View("truths", N_("Three truths"), three_truths_view),
    View("classes", N_("Classes"), classes_view),
    View("rates", N_("Error rates"), rates_view),
)
LAB = Lab("bias-variance", "bias-variance", N_("Bias and variance"), VIEWS, settings)
