"""Clustering: find groups without being told them."""

from components.framework.lab import Lab, View
from components.labs.clusters.controls import settings
from components.labs.clusters.hierarchy import hierarchy_view
from components.labs.clusters.how_many import how_many_view
from components.labs.clusters.views import k_means_view, two_cases_view
from core.language import N_

VIEWS = (
    View("k-means", N_("Step through k-means"), k_means_view),
    View("cases", N_("Apart and overlapping"), two_cases_view),
    View("hierarchy", N_("Hierarchy"), hierarchy_view),
    View("how-many", N_("How many clusters?"), how_many_view),
)
LAB = Lab("clusters", "clusters", N_("Clustering"), VIEWS, settings)
