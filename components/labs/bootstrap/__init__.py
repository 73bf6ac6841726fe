"""The bootstrap lab: how sure is a slope, and how often is an interval right?"""

from components.framework.lab import Lab, View
from components.labs.bootstrap.controls import settings
from components.labs.bootstrap.intervals import intervals_view
from components.labs.bootstrap.resampling import resampling_view
from core.language import N_

VIEWS = (
    View("resample", N_("Resample"), resampling_view),
    View("intervals", N_("100 intervals"), intervals_view),
)
LAB = Lab("bootstrap", "bootstrap", N_("The bootstrap"), VIEWS, settings)
