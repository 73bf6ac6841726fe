"""The no-free-lunch theorem, by listing every way to label the unseen cells of a 3 × 3 grid."""

import numpy as np

from core.checks import Floats, Indices
from core.language import N_
from core.models.knn import KNN
from core.models.least_squares import LeastSquares
from core.populations.mixture import COLOURS
from core.sample import Sample

# (column, row, class), in the order in which cells become unseen. Orange is at the upper right.
CELLS = np.array(
    [
        (1, 2, 1),
        (0, 1, 0),
        (2, 1, 1),
        (1, 0, 0),
        (0, 2, 0),
        (1, 1, 1),
        (2, 0, 0),
        (0, 0, 0),
        (2, 2, 1),
    ]
)
MOST_UNSEEN = 6


def seen_cells(unseen: int) -> Sample:
    return Sample(CELLS[unseen:, :2], CELLS[unseen:, 2], COLOURS[:2])


def guesses(unseen: int) -> dict[str, Indices]:
    """What each method, sensible or not, calls the unseen cells."""
    seen, cells = seen_cells(unseen), CELLS[:unseen, :2].astype(float)
    nearest, straight = (model.fit(seen).guess(cells)[0] for model in (KNN(1), LeastSquares()))
    return {
        N_("Nearest"): nearest,
        N_("Line"): straight,
        N_("All blue"): 0 * nearest,
        N_("Contrary"): 1 - nearest,
    }


def worlds(unseen: int) -> Indices:
    """(2^unseen, unseen): every labelling. The first carries on the pattern of the seen cells."""
    return np.asarray((np.arange(2**unseen)[:, None] >> np.arange(unseen)) & 1 ^ CELLS[:unseen, 2])


def error_in_each_world(guess: Indices) -> Floats:
    return np.asarray((worlds(len(guess)) != guess).mean(axis=1))
