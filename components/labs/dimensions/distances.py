"""Distances bunch up as p grows, and the nearest neighbour moves out to the rim."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.path_chart import PathChart, Series
from components.figures.traces import bars, label, points
from components.framework.ask import Ask
from components.framework.picture import Column, Figure, Frames, Layout, Picture, Readout
from components.framework.study import repeat_seeds
from components.labs.dimensions.controls import N, P, along_p
from components.labs.simulations import SEED
from components.teaching.scripts import script
from components.teaching.wording import number, percent
from core.assessment import dimensions
from core.assessment.useless_inputs import diluted
from core.checks import Floats
from core.wording import counted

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
RESULTS = {
    "Nearest over farthest": "distances.min() / distances.max()",
    "By formula": "(1 - 0.5 ** (1 / n)) ** (1 / p)",
    "By simulation": "np.median(nearest)",
}


def distances_view(ask: Ask) -> Frames:
    n, levels, seed = ask.prefer(N, 500), ask.levels(P), ask[SEED]
    cube = diluted("line", 0, dimensions.MOST_INPUTS).sample(n, seed).x
    relative, formula = (
        dimensions.relative_distances(cube, levels),
        dimensions.median_nearest(n, levels),
    )
    seeds = repeat_seeds(seed, DATA_SETS)
    nearest = ask.study.repeats(
        seeds, min(POINTS_PER_BATCH // n, 200), lambda s: dimensions.nearest_in_ball(n, levels, s)
    )
    simulated = np.median(nearest, axis=0)
    so_far = f"so far: {len(nearest)} of {DATA_SETS} data sets" * (len(nearest) < DATA_SETS)
    dots = points(levels, simulated, theme.INK, name="Simulated", symbol="circle-open", keyed=True)
    chart = PathChart(
        along_p(levels),
        [Series("Formula", formula, theme.TEST)],
        "Median distance; the rim is at 1",
        1.02,
        beneath=[dots],
        id="nearest-curve",
        title="From a ball’s centre to its nearest point",
    )

    tallest = max(_shares(distances).max() for distances in relative)
    axes = layout(
        axis("Distance, as a multiple of the average distance", 0, EDGES[-1]),
        axis("Share of the points", 0, max(LEAST_TOP, 1.03 * tallest), grid=True),
        left=56,
    )

    def picture(p: int) -> Picture:
        index = levels.index(p)
        ratio = relative[index].min() / relative[index].max()
        hint = "median distance to the nearest"
        readouts = [
            Readout("ratio", "Nearest ÷ farthest", number(ratio), theme.BIAS, "1 is no difference"),
            Readout("by-formula", "By formula", number(formula[index]), theme.TEST, hint),
            Readout(
                "by-simulation", "By simulation", number(simulated[index]), hint=so_far or hint
            ),
        ]
        columns = dimensions.MOST_INPUTS + 2
        code = SCRIPT.format(n=n, p=p, seed=seed, seeds=seeds, columns=columns)
        return Picture(
            [_histogram(relative[index], axes), chart.at(index)],
            f"With {counted(p, 'input')}, a point’s nearest neighbour is {percent(ratio)} as far "
            f"as its farthest. In a ball of {n:,} points, the one nearest the centre is typically "
            f"{percent(formula[index])} of the way to the rim.",
            readouts,
            code=script(code, RESULTS),
        )

    return ask.frames(P, picture)


def _shares(distances: Floats) -> Floats:
    return np.asarray(np.histogram(distances, EDGES)[0] / len(distances))


def _histogram(distances: Floats, axes: Layout) -> Figure:
    shares = _shares(distances)
    beyond = int((distances > EDGES[-1]).sum())
    more = label(EDGES[-1], 0.05, f"{counted(beyond, 'point')} farther →", theme.MUTED, "top left")
    middles = (EDGES[:-1] + EDGES[1:]) / 2
    return Figure(
        "distances",
        f"From one point of a cube to {len(distances):,} others",
        "A histogram of the distances from one point to all the others.",
        [
            bars(EDGES[:-1] + 0.003, EDGES[1:] - 0.003, shares, theme.BIAS),
            points(middles, shares, theme.BIAS, name="Share of the points", opacity=0),
            *([more] if beyond else []),
        ],
        axes,
        table=lambda: [
            Column("Distance from, as a multiple of the average", EDGES),
            Column("Distance up to", EDGES[1:]),
            Column("Share of the points", [*shares, beyond / len(distances)]),
        ],
    )
