"""The curse of dimensionality: with many inputs, neighbours are not near."""

from components.framework.lab import Lab, View
from components.labs.dimensions.controls import settings
from components.labs.dimensions.cube import cube_view
from components.labs.dimensions.distances import distances_view
from components.labs.dimensions.more_data import more_data_view
from components.labs.dimensions.one_neighbour import one_neighbour_view
from components.labs.dimensions.useless import useless_inputs_view
from core.language import N_

VIEWS = (
    View("cube", N_("The cube"), cube_view),
    View("distances", N_("Distances"), distances_view),
    View("useless", N_("Useless inputs"), useless_inputs_view),
    View("nearest", N_("One neighbour"), one_neighbour_view),
    View("more", N_("More data"), more_data_view),
)
LAB = Lab("dimensions", "dimensions", N_("Curse of dimensionality"), VIEWS, settings)
