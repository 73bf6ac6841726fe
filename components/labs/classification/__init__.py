"""The classification lab: drag K, noise and sample size; see the boundary and the U."""

from components.framework.lab import Lab, View
from components.labs.classification.controls import settings
from components.labs.classification.probe import probe_view
from components.labs.classification.views import boundary_view, compare_view, mistakes_view

VIEWS = (
    View("boundary", "Boundary", boundary_view),
    View("compare", "Compare", compare_view),
    View("probe", "Probe", probe_view),
    View("mistakes", "Mistakes", mistakes_view),
)
LAB = Lab("classification", "", "Classification", VIEWS, settings)
