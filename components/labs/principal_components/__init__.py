"""The principal components lab: directions of most variance, and regression on them."""

from components.framework.lab import Lab, View
from components.labs.principal_components.controls import settings
from components.labs.principal_components.direction import direction_view
from components.labs.principal_components.regression import regression_view
from components.labs.principal_components.summaries import biplot_view, rebuild_view
from core.language import N_

VIEWS = (
    View("direction", N_("Turn a direction"), direction_view),
    View("biplot", N_("Biplot and scaling"), biplot_view),
    View("rebuild", N_("Reconstruction"), rebuild_view),
    View("regression", N_("PCR and PLS"), regression_view),
)
LAB = Lab("components", "components", N_("Principal components"), VIEWS, settings)
