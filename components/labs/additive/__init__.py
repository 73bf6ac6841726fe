"""Beyond linearity: piecewise polynomials, splines, local regression and additive models."""

from components.framework.lab import Lab, View
from components.labs.additive.controls import settings
from components.labs.additive.ends import ends_view
from components.labs.additive.gam import gam_view, interaction_view
from components.labs.additive.local import local_view
from components.labs.additive.pieces import basis_view, pieces_view
from core.language import N_

VIEWS = (
    View("pieces", N_("Pieces"), pieces_view),
    View("basis", N_("Drag the knots"), basis_view),
    View("ends", N_("Natural ends"), ends_view),
    View("local", N_("Local regression"), local_view),
    View("gam", N_("Additive model"), gam_view),
    View("interaction", N_("Interaction"), interaction_view),
)
LAB = Lab("additive", "additive", N_("Splines and GAMs"), VIEWS, settings)
