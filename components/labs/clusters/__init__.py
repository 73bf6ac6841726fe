"""Clustering: find groups without being told them."""

from components.framework.lab import Lab, View
from components.labs.clusters.controls import settings
from components.labs.clusters.views import k_means_view, two_cases_view

VIEWS = (
    View("k-means", "Step through k-means", k_means_view),
    View("cases", "Apart and overlapping", two_cases_view),
)
LAB = Lab("clusters", "clusters", "Clustering", VIEWS, settings)
