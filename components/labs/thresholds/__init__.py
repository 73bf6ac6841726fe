"""The thresholds lab: a classifier gives scores, and where to cut them is a choice."""

from components.framework.lab import Lab, View
from components.labs.thresholds.calibration import calibration_view
from components.labs.thresholds.controls import settings
from components.labs.thresholds.views import cost_view, precision_view, threshold_view
from core.language import N_

VIEWS = (
    View("roc", N_("Threshold"), threshold_view),
    View("cost", N_("Costs"), cost_view),
    View("precision", N_("Precision and recall"), precision_view),
    View("calibration", N_("Calibration"), calibration_view),
)
LAB = Lab("thresholds", "thresholds", N_("Thresholds"), VIEWS, settings)
