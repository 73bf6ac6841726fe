"""A tree of merges, coloured by the clusters that a cut leaves."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.classes import class_colour
from components.figures.traces import line
from components.framework.picture import Column, Figure, Pointer, Trace
from components.framework.takeaway import Step
from core.checks import Indices
from core.hierarchy import Hierarchy
from core.language import N_, tr

LINKAGES = {
    "complete": N_("Complete"),
    "average": N_("Average"),
    "single": N_("Single"),
    "centroid": N_("Centroid"),
}
MOST_TIPS, MOST_NAMES, FEW_NAMES = 120, 50, 12


class Dendrogram:
    """Of a large tree only the top is drawn, and each tip then stands for a whole branch.

    `foot` is the room below height 0, as a share of that above.
    """

    def __init__(self, tree: Hierarchy, names: Sequence[str] = (), foot: float = 0.0) -> None:
        self._tree, self._names, n = tree, names, tree.n
        self._first = first = max(0, n - MOST_TIPS)
        self.tips = tree.tips(2 * n - 2, first)
        self.top = round_up(1.11 * tree.heights.max())
        places, heights = np.zeros(2 * n - 1), np.append(np.zeros(n + first), tree.heights[first:])
        places[self.tips] = np.arange(len(self.tips))
        for merge in range(first, n - 1):
            places[n + merge] = places[tree.children[merge]].mean()
        one, other = tree.children[first:].T
        own, gap = tree.heights[first:], np.full(len(one), np.nan)
        self._x = np.column_stack([places[one], places[one], places[other], places[other], gap])
        self._y = np.column_stack([heights[one], own, own, heights[other], gap])
        self._places, self._heights, self._ends = places, heights, (-0.8, len(self.tips) - 0.2)
        named = (
            dict(enumerate(names[at] for at in self.tips)) if 0 < len(names) <= MOST_NAMES else {}
        )
        across = axis("", *self._ends, ticks=named) | {"ticks": "", "showline": False}  # type: ignore[arg-type]
        if len(named) > FEW_NAMES:
            across |= {"tickangle": -90, "tickfont": {"size": 9}, "automargin": True}
        up = axis(tr("Height: distance at the merge"), -foot * self.top, self.top, grid=True)
        self._layout = layout(across, up, bottom=28 if named else 10)

    def figure(
        self,
        title: str,
        clusters: int | None = None,
        cut: float | None = None,
        *,
        ahead: bool = True,
        more: Sequence[Trace] = (),
        pointers: Sequence[Pointer] = (),
    ) -> Figure:
        """With no number of `clusters`, the whole tree in ink."""
        alt = tr(
            "A dendrogram of {n:,} points. Clusters join at the height of their distance.",
            n=self._tree.n,
        )
        if clusters is None:
            traces = [line(self._x.ravel(), self._y.ravel(), theme.INK, name=tr("Merges"))]
        else:
            traces = self._coloured(clusters, cut, ahead)
        if cut is not None:
            name = tr("Cut")
            traces.append(line(self._ends, [cut] * 2, theme.INK, name=name, dash="dot", keyed=True))
        traces += more
        return Figure("dendrogram", title, alt, traces, self._layout, pointers, table=self._table)

    def _coloured(self, clusters: int, cut: float | None, ahead: bool) -> list[Trace]:
        tree = self._tree
        labels = tree.node_labels(clusters)
        own, colours = labels[tree.n + self._first :], len(theme.CLASS_COLOURS)

        def merges(rows: Indices, colour: str, width: float) -> Trace:
            x, y = self._x[rows].ravel(), self._y[rows].ravel()
            return line(x, y, colour, name=tr("Merges"), width=width)

        traces = [merges(np.flatnonzero(own < 0), theme.FAINT, 1.4)] if ahead else []
        undone = tree.children[tree.n - clusters :]
        roots = undone[labels[undone] >= 0]
        for index in range(min(clusters, colours)):
            rows = np.flatnonzero((own >= 0) & (own % colours == index))
            traces += [merges(rows, class_colour(index), 2)] if len(rows) else []
            if cut is not None and len(stems := roots[labels[roots] % colours == index]):
                x = np.repeat(self._places[stems], 3)
                y = np.column_stack(np.broadcast_arrays(self._heights[stems], cut, np.nan))
                traces.append(line(x, y.ravel(), class_colour(index), width=2))
        return traces

    def _table(self) -> list[Column]:
        tree = self._tree

        def name(node: int) -> str:
            if node >= tree.n:
                return tr("merge {number}", number=node - tree.n + 1)
            return self._names[node] if self._names else tr("point {number}", number=node + 1)

        one, other = tree.children.T.tolist()
        heights = np.append(np.zeros(tree.n), tree.heights)
        return [
            Column(tr("merge"), range(1, tree.n)),
            Column(tr("joins"), [*map(name, one)]),
            Column(tr("with"), [*map(name, other)]),
            Column(tr("height"), tree.heights),
            Column(tr("size"), tree.sizes[tree.n :]),
            Column(tr("height of its lower branch"), heights[tree.children].min(axis=1)),
        ]


def hierarchy_step(linkage: str, clusters: int) -> Step:
    """For plain scripts that have `x`."""
    r = f'tree <- hclust(dist(x), "{linkage}")'
    if linkage == "centroid":
        r = '# Centroid linkage needs squared distances.\ntree <- hclust(dist(x)^2, "centroid")\n'
        r += "tree$height <- sqrt(tree$height)"
    return Step(
        undoing_code(linkage, clusters),
        f"{r}\nk <- {clusters}\nlabels <- cutree(tree, k)",
        {
            "next-merge": ("tree[len(x) - k, 2]", "tree$height[nrow(x) - k + 1]"),
            "last-merge": ("tree[len(x) - k - 1, 2]", "tree$height[nrow(x) - k]"),
            "top-merge": ("tree[-1, 2]", "tail(tree$height, 1)"),
            "smallest": ("np.bincount(labels)[1:].min()", "min(table(labels))"),
        },
        said="The data is on the page's scale already. Where distances tie, the order may differ.",
    )


def undoing_code(linkage: str, clusters: int) -> str:
    """Python that makes `tree` and `labels` from `x`."""
    return f"""from scipy.cluster.hierarchy import fcluster, linkage
tree = linkage(x, "{linkage}")
# Undo the last k - 1 merges by their order, since heights can tie.
k, order = {clusters}, np.arange(len(tree), dtype=float)
labels = fcluster(tree, len(x) - k - 0.5, "monocrit", monocrit=order)"""
