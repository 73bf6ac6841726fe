"""The curse of dimensionality: with many inputs, neighbours are not near."""

from collections.abc import Callable

from components.ask import Ask
from components.lab import Lab
from components.labs.dimensions.contests import more_data_view, useless_inputs_view
from components.labs.dimensions.controls import SETTINGS, VIEW
from components.labs.dimensions.cube import cube_view
from components.labs.dimensions.distances import distances_view
from components.labs.dimensions.one_neighbour import one_neighbour_view
from components.picture import Frames, Picture

VIEWS: dict[str, Callable[[Ask], Picture | Frames]] = {
    "cube": cube_view,
    "distances": distances_view,
    "useless": useless_inputs_view,
    "nearest": one_neighbour_view,
    "more": more_data_view,
}


def view(ask: Ask) -> Picture | Frames:
    return VIEWS[ask[VIEW]](ask)


LAB = Lab("dimensions", "dimensions", "Curse of dimensionality", SETTINGS, view)
