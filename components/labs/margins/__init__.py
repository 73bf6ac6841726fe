"""Support vector machines: the widest margin, the soft margin, kernels and the hinge loss."""

from components.framework.lab import Lab, View
from components.labs.margins.controls import settings
from components.labs.margins.hard import support_view, widest_view
from components.labs.margins.kernels import kernels_view, lift_view
from components.labs.margins.soft import loss_view, soft_view
from core.language import N_

VIEWS = (
    View("widest", N_("Widest margin"), widest_view),
    View("support", N_("Move a point"), support_view),
    View("soft", N_("Soft margin"), soft_view),
    View("lift", N_("Lift the rings"), lift_view),
    View("kernels", N_("Kernels"), kernels_view),
    View("loss", N_("Hinge loss"), loss_view),
)
LAB = Lab("margins", "margins", N_("Margins"), VIEWS, settings)
