"""The classification lab: drag K, noise and sample size; see the boundary and the U."""

from components.framework.ask import Ask
from components.framework.lab import Lab, View
from components.framework.picture import Frames, Picture
from components.labs.classification.controls import MODEL, RINGS, SAMPLED, N, settings
from components.labs.classification.probe import probe_view
from components.labs.classification.views import boundary_view, compare_view, mistakes_view
from components.labs.learning import learning_view
from components.labs.simulations import chosen_mixture
from components.teaching.families import FAMILIES
from core.language import N_


def _learning_view(ask: Ask) -> Picture | Frames:
    ask.conceal(N, RINGS, SAMPLED)
    return learning_view(ask, FAMILIES.get(ask[MODEL]), *chosen_mixture(ask))


VIEWS = (
    View("boundary", N_("Boundary"), boundary_view),
    View("compare", N_("Compare"), compare_view),
    View("probe", N_("Probe"), probe_view),
    View("mistakes", N_("Mistakes"), mistakes_view),
    View("learning", N_("More data"), _learning_view),
)
LAB = Lab("classification", "", N_("Classification"), VIEWS, settings)
