"""A table's rows in a dendrogram, with what sets each cluster apart."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from components.figures.classes import class_colour
from components.figures.dendrogram import (
    LINKAGES,
    MOST_TIPS,
    Dendrogram,
    hierarchy_step,
    undoing_code,
)
from components.framework.ask import Ask
from components.framework.elements import Content, coloured, download_button, table
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Columns, Frames, Panel, Picture
from components.framework.wording import roughly, sentences
from components.labs.your_data import controls as c
from components.labs.your_data.comparison import Unfittable
from components.labs.your_data.notes import about
from components.labs.your_data.source import Source
from components.labs.your_data.unsupervised import Measures, measures_of
from components.teaching import steps
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from core.checks import Indices
from core.clustering import silhouettes
from core.hierarchy import Hierarchy, standardised
from core.language import N_, tr, trn
from core.tables.prepare import Prepared
from core.wording import quoted, shortened

FILE = "clusters.csv"
MOST_ROWS, MOST_LISTED = 3000, 6
DOMINANT = 0.9  # of the variance of all columns
LIMIT = N_("A hierarchy measures every pair of rows, so it takes up to {most:,} rows.")


def hierarchy_view(ask: Ask, source: Source, prepared: Prepared) -> Frames:
    measures, n = measures_of(ask, source, prepared), len(prepared.sample)
    if n > MOST_ROWS:
        mend = tr("This table has {n:,}. Save a random sample of them, and open that.", n=n)
        raise Unfittable(sentences(tr(LIMIT, most=MOST_ROWS), mend))
    x, code, linkage = measures.x, measures.code, ask[c.LINKAGE]
    if ask[c.SCALED]:
        x, code = standardised(x), f"{code}x = (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)\n"
    tree, model = Hierarchy(x, linkage), tr("{linkage} linkage", linkage=tr(LINKAGES[linkage]))
    ask.limit(c.CLUSTERS, min(n - 1, len(np.unique(x, axis=0))))
    labels = [*map(tree.labels, ask.levels(c.CLUSTERS))]
    along, widths = along_slider(ask, c.CLUSTERS, "k"), silhouettes(x, labels)
    silhouette = Path(
        "silhouette",
        along,
        widths,
        tr("Silhouette"),
        tr("1 is well apart"),
        better="high",
        model=model,
        code="silhouette_score(x, labels)",
    )
    names, facts = _row_names(prepared), [measures.said, *_cautions(ask, source, measures)]
    dendrogram = cache(lambda: Dendrogram(tree, [shortened(name, 16) for name in names]))
    notes = cache(
        lambda: about(ask, source, prepared, facts, [download_button(tr("Clusters as CSV"), FILE)])
    )

    def drawing(k: int) -> Columns:
        gap = tree.gap(k)
        figure = dendrogram().figure(model, k, sum(gap) / 2 if gap else None)
        return [replace(figure, width=1.35), [_profiles(measures, labels[k - 1]), notes()]]

    def saved(k: int) -> list[Column]:
        return [
            Column(tr("line"), prepared.lines),
            Column(tr("name"), names),
            Column(tr("cluster"), labels[k - 1] + 1),
        ]

    def picture(k: int) -> Picture:
        height = tree.heights[n - k] if k > 1 else np.nan
        smallest = np.bincount(labels[k - 1]).min()
        findings = [
            silhouette.at(k - 1),
            Quantity(
                "next-merge",
                height,
                tr("Next merge"),
                tr("its height"),
                model=model,
                code="tree[len(x) - k, 2]",
            ),
            Quantity(
                "smallest",
                smallest,
                tr("Smallest cluster"),
                tr("in rows"),
                model=model,
                decimals=0,
                code="np.bincount(labels)[1:].min()",
            ),
        ]
        lines = f"from sklearn.metrics import silhouette_score\n{code}{undoing_code(linkage, k)}"
        return Picture(
            partial(drawing, k),
            _caption(tree, k, silhouette),
            findings,
            code=script(lines, findings),
            downloads={FILE: partial(saved, k)},
            takeaway=lambda: [steps.inputs(x, measures.names), hierarchy_step(linkage, k)],
        )

    return ask.frames(c.CLUSTERS, picture)


def _row_names(prepared: Prepared) -> list[str]:
    """From the first text column that tells all rows apart, or else their lines."""
    for column in prepared.table.columns:
        values = prepared.frame[column.name]
        if column.kind == "text" and values.is_unique and values.notna().all():
            return [*map(str, values)]
    return [tr("line {number}", number=line) for line in prepared.lines]


def _profiles(measures: Measures, labels: Indices) -> Panel:
    """Its table has every column; the page lists those that differ most between the clusters."""
    sizes = np.bincount(labels)
    means = np.array([measures.x[labels == j].mean(axis=0) for j in range(len(sizes))])
    scores = standardised(measures.x)
    between = sizes @ np.array([scores[labels == j].mean(axis=0) for j in range(len(sizes))]) ** 2
    listed = np.sort(np.argsort(-between.round(6), kind="stable")[:MOST_LISTED])
    header: list[Content] = [
        tr("Cluster"),
        *(coloured(str(j + 1), class_colour(j)) for j in range(len(sizes))),
    ]
    rows: list[list[Content]] = [[tr("Rows"), *(f"{size:,}" for size in sizes)]]
    rows += [[shortened(measures.names[at], 24), *map(roughly, means[:, at])] for at in listed]
    title = tr("Each cluster’s means")
    if len(listed) < len(measures.names):
        title = tr("Means of the {count} columns that differ most", count=len(listed))
    columns = [Column(tr("cluster"), range(1, len(sizes) + 1)), Column(tr("rows"), sizes)]
    columns += [
        Column(tr("mean of {name}", name=name), it)
        for name, it in zip(measures.names, means.T, strict=True)
    ]
    return Panel("profiles", title, [table(header, rows, "compact")], table=lambda: columns)


def _cautions(ask: Ask, source: Source, measures: Measures) -> list[str]:
    said, variances = [tr(LIMIT, most=MOST_ROWS)], measures.x.var(axis=0)
    if len(measures.x) > MOST_TIPS:
        said.append(
            tr("All rows are used, and the top {count} branches are drawn.", count=MOST_TIPS)
        )
    if not ask[c.SCALED] and len(variances) > 1 and variances.max() > DOMINANT * variances.sum():
        name = quoted(measures.names[int(variances.argmax())])
        said.append(tr("Unstandardised, {name} all but decides every distance.", name=name))
    if source.dependence.kind != "none":
        said.append(
            tr("The rows are not independent, so a cluster may be only rows that belong together.")
        )
    return said


def _caption(tree: Hierarchy, k: int, silhouette: Path) -> str:
    found = trn(
        "With every merge made, there is {count} cluster.",
        "Undoing the last merges leaves {count} clusters.",
        k,
    )
    uncut = (
        tr("No one height gives this cut, since merges tie or cross.")
        if k > 1 and not tree.gap(k)
        else ""
    )
    if silhouette.best is None:
        return found
    best = tr(
        "The silhouette is highest at k = {best}, with {peak}.",
        best=silhouette.best + 1,
        peak=silhouette.at(silhouette.best),
    )
    return sentences(
        found, uncut, best, tr("Even pure noise gives clusters, so check that these make sense.")
    )
