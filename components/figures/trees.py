"""A decision tree: its questions as a diagram, and its leaves as rectangles of the plane."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import class_colour, class_symbol
from components.figures.tables import from_rows
from components.figures.traces import bars, label, line, points, segments
from components.framework.picture import Column, Figure, Trace
from components.framework.wording import number
from core.assessment.boundary import Window
from core.assessment.workings import Tree
from core.checks import Floats
from core.language import tr, trn

# What a question's text takes of the diagram's width, and the most rows that have room for it.
TEXT_WIDTH, MOST_WRITTEN_ROWS = 0.115, 10


def question(tree: Tree, node: int, inputs: Sequence[str], point: Floats | None = None) -> str:
    """With the digits that it takes to see the answer for `point`."""
    along, threshold = tree.input[node], tree.threshold[node]
    decimals = 2 if round(threshold, 2) else 3
    while point is not None and round(threshold, decimals) == point[along] > threshold:
        decimals += 1
    return f"{inputs[along]} ≤ {number(threshold, decimals).replace('-', '−')}"


def leaf_regions(window: Window, tree: Tree, classes: int) -> list[Trace]:
    low, high = np.transpose([window.x, window.y])
    boxes, guesses = tree.boxes(low, high)[tree.leaves], tree.guess[tree.leaves]

    def rectangles(chosen: np.ndarray, fill: str) -> Trace:
        (left, bottom), (right, top) = np.moveaxis(chosen, 0, -1)
        return bars(left, right, top, fill, bottom)

    tints = [rectangles(boxes[guesses == i], theme.CLASS_TINTS[i]) for i in range(classes)]
    outline = rectangles(boxes, "")
    return [
        *tints,
        line(outline["x"], outline["y"], theme.INK, name=tr("Leaf"), width=1.2, keyed=True),
    ]


def tree_diagram(
    tree: Tree, inputs: Sequence[str], classes: Sequence[str], lit: Sequence[int] = ()
) -> Figure:
    """`lit` is a route from the root to a leaf."""
    x, depth = _places(tree)
    leaves = [node for node, _ in tree.in_order if tree.left[node] < 0]
    forks = np.flatnonzero(tree.left >= 0)
    parents, children = np.tile(forks, 2), np.append(tree.left[forks], tree.right[forks])
    route = np.array(lit, dtype=int)

    def branches(above: np.ndarray, below: np.ndarray, colour: str, width: float) -> list[Trace]:
        return [
            segments(x[above], depth[above], x[below], depth[above], colour, width=width),
            segments(x[below], depth[above], x[below], depth[below], colour, width=width),
        ]

    traces = [
        *branches(parents, children, theme.FAINT, 1.4),
        *branches(route[:-1], route[1:], theme.INK, 3),
    ]
    size = float(np.clip(260 / len(leaves), 4, 11))
    if classes:
        for index in range(len(classes)):
            own = [leaf for leaf in leaves if tree.guess[leaf] == index]
            colour, symbol = class_colour(index), class_symbol(index)
            traces.append(points(x[own], depth[own], colour, size=size, symbol=symbol))
    else:
        traces.append(points(x[leaves], depth[leaves], theme.FIT, size=size * 0.7))
    if len(route):
        traces.append(
            points(x[route[-1:]], depth[route[-1:]], theme.INK, symbol="circle-open", size=19)
        )
    if not classes and len(leaves) <= 12:
        for leaf in leaves:
            text = number(tree.guess[leaf], 1)
            traces.append(
                label(x[leaf], depth[leaf] + depth.max() / 30, text, theme.FIT, "bottom center", 11)
            )
    for node in _with_room(tree, x, depth):
        text = question(tree, node, inputs)
        traces.append(
            label(x[node], depth[node] + depth.max() / 60, text, theme.INK, "bottom center", 11)
        )

    def table() -> list[Column]:
        rows = [
            (
                node,
                inputs[tree.input[node]],
                tree.threshold[node],
                tree.left[node],
                tree.right[node],
                None,
            )
            if tree.left[node] >= 0
            else (
                node,
                *[None] * 4,
                classes[int(tree.guess[node])] if classes else tree.guess[node],
            )
            for node in range(len(tree.left))
        ]
        return from_rows(["node", "input", "at most", "if yes", "if no", "guess"], rows)

    deepest, hidden = max(depth.max(), 1), {"visible": False}
    axes = layout(
        axis("", -0.02, 1.02) | hidden,
        axis("", deepest * 1.14, -deepest * 0.03) | hidden,
        left=4,
        right=4,
        bottom=4,
    )
    alt = tr("A tree of yes-or-no questions. Yes goes to the left.")
    title = trn(
        "The tree has {count} leaf", "The tree has {count} leaves: yes goes left", len(leaves)
    )
    return Figure("tree", title, alt, traces, axes, table=table)


def questions_fit(tree: Tree, route: Sequence[int]) -> bool:
    """Whether the diagram has room to write every question on a route."""
    return set(route[:-1]) <= set(_with_room(tree, *_places(tree)))


def _places(tree: Tree) -> tuple[Floats, Floats]:
    """Each node's place across the diagram, and its depth."""
    x, depth = np.zeros((2, len(tree.left)))
    leaves = [node for node, _ in tree.in_order if tree.left[node] < 0]
    x[leaves] = (np.arange(len(leaves)) + 0.5) / len(leaves)
    for node, level in sorted(tree.in_order, key=lambda pair: -pair[1]):
        depth[node] = level
        if tree.left[node] >= 0:
            x[node] = (x[tree.left[node]] + x[tree.right[node]]) / 2
    return x, depth


def _with_room(tree: Tree, x: np.ndarray, depth: np.ndarray) -> list[int]:
    """The forks whose question fits between their two branches."""
    forks = np.flatnonzero(tree.left >= 0)
    span = x[tree.right[forks]] - x[tree.left[forks]]
    fits = (span >= TEXT_WIDTH) & (depth.max() <= MOST_WRITTEN_ROWS)
    return [int(node) for node in forks[fits]]
