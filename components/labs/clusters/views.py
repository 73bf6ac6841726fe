"""k-means step by step, and three groups that are well apart beside three that overlap."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import plane, round_up
from components.figures.classes import class_colour, class_points, marker_size, rings
from components.figures.path_chart import PathChart, Series, Sweep, padded
from components.figures.placing import out_of_view
from components.figures.traces import answer, lines, points, segments
from components.framework.answers import HIDE
from components.framework.ask import Ask
from components.framework.picture import Figure, Frames, Picture, Readout, Trace
from components.labs.clusters.controls import CLUSTERS, LABELS, MOVE, OVERLAP, START, N
from components.labs.simulations import SEED
from components.teaching.scripts import script
from components.teaching.wording import number, percent
from core.assessment.boundary import Window
from core.checks import Indices
from core.clustering import Clustering, agreement, k_means, paired_numbers
from core.populations.mixture import Mixture
from core.randomness import Stream, permutation
from core.sample import Sample
from core.wording import counted

CENTRES = [[-1.6, -0.8], [0.1, 1.6], [1.6, -1.0]]
AXES = plane(Window((-4.5, 4.5), (-4.5, 4.5)))
CASES = {"apart": ("Well apart", 0.35), "overlapping": ("Overlapping", 1.1)}
# Where groups are well apart, k-means places nearly all points, or merges two whole groups.
STUCK = 0.8


class Run:
    """One sample, and k-means on it from one start."""

    def __init__(self, ask: Ask, spread: float, clusters: int) -> None:
        self.sample = Mixture(CENTRES, [0, 1, 2], spread).sample(ask[N], ask[SEED], balanced=True)
        rows = permutation(ask[START], Stream.STARTS, ask[N])[:clusters]
        self.steps = k_means(self.sample.x, self.sample.x[rows])
        # Clusters have no names. Each gets the colour of the group that it ends up matching.
        self.colours = paired_numbers(self.steps[-1].labels, self.sample.y, clusters)
        self.unseen = out_of_view(_unclustered(self.sample), AXES)
        self.code = (
            f"population = Mixture({CENTRES}, [0, 1, 2], {spread})\n"
            f"sample = population.sample({ask[N]}, seed={ask[SEED]}, balanced=True)\n"
            f"steps = k_means(sample.x, start=sample.x[{rows.tolist()}])\n"
        )

    def agreement(self, state: Clustering) -> float:
        return agreement(state.labels, self.sample.y)

    def strays(self, state: Clustering) -> Trace:
        paired = paired_numbers(state.labels, self.sample.y, len(self.colours))
        return rings(self.sample, paired[state.labels] != self.sample.y, "in another cluster")

    def truth(self, id: str, title: str, state: Clustering | None) -> Figure:
        dots = [*class_points(self.sample), *([self.strays(state)] if state else [])]
        alt = f"{len(self.sample)} points, coloured by their true group."
        return Figure(id, title, alt, [*answer("truth", *dots), *self.unseen], AXES)

    def unlabelled(self, id: str, title: str) -> Figure:
        alt = f"{len(self.sample)} points with no labels, as k-means sees them."
        return Figure(id, title, alt, [*_unclustered(self.sample), *self.unseen], AXES)


def k_means_view(ask: Ask) -> Frames:
    run = Run(ask, ask[OVERLAP], ask[CLUSTERS])
    last = len(run.steps)
    labelled = ask[LABELS] and "truth" not in ask[HIDE]
    if "truth" in ask[HIDE]:
        ask.conceal(LABELS)
    ask.offer(MOVE, range(last + 1), default=last)
    states = [run.steps[0], *run.steps]  # step 0 has the first centres, before any point joins
    squares = np.array([np.nan, *(state.sum_of_squares for state in run.steps)])
    ticks = range(0, last + 1, 1 + last // 9)
    along = Sweep(
        "Step",
        "the step",
        MOVE.key,
        range(last + 1),
        "Step {}".format,
        padded(0, last, False),
        False,
        ticks,
    )
    chart = PathChart(
        along,
        [Series("Within", squares, theme.TRAIN)],
        "Sum of squared distances to the centres",
        round_up(1.05 * squares[1]),
        id="descent",
        title="What k-means makes small",
    )

    def picture(move: int) -> Picture:
        state = states[move]
        traces = _clustered(run, states[: move + 1]) if move else _unclustered(run.sample)
        alt = f"{len(run.sample)} points and {counted(len(run.colours), 'centre')}, at step {move}."
        traces += [*_centres(state, run.colours), *run.unseen]
        figure = Figure("clustering", f"k-means, step {move} of {last}", alt, traces, AXES)
        beside = replace(chart.at(move), width=0.8)
        if labelled:
            beside = run.truth("groups", "The true groups", state if move else None)
        shown = [number(run.agreement(state)), number(state.sum_of_squares)] if move else ["–"] * 2
        readouts = [
            Readout(
                "agreement", "Agreement", shown[0], theme.TRUTH, "with the true groups", "truth"
            ),
            Readout("within", "Sum of squares", shown[1], theme.TRAIN, "all that k-means sees"),
        ]
        results = {
            "Agreement": "agreement(state.labels, sample.y)",
            "Sum of squares": "state.sum_of_squares",
        }
        code = script(f"{run.code}state = steps[{max(move - 1, 0)}]", results)
        return Picture([figure, beside], _caption(run, move), readouts, code=code)

    return ask.frames(MOVE, picture)


def two_cases_view(ask: Ask) -> Picture:
    runs = {name: Run(ask, spread, len(CENTRES)) for name, (_, spread) in CASES.items()}
    figures, readouts, code = [], [], ""
    for name, run in runs.items():
        title, final = CASES[name][0], run.steps[-1]
        hidden = "truth" in ask[HIDE]
        figures.append(run.unlabelled(name, title) if hidden else run.truth(name, title, final))
        share = number(run.agreement(final))
        hint = "k-means’ agreement with the groups"
        readouts.append(Readout(f"agreement-{name}", title, share, theme.TRUTH, hint, "truth"))
        code += f"{run.code}{name} = agreement(steps[-1].labels, sample.y)\n\n"
    apart, overlapping = (run.agreement(run.steps[-1]) for run in runs.values())
    return Picture(
        figures,
        f"The colours are for us; k-means never sees them. It puts {percent(apart)} of the points "
        f"with their own group where groups are well apart, and {percent(overlapping)} where they "
        "overlap." + " This start was unlucky: press Restart." * (apart < STUCK),
        readouts,
        code=script(code, {CASES[name][0]: name for name in CASES}),
    )


def _unclustered(sample: Sample) -> list[Trace]:
    x, y = sample.x.T
    return [points(x, y, theme.MUTED, name="Points", size=marker_size(len(sample)))]


def _clustered(run: Run, states: list[Clustering]) -> list[Trace]:
    """Each point tied to its centre, and the paths along which the centres came."""
    state, x = states[-1], run.sample.x
    names = [f"Cluster {number + 1}" for number in range(max(run.colours.max() + 1, 2))]
    dots = class_points(Sample(x, run.colours[state.labels], names))
    ends = state.centres[state.labels]
    ties = segments(x[:, 0], x[:, 1], ends[:, 0], ends[:, 1], theme.RULE, width=0.7)
    paths = np.array([earlier.centres for earlier in states]).transpose(1, 2, 0)
    trails = [lines(across, [up], theme.INK, width=1.8, dash="dot") for across, up in paths]
    return [ties, *dots, *trails]


def _centres(state: Clustering, colours: Indices) -> list[Trace]:
    x, y = state.centres.T
    cores = [points(x[[j]], y[[j]], class_colour(c), size=11) for j, c in enumerate(colours)]
    return [points(x, y, theme.INK, name="Centre", size=21, keyed=True), *cores]


def _caption(run: Run, move: int) -> str:
    if move == 0:
        return "k-means sees no labels, only positions. It starts each centre on a random point."
    state = run.steps[move - 1]
    if move == len(run.steps):
        return (
            f"No point wants to switch, so k-means stops. Without seeing a label, it agrees with "
            f"the true groups on {percent(run.agreement(state))} of the points. "
            "This k counts clusters; it is not KNN’s K."
        )
    if move % 2 == 0:
        before, after = (number(step.sum_of_squares) for step in run.steps[move - 2 : move])
        change = f"falls from {before} to {after}" if before != after else "hardly changes"
        return f"Each centre moves to the average of its points, and the sum of squares {change}."
    if move == 1:
        return "Each point joins its nearest centre."
    switched = int((state.labels != run.steps[move - 2].labels).sum())
    return f"Each point joins its nearest centre again, which moves {counted(switched, 'point')}."
