"""The thresholds lab: a classifier gives scores, and where to cut them is a choice."""

from components.framework.lab import Lab, View
from components.labs.thresholds.calibration import calibration_view
from components.labs.thresholds.controls import settings
from components.labs.thresholds.views import cost_view, precision_view, threshold_view

VIEWS = (
    View("roc", "Threshold", threshold_view),
    View("cost", "Costs", cost_view),
    View("precision", "Precision and recall", precision_view),
    View("calibration", "Calibration", calibration_view),
)
LAB = Lab("thresholds", "thresholds", "Thresholds", VIEWS, settings)
