"""A dendrogram beside its points. Raising the cut builds it, merge by merge."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from components.figures import theme
from components.figures.classes import class_symbol
from components.figures.dendrogram import LINKAGES, Dendrogram, hierarchy_step
from components.figures.traces import answer, points, segments
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Columns, Frames, Picture, Pointer, Trace
from components.framework.wording import percent, sentences
from components.labs.clusters import controls as c
from components.labs.clusters.points import clustered
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from core.checks import Indices
from core.clustering import agreement, paired_numbers
from core.hierarchy import Hierarchy, standardised
from core.language import N_, tr, trn
from core.populations.mixture import Mixture

FOOT = 0.06
MEASURES = {
    "complete": N_("The last merge was at {height}, the distance between its farthest two points."),
    "average": N_("The last merge was at {height}, the average distance between its two sides."),
    "single": N_("The last merge was at {height}, the shortest distance between its two sides."),
    "centroid": N_("The last merge was at {height}, the distance between two centres."),
}


def hierarchy_view(ask: Ask) -> Frames:
    n, linkage, stretch = ask[c.POINTS], ask[c.LINKAGE], 10 if ask[c.UNITS] == "mm" else 1
    sample = Mixture(c.CENTRES, [0, 1, 2], ask[c.OVERLAP]).sample(n, ask[SEED], balanced=True)
    x, reach, titles = sample.x * [1, stretch], 4.0 * stretch, [tr("x₁, in cm"), tr("x₂, in cm")]
    code = f"""from scipy.cluster.hierarchy import fcluster, linkage
population = Mixture({c.CENTRES}, [0, 1, 2], {ask[c.OVERLAP]})
sample = population.sample({n}, seed={ask[SEED]}, balanced=True)
x = sample.x * [1, {stretch}]
"""
    if ask[c.STANDARDISE]:
        x, reach, titles = standardised(x), 3.0, [tr("x₁, standardised"), tr("x₂, standardised")]
        code += "x = (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)\n"
    elif stretch > 1:
        titles[1] = tr("x₂, in mm")
    tree, model = Hierarchy(x, linkage), tr("{linkage} linkage", linkage=tr(LINKAGES[linkage]))
    ladder = _cuts(tree)
    ask.offer(c.CUT, ladder, next(at for at in ladder if tree.clusters_at(at) <= len(c.CENTRES)))
    cuts = ask.levels(c.CUT)
    labels = [tree.labels(tree.clusters_at(cut)) for cut in cuts]
    shares = np.array([agreement(found, sample.y) for found in labels])
    along = along_slider(ask, c.CUT, tr("height"))
    agreed = Path("agreement", along, shares, tr("Agreement"), tr("with the true groups"))
    agreed = replace(agreed, better="high", answer="truth", code="agreement(labels, sample.y)")
    quantity = partial(Quantity, model=model, decimals=2)
    top = quantity(
        "top-merge", tree.heights[-1], tr("Final merge"), tr("joins all points"), code="tree[-1, 2]"
    )

    @cache
    def drawn() -> tuple[Dendrogram, list[Trace]]:
        dendrogram = Dendrogram(tree, foot=FOOT)
        # Each group takes the marker of the cluster that it matches.
        groups = paired_numbers(sample.y, tree.labels(len(c.CENTRES)), len(c.CENTRES))[sample.y]
        return dendrogram, _true_groups(groups[dendrogram.tips], -FOOT / 2 * dendrogram.top)

    def drawing(cut: float) -> Columns:
        count, (dendrogram, truth) = tree.clusters_at(cut), drawn()
        measured = []
        if count < n:
            (x0, y0), (x1, y1) = (ends.T for ends in tree.measured(n - count - 1))
            colour, width = (theme.INK, 2.2) if len(x0) < 3 else (theme.GHOST, 1)
            name = tr("Measured for the last merge")
            measured = [segments(x0, y0, x1, y1, colour, name=name, width=width, keyed=True)]
        # A finger takes hold of the cut wherever it is along it.
        grips = [Pointer(y=c.CUT.key, drags=True, near_x=at) for at in np.linspace(1, n - 2, 6)]
        title = trn("{count} cluster", "{count} clusters", count)
        cut_tree = dendrogram.figure(
            tr("Dendrogram: drag the cut"),
            count,
            cut,
            ahead=ask[c.AHEAD],
            more=truth,
            pointers=grips,
        )
        return [cut_tree, clustered(title, x, labels[cuts.index(cut)], reach, titles, measured)]

    def picture(cut: float) -> Picture:
        count = tree.clusters_at(cut)
        height = tree.heights[n - count - 1] if count < n else np.nan
        last = quantity("last-merge", height, tr("Last merge"), tr("below the cut"))
        findings = [
            quantity("found", count, tr("Clusters"), tr("at the cut"), decimals=0, code="k"),
            replace(last, code="tree[len(x) - k - 1, 2]"),
            top,
            agreed.at(cuts.index(cut), model=model),
        ]
        lines = f'tree = linkage(x, "{linkage}")\nlabels = fcluster(tree, {cut}, "distance")\n'
        dominated = stretch > 1 and not ask[c.STANDARDISE]
        caption = _caption(tree, count, last, findings[-1], dominated)
        whole = script(f"{code}{lines}k = labels.max()", findings)
        return Picture(
            partial(drawing, cut),
            caption,
            findings,
            code=whole,
            takeaway=lambda: [steps.inputs(x), hierarchy_step(linkage, count)],
        )

    return ask.frames(c.CUT, picture)


def _cuts(tree: Hierarchy) -> list[float]:
    """From 0, a round height between each merge and the next that a link can tell apart."""
    cuts = [0.0]
    for low, high in filter(None, map(tree.gap, range(tree.n - 1, 0, -1))):
        room = (high - low) / 4
        rounded = (round((low + high) / 2, decimals) for decimals in range(5))
        cuts += [at for at in rounded if low + room < at < high - room][:1]
    return cuts


def _true_groups(groups: Indices, height: float) -> list[Trace]:
    """A mark below each tip."""
    marks = []
    for group in np.unique(groups):
        at, name = np.flatnonzero(groups == group), tr("True group {number}", number=group + 1)
        symbol, size = f"{class_symbol(group)}-open", 7 if len(groups) <= 40 else 5
        dots = points(
            at,
            at * 0 + height,
            theme.TRUTH,
            name=name,
            symbol=symbol,
            size=size,
            hover=False,
            keyed=True,
        )
        marks += answer("truth", dots)
    return marks


def _caption(tree: Hierarchy, count: int, last: Quantity, agreed: Quantity, dominated: bool) -> str:
    if count == tree.n:
        return tr(
            "Each point starts as a cluster of its own. Raise the cut, and the closest two merge."
        )
    aside = ""
    if dominated:
        aside = tr("In millimetres, x₂ all but decides every distance.")
    elif last.value < tree.heights[: tree.n - count].max():
        aside = tr("That is lower than an earlier merge: an inversion.")
    return sentences(
        tr(MEASURES[tree.linkage], height=last),
        aside,
        trn(
            "The cut leaves {count} cluster, whose agreement with the true groups is {share}.",
            "The cut leaves {count} clusters, whose agreement with the true groups is {share}.",
            count,
            share=percent(agreed.value),
        ),
    )
