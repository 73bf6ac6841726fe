"""k-means step by step, and three groups that are well apart beside three that overlap."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import plane, round_up
from components.figures.classes import class_colour, class_points, marker_size, rings
from components.figures.path_chart import PathChart
from components.figures.placing import out_of_view
from components.figures.tables import long_table
from components.figures.traces import answer, lines, points, segments
from components.framework.answers import HIDE
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture, Trace
from components.framework.takeaway import Step
from components.framework.wording import percent, sentences
from components.labs.clusters.controls import CENTRES, CLUSTERS, LABELS, MOVE, OVERLAP, START, N
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from core.assessment.boundary import Window
from core.checks import Indices
from core.clustering import Clustering, agreement, k_means, misplaced, paired_numbers
from core.language import N_, tr, trn
from core.populations.mixture import Mixture
from core.randomness import Stream, permutation
from core.sample import Sample

AXES = plane(Window((-4.5, 4.5), (-4.5, 4.5)))
CASES = {"apart": (N_("Well apart"), 0.35), "overlapping": (N_("Overlapping"), 1.1)}
# Where groups are well apart, k-means places nearly all points, or merges two whole groups.
STUCK = 0.8


class Run:
    """One sample, and k-means on it from one start."""

    def __init__(self, ask: Ask, spread: float, clusters: int) -> None:
        self.sample = Mixture(CENTRES, [0, 1, 2], spread).sample(ask[N], ask[SEED], balanced=True)
        rows = permutation(ask[START], Stream.STARTS, ask[N])[:clusters]
        self._start = rows
        self.steps = k_means(self.sample.x, self.sample.x[rows])
        # Clusters have no names. Each gets the colour of the group that it ends up matching.
        self.colours = paired_numbers(self.steps[-1].labels, self.sample.y, clusters)
        self.unseen = out_of_view(_unclustered(self.sample), AXES)
        self.code = (
            f"population = Mixture({CENTRES}, [0, 1, 2], {spread})\n"
            f"sample = population.sample({ask[N]}, seed={ask[SEED]}, balanced=True)\n"
            f"steps = k_means(sample.x, start=sample.x[{rows.tolist()}])\n"
        )

    def takeaway(self, move: int) -> list[Step]:
        rows, rounds = self._start, max(move, 1) // 2
        python = f"centres = x[{rows.tolist()}]\n"
        r = f"centres <- x[c({', '.join(map(str, rows + 1))}), , drop = FALSE]\n"
        if rounds:
            python += f"""from sklearn.cluster import KMeans
model = KMeans(len(centres), init=centres, n_init=1, max_iter={rounds}, tol=0).fit(x)
centres = model.cluster_centers_
"""
            r += f"""# It stops where the page does, so it may warn that it has not converged.
