"""Principal components as a biplot, a scree plot and a table of loadings."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.placing import HEADROOM
from components.figures.tables import long_table
from components.figures.traces import answer, bars, label, line, points, segments, spread_apart
from components.framework.elements import Content, el, table
from components.framework.findings import Quantity
from components.framework.picture import Column, Figure, Panel, Trace
from components.framework.wording import number, percent
from core.checks import Floats
from core.language import tr
from core.models.principal_components import Components
from core.wording import shortened

MOST_ARROWS, MOST_BARS, MOST_LISTED, LONGEST_NAME = 10, 15, 4, 18
# For a script that has x.
FITTING = """from sklearn.decomposition import PCA
pca = PCA().fit({x})
print(pca.components_.round(3))  # a row of loadings for each, up to its sign
"""


def fitting_code(standardised: bool) -> str:
    return FITTING.format(x="x / x.std(axis=0, ddof=1)" if standardised else "x")


def component_name(place: int) -> str:
    return tr("PC{number}", number=place + 1)


def share_findings(found: Components) -> list[Quantity]:
    """Of the first two, for a script that has `pca`."""
    return [
        Quantity(
            f"share-{at + 1}",
            share,
            component_name(at),
            tr("share of the variance"),
            code=f"pca.explained_variance_ratio_[{at}]",
        )
        for at, share in enumerate(found.shares[:2])
    ]


def biplot(
    found: Components, scores: Floats, names: Sequence[str], dots: Sequence[Trace] = ()
) -> Figure:
    """The scores as `dots`, and on a scale of their own the loadings that are largest."""
    loadings, reach = found.loadings[:2].T, 1.05 * np.abs(scores[:, :2]).max()
    lengths = np.hypot(*loadings.T)
    drawn = np.argsort(-lengths, kind="stable")[:MOST_ARROWS]
    drawn = drawn[lengths[drawn] > 0.1 * lengths.max()]
    x, y = 0.7 * reach * loadings[drawn].T / lengths.max()
    colour, name = theme.INK if dots else theme.VARIANCE, tr("Loadings, enlarged")
    traces = [
        segments([-reach, 0], [0, -reach], [reach, 0], [0, reach], theme.RULE, width=1),
        *(
            dots
            or [
                points(
                    scores[:, 0],
                    scores[:, 1],
                    theme.BIAS,
                    name=tr("Scores"),
                    opacity=0.5,
                    keyed=True,
                )
            ]
        ),
        segments(0, 0, x, y, colour, name=name, width=1.8, keyed=True),
        points(x, y, colour, size=6),
    ]
    for side, on_it in (("right", x >= 0), ("left", x < 0)):
        heights = spread_apart(list(y[on_it]), reach / 12, -reach, reach)
        for at, across, up in zip(drawn[on_it], x[on_it], heights, strict=True):
            text = f" {shortened(names[at], LONGEST_NAME)} "
            traces.append(label(across, up, text, colour, f"middle {side}"))
    titles = [
        tr("{name}: {share} of the variance", name=component_name(at), share=percent(share))
        for at, share in enumerate(found.shares[:2])
    ]
    # On equal scales, distances and angles are true.
    axes = layout(axis(titles[0], -1.15 * reach, 1.15 * reach), axis(titles[1], -reach, reach))
    axes["yaxis"] |= {"scaleanchor": "x", "constrain": "domain"}
    axes["xaxis"] |= {"constrain": "domain"}
    header = [tr("Kind"), tr("Name"), component_name(0), component_name(1)]
    return Figure(
        "biplot",
        tr("Biplot: a dot for each row, a line for each column")
        if len(drawn) == len(names)
        else tr("Biplot, with the columns that load most"),
        tr("Each row’s scores on the first two components, and each column’s loadings."),
        traces,
        axes,
        width=1.2,
        table=lambda: long_table(
            header,
            (None, tr("Loading"), names, *loadings.T),
            (None, tr("Score"), np.arange(1, len(scores) + 1), *scores.T[:2]),
        ),
    )


def scree(shares: Floats, truth: Floats | None = None, kept: int | None = None) -> Figure:
    """The bars after the first `kept` are faint."""
    at = np.arange(1, len(shares) + 1)
    shown, cut = at[:MOST_BARS], len(shares) if kept is None else kept
    traces = [
        bars(own - 0.38, own + 0.38, shares[own - 1], colour)
        for own, colour in ((shown[:cut], theme.BIAS), (shown[cut:], theme.FAINT))
        if len(own)
    ]
    total, name = shares.cumsum(), tr("Cumulative")
    traces += [
        points(shown, shares[:MOST_BARS], theme.BIAS, name=tr("Proportion"), opacity=0),
        line(shown, total[:MOST_BARS], theme.MUTED, width=1.5),
        points(shown, total[:MOST_BARS], theme.MUTED, name=name, size=6, keyed=True),
    ]
    columns = [Column(tr("Component"), at), Column(tr("Proportion"), shares), Column(name, total)]
    if truth is not None:
        heights, name = truth[: len(shown)], tr("True share")
        marks = segments(shown - 0.48, heights, shown + 0.48, heights, theme.TRUTH, dash="dot")
        traces += answer("truth", marks | {"name": name, "showlegend": True})
        columns.append(Column(name, truth[: len(at)], "truth"))
    across = axis(tr("Component"), 0.4, len(shown) + 0.6, ticks=list(shown[:: 1 + len(shown) // 9]))
    top = 1.05 * min(round_up(total[len(shown) - 1]), 1)
    return Figure(
        "scree",
        tr("Scree plot: shares of the variance"),
        tr("A bar for each component’s share of the variance, and their running total."),
        traces,
        layout(across, axis(tr("Proportion"), 0, top, grid=True), top=HEADROOM // 2),
        table=lambda: columns,
    )


def loadings_panel(found: Components, names: Sequence[str]) -> Panel:
    def cell(loading: float) -> Content:
        text = number(loading).replace("-", "−")
        return el("strong", text) if loading**2 * len(names) > 1 + 1e-9 else text

    titles, shown = [*map(component_name, range(len(found.loadings)))], found.loadings[:MOST_LISTED]
    rows: list[list[Content]] = [
        [shortened(name, 2 * LONGEST_NAME), *map(cell, own)]
        for name, own in zip(names, shown.T, strict=True)
    ]
    rows.append([tr("Share of variance"), *map(number, found.shares[:MOST_LISTED])])
    return Panel(
        "loadings",
        tr("Loadings"),
        [table(["", *titles[:MOST_LISTED]], rows, "compact")],
        table=lambda: [Column(tr("Column"), names), *map(Column, titles, found.loadings)],
    )
