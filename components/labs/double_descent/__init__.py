"""Double descent: flexibility runs on past n, and the test error falls a second time."""

from components.framework.lab import Lab, View
from components.labs.double_descent.controls import settings
from components.labs.double_descent.views import fit_view, typical_view
from core.language import N_

VIEWS = (
    View("fit", N_("One fit"), fit_view),
    View("typical", N_("Many training sets"), typical_view),
)
LAB = Lab("double-descent", "double-descent", N_("Double descent"), VIEWS, settings)