model <- kmeans(x, centres, iter.max = {rounds}, algorithm = "Lloyd")
centres <- model$centers
"""
        python += "squares = ((x[:, None] - centres) ** 2).sum(axis=2)\n"
        r += "squares <- apply(centres, 1, function(centre) colSums((t(x) - centre)^2))\n"
        within = "squares.min(axis=1).sum()", "sum(apply(squares, 1, min))"
        # Just after the centres move, the page's points have not yet chosen again.
        settled = move % 2 or move == len(self.steps)
        said = (
            "k-means from the page's start, as far as its step. Each point then joins its centre."
        )
        step = Step(python + "print(centres)", r + "print(centres)", said=said)
        return [
            steps.inputs(self.sample.x),
            replace(step, prints={"within": within} if settled else {}),
        ]

    def groups(self, id: str, title: str, state: Clustering | None) -> Figure:
        """The true groups, with a ring on each point that `state` puts with another."""
        sample, dots, name = self.sample, class_points(self.sample), tr("in another cluster")
        columns = [Column(tr("true group"), np.array(sample.classes)[sample.y], "truth")]
        if state:
            strays = misplaced(state.labels, sample.y, len(self.colours))
            dots.append(rings(sample, strays, name))
            columns.append(Column(name, strays.astype(int), "truth"))
        alt = tr("{n} points, coloured by their true group.", n=len(sample))
        return self._figure(id, title, alt, answer("truth", *dots), columns)

    def unlabelled(self, id: str, title: str) -> Figure:
        alt = tr("{n} points with no labels, as k-means sees them.", n=len(self.sample))
        return self._figure(id, title, alt, _unclustered(self.sample), [])

    def _figure(
        self, id: str, title: str, alt: str, dots: list[Trace], more: list[Column]
    ) -> Figure:
        columns = [*map(Column, ("x₁", "x₂"), self.sample.x.T), *more]
        return Figure(id, title, alt, [*dots, *self.unseen], AXES, table=lambda: columns)


def k_means_view(ask: Ask) -> Frames:
    run = Run(ask, ask[OVERLAP], ask[CLUSTERS])
    last, labelled = len(run.steps), ask[LABELS] and "truth" not in ask[HIDE]
    if "truth" in ask[HIDE]:
        ask.conceal(LABELS)
    ask.offer(MOVE, range(last + 1), default=last)
    states = [run.steps[0], *run.steps]  # step 0 has the first centres, before any point joins
    along = replace(along_slider(ask, MOVE, tr("step")), ticks=range(0, last + 1, 1 + last // 9))
    squares = np.array([np.nan, *(state.sum_of_squares for state in run.steps)])
    within = Path("within", along, squares, tr("Sum of squares"), tr("all that k-means sees"))
    within = replace(within, short=tr("Within"), colour=theme.TRAIN, code="state.sum_of_squares")
    shares = np.array([np.nan, *(agreement(state.labels, run.sample.y) for state in run.steps)])
    agreed = Path("agreement", along, shares, tr("Agreement"), tr("with the true groups"))
    agreed = replace(
        agreed, better="high", answer="truth", code="agreement(state.labels, sample.y)"
    )
    y_title, title = tr("Sum of squared distances to the centres"), tr("What k-means makes small")
    chart = PathChart(
        along, [within], y_title, round_up(1.05 * squares[1]), id="descent", title=title
    )

    def draw(move: int) -> Columns:
        state = states[move]
        traces = _clustered(run, states[: move + 1]) if move else _unclustered(run.sample)
        figure = Figure(
            "clustering",
            tr("k-means, step {move} of {last}", move=move, last=last),
            tr("The points and the centres of their clusters, at step {move}.", move=move),
            [*traces, *_centres(state, run.colours), *run.unseen],
            AXES,
            table=lambda: long_table(
                [tr("series"), "x₁", "x₂", tr("cluster")],
                (
                    None,
                    tr("Points"),
                    *run.sample.x.T,
                    run.colours[state.labels] + 1 if move else "",
                ),
                (None, tr("Centre"), *state.centres.T, run.colours + 1),
            ),
        )
        if labelled:
            return [figure, run.groups("groups", tr("The true groups"), state if move else None)]
        return [figure, replace(chart.at(move), width=0.8)]

    def picture(move: int) -> Picture:
        findings = [path.at(move, model="k-means") for path in (agreed, within)]
        code = script(f"{run.code}state = steps[{max(move - 1, 0)}]", findings)
        return Picture(
            lambda: draw(move),
            _caption(run, move, within, agreed),
            findings,
            code=code,
            takeaway=lambda: run.takeaway(move),
        )

    return ask.frames(MOVE, picture)


def two_cases_view(ask: Ask) -> Picture:
    figures, findings, code = [], [], ""
    judged = partial(Quantity, better="high", answer="truth", model="k-means")
    for name, (title, spread) in CASES.items():
        run, hint = Run(ask, spread, len(CENTRES)), tr("k-means’ agreement with the groups")
        draw = run.unlabelled if "truth" in ask[HIDE] else partial(run.groups, state=run.steps[-1])
        figures.append(draw(name, tr(title)))
        share = agreement(run.steps[-1].labels, run.sample.y)
        findings.append(judged(f"agreement-{name}", share, tr(title), hint, code=name))
        code += f"{run.code}{name} = agreement(steps[-1].labels, sample.y)\n\n"
    apart, overlapping = (it.value for it in findings)
    story = tr(
        "The colours are for us; k-means never sees them. It puts {apart} of the points with their "
        "own group where groups are well apart, and {overlapping} where they overlap.",
        apart=percent(apart),
        overlapping=percent(overlapping),
    )
    luck = tr("This start was unlucky: press Restart.") if apart < STUCK else ""
    return Picture(figures, sentences(story, luck), findings, code=script(code, findings))


def _unclustered(sample: Sample) -> list[Trace]:
    x, y = sample.x.T
    return [points(x, y, theme.MUTED, name=tr("Points"), size=marker_size(len(sample)))]


def _clustered(run: Run, states: list[Clustering]) -> list[Trace]:
    """Each point tied to its centre, and the paths along which the centres came."""
    state, x = states[-1], run.sample.x
    names = [tr("Cluster {number}", number=j + 1) for j in range(max(run.colours.max() + 1, 2))]
    dots = class_points(Sample(x, run.colours[state.labels], names))
    ends = state.centres[state.labels]
    ties = segments(x[:, 0], x[:, 1], ends[:, 0], ends[:, 1], theme.RULE, width=0.7)
    paths = np.array([earlier.centres for earlier in states]).transpose(1, 2, 0)
    trails = [lines(across, [up], theme.INK, width=1.8, dash="dot") for across, up in paths]
    return [ties, *dots, *trails]


def _centres(state: Clustering, colours: Indices) -> list[Trace]:
    x, y = state.centres.T
    cores = [points(x[[j]], y[[j]], class_colour(c), size=11) for j, c in enumerate(colours)]
    return [points(x, y, theme.INK, name=tr("Centre"), size=21, keyed=True), *cores]


def _caption(run: Run, move: int, within: Path, agreed: Path) -> str:
    if move == 0:
        return tr(
            "k-means sees no labels, only positions. It starts each centre on a random point."
        )
    if move == len(run.steps):
        return tr(
            "No point wants to switch, so k-means stops. Without seeing a label, it agrees with "
            "the true groups on {share} of the points. This k counts clusters; it is not KNN’s K.",
            share=percent(agreed.values[move]),
        )
    if move % 2 == 0:
        before, after = within.at(move - 1).text, within.at(move).text
        change = tr(
            "The sum of squares falls from {before} to {after}.", before=before, after=after
        )
        return sentences(
            tr("Each centre moves to the average of its points."),
            change if before != after else tr("The sum of squares hardly changes."),
        )
    if move == 1:
        return tr("Each point joins its nearest centre.")
    return trn(
        "Each point joins its nearest centre again, which moves {count} point.",
        "Each point joins its nearest centre again, which moves {count} points.",
        int((run.steps[move - 1].labels != run.steps[move - 2].labels).sum()),
    )
