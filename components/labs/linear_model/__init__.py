"""The linear model: what its tests and intervals claim, against the truth."""

from components.framework.lab import Lab, View
from components.labs.linear_model.adjusting import adjusting_view
from components.labs.linear_model.bands import bands_view
from components.labs.linear_model.controls import settings
from components.labs.linear_model.diagnostics import diagnostics_view
from components.labs.linear_model.groups import groups_view
from components.labs.linear_model.influence import influence_view
from components.labs.linear_model.summary import summary_view
from components.labs.linear_model.useless import useless_view
from core.language import N_

VIEWS = (
    View("summary", N_("Summary"), summary_view),
    View("useless", N_("Useless inputs"), useless_view),
    View("bands", N_("Bands"), bands_view),
    View("adjust", N_("Adjusting"), adjusting_view),
    View("groups", N_("Groups"), groups_view),
    View("diagnostics", N_("Diagnostics"), diagnostics_view),
    View("influence", N_("Influence"), influence_view),
)
LAB = Lab("linear-model", "linear-model", N_("The linear model"), VIEWS, settings)
