"""The sample on the unit square that one tree is fitted to, and its picture."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import class_points, marker_size
from components.figures.tables import long_table
from components.figures.traces import answer, bars, label, line, points, segments
from components.framework.ask import Ask
from components.framework.picture import Figure, Pointer, Trace
from components.framework.wording import number
from components.labs.simulations import SEED
from components.labs.trees.controls import NOISE, SHAPE, N
from core.assessment.boundary import Window
from core.assessment.workings import Tree
from core.checks import Floats
from core.language import tr
from core.populations.for_trees import ORANGE_ABOVE, PLANES, TRUE_EDGES
from core.populations.surface import Surface
from core.sample import Sample

AXES = plane(Window((-0.02, 1.02), (-0.02, 1.02)))
SHADE_EDGES = (3, 5, 7, 9)
ROOM_FOR_TEXT = (0.12, 0.07)


class Square:
    def __init__(self, ask: Ask, classes: bool = False) -> None:
        self._shape, f = ask[SHAPE], PLANES[ask[SHAPE]]
        self.population = Surface(f.of, ask[NOISE], 2)
        self.train = self.population.sample(ask[N], ask[SEED])
        self.code = (
            f"f = lambda x: {f.source}\n"
            f"population = Surface(f, noise={ask[NOISE]}, inputs=2)\n"
            f"train = population.sample({ask[N]}, seed={ask[SEED]})\n"
        )
        if classes:
            orange = (self.train.y > ORANGE_ABOVE).astype(int)
            self.train = Sample(self.train.x, orange, (tr("blue"), tr("orange")))

    def figure(
        self, title: str, tree: Tree, over: Sequence[Trace] = (), pointers: Sequence[Pointer] = ()
    ) -> Figure:
        """Each leaf is shaded by its guess: a mean, or the share of orange."""
        boxes = tree.boxes(np.zeros(2), np.ones(2))[tree.leaves]
        guesses, train = tree.guess[tree.leaves], self.train
        fills, shades = theme.RAMP, np.searchsorted(SHADE_EDGES, guesses)
        if train.classes:
            fills, shades = theme.CLASS_TINTS[:2], (guesses > 0.5).astype(np.intp)
        outline = _rectangles(boxes, "")
        traces = [
            *(_rectangles(boxes[shades == at], fill) for at, fill in enumerate(fills)),
            line(outline["x"], outline["y"], theme.INK, width=1.2),
            *self._shared,
            *over,
        ]
        for (low, high), guess in zip(boxes, guesses, strict=True):
            if not train.classes and (high - low >= ROOM_FOR_TEXT).all():
                x, y = (low + high) / 2
                traces.append(label(x, y, number(guess, 1), theme.INK, "middle center", 17))
        alt = tr("The points on a square, which the tree cuts into a box for each leaf.")
        blocks = (
            (None, tr("Training points"), *train.x.T, train.y),
            (None, tr("Middle of a leaf"), *boxes.mean(axis=1).T, guesses),
            *(_ends(it) for it in (self._shared[0], *over) if it["name"]),
        )
        names = (tr("series"), "x₁", "x₂", "y")
        return Figure(
            "partition",
            title,
            alt,
            traces,
            AXES,
            pointers,
            table=lambda: long_table(names, *blocks),
        )

    @cached_property
    def _shared(self) -> list[Trace]:
        train, size = self.train, 1.15 * marker_size(len(self.train))
        if self._shape == "boxes":
            edges, name = np.transpose(TRUE_EDGES), tr("True boundary")
        else:
            edges, name = np.c_[[1 / 6, 1, 5 / 6, 0]], tr("True f = 5")
        x0, y0, x1, y1 = edges
        truth = segments(x0, y0, x1, y1, theme.TRUTH, name=name, dash="dash", keyed=True)
        if train.classes:
            return [*answer("truth", truth), *class_points(train, keyed=True)]
        shades, dots = np.searchsorted(SHADE_EDGES, train.y), []
        for at, fill in enumerate(theme.RAMP):
            key = {0: tr("Low y"), len(SHADE_EDGES): tr("High y")}.get(at)
            x, y = train.x[shades == at].T
            dot = points(x, y, fill, name=key or tr("Training points"), size=size, keyed=bool(key))
            dot["marker"]["line"] = {"color": theme.INK, "width": 1}
            dots.append(dot)
        return [*answer("truth", truth), *dots]


def _ends(lines: Trace) -> tuple[Any, ...]:
    drawn = ~np.isnan(lines["x"])
    return lines.get("meta"), lines["name"], lines["x"][drawn], lines["y"][drawn], ""


def _rectangles(boxes: Floats, fill: str) -> Trace:
    (left, bottom), (right, top) = np.moveaxis(boxes, 0, -1)
    return bars(left, right, top, fill, bottom)
