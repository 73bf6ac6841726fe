"""Clustering: find groups without being told them."""

from components.ask import Ask
from components.lab import Lab
from components.labs.clusters.controls import SETTINGS, VIEW
from components.labs.clusters.views import k_means_view, two_cases_view
from components.picture import Frames, Picture


def view(ask: Ask) -> Picture | Frames:
    return k_means_view(ask) if ask[VIEW] == "k-means" else two_cases_view(ask)


LAB = Lab("clusters", "clusters", "Clustering", SETTINGS, view)
