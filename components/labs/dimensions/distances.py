"""Distances bunch up as p grows, and the nearest neighbour moves out to the rim."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.path_chart import PathChart
from components.figures.traces import bars, label, points
from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import Column, Figure, Frames, Layout, Picture
from components.framework.study import repeat_seeds
from components.framework.wording import percent
from components.labs.dimensions.controls import N, P, along_p, so_far
from components.labs.simulations import SEED
from components.teaching.scripts import script
from core.assessment import dimensions
from core.assessment.useless_inputs import diluted
from core.checks import Floats
from core.language import N_, tr, trn

DATA_SETS = 400
POINTS_PER_BATCH = 40_000
EDGES = np.linspace(0, 2.5, 63)
LEAST_TOP = 0.36
SCRIPT = """
n, p = {n}, {p}
x = Surface(lambda x: x[:, 0], 0, p).sample(n, seed={seed}).x
distances = np.linalg.norm(x[1:] - x[0], axis=1)

normal = Mixture(np.zeros((2, {columns})), [0, 1], 1)
nearest = []
for seed in {seeds}:
    z = normal.sample(n, seed).x[:, : p + 2]
    ball = z[:, :p] / np.linalg.norm(z, axis=1, keepdims=True)  # even over the unit ball
    nearest.append(np.linalg.norm(ball, axis=1).min())
"""
STORY = N_(
    "At p = {p}, a point’s nearest neighbour is {ratio} as far as its farthest. In a ball of {n:,} "
    "points, the one nearest the centre is typically {share} of the way to the rim."
)


def distances_view(ask: Ask) -> Frames:
    n, levels, seed, along = ask.prefer(N, 500), ask.levels(P), ask[SEED], along_p(ask)
    cube = diluted("line", 0, dimensions.MOST_INPUTS).sample(n, seed).x
    relative, seeds = dimensions.relative_distances(cube, levels), repeat_seeds(seed, DATA_SETS)
    nearest = ask.study.repeats(
        seeds, min(POINTS_PER_BATCH // n, 200), lambda s: dimensions.nearest_in_ball(n, levels, s)
    )
    ratios, medians = dimensions.nearest_over_farthest(relative), np.median(nearest, axis=0)
    ratio = Path("ratio", along, ratios, tr("Nearest ÷ farthest"), tr("1 is no difference"))
    ratio = replace(ratio, colour=theme.BIAS, code="distances.min() / distances.max()")
    exact, hint = dimensions.median_nearest(n, levels), tr("median distance to the nearest")
    formula = Path("by-formula", along, exact, tr("By formula"), hint, short=tr("Formula"))
    formula = replace(formula, colour=theme.TEST, code="(1 - 0.5 ** (1 / n)) ** (1 / p)")
    hint, name = so_far(len(nearest), DATA_SETS) or hint, tr("Simulated")
    simulated = Path(
        "by-simulation", along, medians, tr("By simulation"), hint, code="np.median(nearest)"
    )
    chart = PathChart(
        along,
        [formula],
        tr("Median distance; the rim is at 1"),
        1.02,
        beneath=[points(levels, medians, theme.INK, name=name, symbol="circle-open", keyed=True)],
        columns=[Column(name, medians)],
        id="nearest-curve",
        title=tr("From a ball’s centre to its nearest point"),
    )
    shares = dimensions.distance_shares(relative, EDGES)
    axes = layout(
        axis(tr("Distance, as a multiple of the average distance"), 0, EDGES[-1]),
        axis(tr("Share of the points"), 0, max(LEAST_TOP, 1.03 * shares.max()), grid=True),
        left=56,
    )

    def picture(p: int) -> Picture:
        index = levels.index(p)
        findings = [path.at(index) for path in (ratio, formula, simulated)]
        code = SCRIPT.format(n=n, p=p, seed=seed, seeds=seeds, columns=dimensions.MOST_INPUTS + 2)
        return Picture(
            lambda: [_histogram(shares[index], n - 1, axes), chart.at(index)],
            tr(STORY, p=p, n=n, ratio=percent(ratios[index]), share=percent(exact[index])),
            findings,
            code=script(code, findings),
        )

    return ask.frames(P, picture)


def _histogram(shares: Floats, count: int, axes: Layout) -> Figure:
    """The last of `shares` lies beyond the axis."""
    name, middles = tr("Share of the points"), (EDGES[:-1] + EDGES[1:]) / 2
    traces = [
        bars(EDGES[:-1] + 0.003, EDGES[1:] - 0.003, shares[:-1], theme.BIAS),
        points(middles, shares[:-1], theme.BIAS, name=name, opacity=0),
    ]
    if beyond := round(shares[-1] * count):
        more = trn("{count} point farther →", "{count} points farther →", beyond)
        traces.append(label(EDGES[-1], 0.05, more, theme.MUTED, "top left"))
    columns = [
        Column(tr("Distance from, as a multiple of the average"), EDGES),
        Column(tr("Distance up to"), [*EDGES[1:], None]),
        Column(name, shares),
    ]
    title = tr("From one point of a cube to {count:,} others", count=count)
    alt = tr("A histogram of the distances from one point to all the others.")
    return Figure("distances", title, alt, traces, axes, table=lambda: columns)
