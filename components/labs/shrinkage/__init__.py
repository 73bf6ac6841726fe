"""The shrinkage lab: many inputs, of which a few matter, under ridge and the lasso."""

from components.framework.lab import Lab, View
from components.labs.shrinkage.choosing import choosing_view
from components.labs.shrinkage.controls import settings
from components.labs.shrinkage.parts import parts_view
from components.labs.shrinkage.paths import paths_view
from core.language import N_

VIEWS = (
    View("paths", N_("Slopes"), paths_view),
    View("parts", N_("Bias and variance"), parts_view),
    View("choose", N_("Choose the penalty"), choosing_view),
)
LAB = Lab("shrinkage", "shrinkage", N_("Shrinkage"), VIEWS, settings)
