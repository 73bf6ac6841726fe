"""Decision regions, traced from a fit's scores on a grid."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from numpy.typing import NDArray

from core.checks import Floats
from core.models.base import decide

NOTHING, GAP = np.empty((0, 2)), np.full((1, 2), np.nan)
OVERHANG = 0.015
NO_MASK: Any = None
TRACING: dict[str, Any] = {
    "corner_mask": False,
    "line_type": LineType.Separate,
    "fill_type": FillType.ChunkCombinedOffset,
    "quad_as_tri": False,
    "z_interp": ZInterp.Linear,
}


@dataclass(frozen=True)
class Window:
    """A rectangle of the input plane, and a grid of `cells` by `cells` points over it.

    The grid overhangs a little, so that within the rectangle a region's outline is its boundary.
    """

    x: tuple[float, float]
    y: tuple[float, float]
    cells: int = 110

    @classmethod
    def square_around(cls, points: Floats, margin: float, cells: int = 110) -> "Window":
        x, y = (points.min(axis=0) + points.max(axis=0)) / 2
        half = float(np.ptp(points, axis=0).max() / 2 + margin)
        return cls((float(x - half), float(x + half)), (float(y - half), float(y + half)), cells)

    @cached_property
    def mesh(self) -> tuple[Floats, Floats]:
        steps = np.linspace(-OVERHANG, 1 + OVERHANG, self.cells)
        x, y = np.meshgrid(*(low + (high - low) * steps for low, high in (self.x, self.y)))
        return x, y

    @cached_property
    def grid(self) -> Floats:
        """(cells², 2) points, row by row from the bottom."""
        return np.column_stack([axis.ravel() for axis in self.mesh])

    def holds(self, points: Floats) -> NDArray[np.bool_]:
        low, high = np.transpose([self.x, self.y])
        return np.asarray(((points >= low) & (points <= high)).all(axis=1))


class Regions:
    """Where each class wins, from (cells², classes) scores at `window.grid`.

    A shape is an (m, 2) array of closed rings, divided by rows of NaN. Holes run clockwise.
    """

    def __init__(self, window: Window, scores: Floats) -> None:
        self._window = window
        self._scores = scores.T.reshape(-1, window.cells, window.cells)
        self._labels = decide(scores).reshape(window.cells, window.cells)
        if len(self._scores) == 2:
            self._tied = self._scores[0] == self._scores[1]
        else:
            self._tied = (self._scores == self._scores.max(axis=0)).sum(axis=0, dtype=np.int16) > 1

    def area(self, index: int) -> Floats:
        """Where class `index` is chosen."""
        others = [scores for other, scores in enumerate(self._scores) if other != index]
        lead = self._scores[index] - (others[0] if len(others) == 1 else np.max(others, axis=0))
        wins = self._labels == index
        if self._tied.any():
            # Ties make a plateau at zero. Tip it towards the class that the rule chooses.
            level = lead == 0
            lead[level] = (wins[level] - 0.5) * np.abs(lead[~level]).min(initial=1.0)
        return self._rings(lead, wins)

    def edge(self, index: int) -> Floats:
        """The outline of `area`, less the stretches that a later class's edge already traces."""
        outline = self.area(index)
        if index == len(self._scores) - 1 or not len(outline):
            return outline
        first, last = (np.array([axis.flat[end] for axis in self._window.mesh]) for end in (0, -1))
        place = np.nan_to_num((outline - first) / (last - first) * (self._window.cells - 1))
        ends = [
            np.clip(to(place), 0, self._window.cells - 1).astype(int).T
            for to in (np.floor, np.ceil)
        ]
        shared = np.maximum(*(self._labels[row, column] for column, row in ends)) > index
        return np.where(shared[:, None], np.nan, outline)

    def tied_area(self) -> Floats:
        """Where two classes share the highest score."""
        return self._rings(self._tied - 0.5, self._tied) if self._tied.any() else NOTHING

    def _rings(self, field: Floats, inside: NDArray[np.bool_]) -> Floats:
        x, y = self._window.mesh
        # contour_generator() would take longer to check these arrays than to trace them.
        tracer = SerialContourGenerator(x, y, _smoothed(field, inside), NO_MASK, **TRACING)
        (points,), (offsets,) = tracer.filled(0.0, np.inf)[:2]
        if points is None or offsets is None:
            return NOTHING
        rings = [part for a, b in pairwise(offsets.tolist()) for part in (GAP, points[a:b])]
        return np.concatenate(rings[1:])


def _smoothed(field: Floats, positive: NDArray[np.bool_]) -> Floats:
    """Soften the grid's staircase without moving any grid point to the other side of zero."""
    blurred, width = field.ravel().copy(), field.shape[1]
    blurred[width:-width] = _blur(blurred, width)
    rows = blurred.reshape(field.shape)
    sides = rows[:, :: width - 1].copy()
    blurred[1:-1] = _blur(blurred, 1)  # one flat pass is the fastest, but it wraps at the sides
    rows[:, :: width - 1] = sides
    floor = field / 8
    np.copyto(rows, floor, where=(rows < floor) == positive)
    return rows


def _blur(values: Floats, reach: int) -> Floats:
    pairs = values[:-reach] + values[reach:]
    return (pairs[:-reach] + pairs[reach:]) * 0.25
