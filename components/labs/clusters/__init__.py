"""Clustering: find groups without being told them."""

from components.framework.lab import Lab, View
from components.labs.clusters.controls import settings
from components.labs.clusters.views import k_means_view, two_cases_view
from core.language import N_

VIEWS = (
    View("k-means", N_("Step through k-means"), k_means_view),
    View("cases", N_("Apart and overlapping"), two_cases_view),
)
LAB = Lab("clusters", "clusters", N_("Clustering"), VIEWS, settings)
