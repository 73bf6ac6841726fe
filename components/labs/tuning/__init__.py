"""Tuning: choose two knobs by cross-validation, and see what the winner's score is worth."""

from components.framework.lab import Lab, View
from components.labs.tuning.controls import settings
from components.labs.tuning.maps import map_view, search_view
from components.labs.tuning.optimism import optimism_view
from core.language import N_

VIEWS = (
    View("map", N_("Two parameters"), map_view),
    View("search", N_("Grid or random"), search_view),
    View("optimism", N_("The winner’s score"), optimism_view),
)
LAB = Lab("tuning", "tuning", N_("Tuning"), VIEWS, settings)
