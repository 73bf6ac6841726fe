"""Exercises on the two steps of k-means, and on the sum of squares that it makes small."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.traces import label, points
from components.framework.picture import Figure, Picture
from components.framework.wording import listed, number, signed
from components.labs.clusters import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from components.questions.sums import added
from core.assessment.boundary import Window
from core.clustering import k_means
from core.language import N_, tr


@exercise(N_("Take one step of k-means"), "calculate")
def k_means_step(draw: Draw) -> Question:
    cells = np.array(draw.sample(list(product(range(9), repeat=2)), 8))
    centres, x = cells[:2], cells[2:]
    squares = np.sum((x[:, None] - centres) ** 2, axis=2)
    own = squares.argmin(axis=1) == 0
    require(2 <= own.sum() <= 4 and abs(np.diff(squares)).min() > 2)
    moved, names = k_means(x, centres)[1].centres, np.array(list("ABCDEF"))

    def picture(at: Sequence[Sequence[float]], title: str) -> Picture:
        across, up = np.transpose(at)
        named = [*zip(x, names, strict=True), *zip(at, "12", strict=True)]
        traces = [
            points(x[:, 0], x[:, 1], theme.MUTED, name=tr("Points"), size=12, keyed=True),
            points(across, up, theme.INK, name=tr("Centre"), symbol="x", size=14, keyed=True),
            *(label(a, b, f"   {name}", theme.INK) for (a, b), name in named),
        ]
        alt, axes = tr("The six points, and the two centres."), plane(Window((-1, 9), (-1, 9)))
        return Picture([Figure("points", title, alt, traces, axes)], "")

    return Question(
        paragraphs(
            tr(
                "k-means has centre 1 at {first} and centre 2 at {second}. Assign the points, and "
                "then move the centres, once. What is the new **x₁ of centre 1**? Give two "
                "decimals.",
                first=tuple(centres[0].tolist()),
                second=tuple(centres[1].tolist()),
            ),
            markdown_table([tr("Point"), "x₁", "x₂"], zip(names, *x.T, strict=True)),
        ),
        typed_number(
            moved[0, 0],
            2,
            (moved[1, 0], tr("That is where centre 2 goes.")),
            (x[:, 0].mean(), tr("That averages all six points. Use only those nearest centre 1.")),
            (np.mean([*x[own, 0], centres[0, 0]]), tr("The old centre is not one of the points.")),
            (x[own, 0].sum(), tr("That is a sum. Divide it by the number of points in it.")),
        ),
        [
            tr("Each point joins the nearer centre. Squared distances are enough to tell which."),
            tr("A centre then moves to the average of its own points."),
        ],
        tr(
            "The squared distances of the six points are {first} for centre 1, and {second} for "
            "centre 2. So {own} join centre 1, and their x₁ averages ({sum}) / {count} = {mean}.",
            first=listed([str(it) for it in squares[:, 0]]),
            second=listed([str(it) for it in squares[:, 1]]),
            own=listed(names[own].tolist()),
            sum=added(x[own, 0]),
            count=own.sum(),
            mean=number(moved[0, 0], 2),
        ),
        Look(LAB, clusters=2, n=15, move=1).link,
        picture(centres.tolist(), tr("Before the step")),
        picture(moved.tolist(), tr("After the step")),
    )


@exercise(N_("Work out what k-means minimises"), "calculate")
def within_squares(draw: Draw) -> Question:
    x = np.array([sorted(draw.sample(range(low, low + 8), 3)) for low in (1, 12)])
    means = x.mean(axis=1, keepdims=True)
    require(not (means % 1).any())
    squares = ((x - means) ** 2).ravel()
    total = squares.sum()
    return Question(
        tr(
            "With one input, k-means has put the values {first} in one cluster, and {second} in "
            "the other. What is the **sum of squared distances** from the points to their own "
            "centres?",
            first=listed([str(it) for it in x[0]]),
            second=listed([str(it) for it in x[1]]),
        ),
        typed_number(
            total,
            0,
            (6 * x.var(), tr("That measures from the mean of all six. Each cluster has its own.")),
            (abs(x - means).sum(), tr("Square each distance before you add them up.")),
            (total / 6, tr("That is the average. The sum is not divided by anything.")),
        ),
        [
            tr("A cluster’s centre is the average of its points."),
            tr("Square each point’s distance from that centre, and add all six squares."),
        ],
        tr(
            "The centres are {centres}, so the squared distances sum to {squares} = {total}.",
            centres=listed([signed(it) for it in means.ravel()]),
            squares=added(squares),
            total=signed(total),
        ),
        Look(LAB, clusters=2, n=15).link,
    )


@exercise(N_("Ask for more clusters, or fewer"), "predict")
def more_clusters(draw: Draw) -> Question:
    start, end = draw.turn((3, 6), (2, 3), (6, 3), (3, 2))
    sample = {"noise": 0.4, "n": 60, "seed": draw.sample_seed(), "start": draw.sample_seed()}
    looks = {k: Look(LAB, clusters=k, **sample) for k in (start, end)}
    require(looks[3]["agreement"] > 0.97)
    before, after = looks.values()
    nearer = tr("More centres lie nearer to the points, whether or not their clusters are real.")
    real = tr("There are three true groups. Fewer clusters merge some, and more split some.")
    keys = ("within", "agreement")
    return foresee(
        draw,
        tr(
            "These points come from three groups. k-means is run again, and k goes from {start} to "
            "{end}. What happens to the sum of squares within clusters, and to the clusters’ "
            "agreement with the true groups?",
            start=start,
            end=end,
        ),
        [
            Change(
                tr("The sum of squares"), start - end, before["within"], after["within"], nearer, 1
            ),
            Change(
                tr("Agreement"),
                1 if end == 3 else -1,
                before["agreement"],
                after["agreement"],
                real,
            ),
        ],
        [
            tr("What would the sum of squares be if every point had a centre of its own?"),
            tr("Agreement is highest when each true group gets exactly one cluster."),
        ],
        after.link,
        *(it.shows("clustering", readouts=keys) for it in (before, after)),
    )
