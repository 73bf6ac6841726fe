"""Double descent: flexibility runs on past n, and the test error falls a second time."""

from components.framework.lab import Lab, View
from components.labs.double_descent.controls import settings
from components.labs.double_descent.views import fit_view, typical_view

VIEWS = (View("fit", "One fit", fit_view), View("typical", "Many training sets", typical_view))
LAB = Lab("double-descent", "double-descent", "Double descent", VIEWS, settings)
