"""Exercises on K nearest neighbours and its two errors."""

from dataclasses import replace
from itertools import product

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import class_points
from components.figures.path_chart import PathChart
from components.figures.traces import label, points
from components.framework.picture import Figure, Picture
from components.framework.wording import listed, number
from components.labs import your_data
from components.labs.classification import LAB
from components.labs.your_data.controls import POINTS
from components.labs.your_data.inputs import SIDE
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice, ordered_choice, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, side_by_side
from components.questions.question import Question
from core.assessment.boundary import Window
from core.language import N_, tr
from core.sample import Sample

EVERYTHING = ("test", "bayes", "truth")


@exercise(N_("Count a KNN vote"), "calculate", week=2)
def knn_vote(draw: Draw) -> Question:
    probe, *cells = draw.sample(list(product(range(7), repeat=2)), 7)
    x, k = np.array(cells, dtype=float), 3
    orange = np.array(draw.sample([0, 0, 0, 1, 1, 1], 6))
    squares = np.sum((x - probe) ** 2, axis=1)
    order = np.argsort(squares)
    require(squares[order[k]] > squares[order[k - 1]])
    votes, classes = orange[order[:k]].sum(), (tr("blue"), tr("orange"))
    require(votes)
    rows = [
        (name, *cell, classes[y]) for name, cell, y in zip("ABCDEF", cells, orange, strict=True)
    ]
    traces = [
        *class_points(Sample(x, orange, classes), size=13, keyed=True),
        *(
            label(a, b, f"  {name}", theme.INK)
            for name, (a, b) in zip("ABCDEF", cells, strict=True)
        ),
        points([probe[0]], [probe[1]], theme.INK, name=tr("new point"), symbol="x", keyed=True),
    ]
    alt = tr("The six points of the table, and the new point.")
    step = SIDE // 8
    drawn = tuple(
        (int(y), step * (a + 1), step * (b + 1)) for y, (a, b) in zip(orange, cells, strict=True)
    )
    axes = plane(Window((-0.7, 6.7), (-0.7, 6.7)))
    return Question(
        paragraphs(
            tr(
                "With K = {k} and Euclidean distance, what probability of **orange** does KNN give "
                "to a new point at {probe}? Give two decimals.",
                k=k,
                probe=probe,
            ),
            markdown_table([tr("Point"), "x₁", "x₂", tr("Class")], rows),
        ),
        typed_number(
            votes / k,
            2,
            (1 - votes / k, tr("That is the share of *blue* among the neighbours.")),
            (0.5, tr("That counts all six points. Only the K nearest have a vote.")),
            (votes / 6, tr("Divide by the number of neighbours, K, and not by all six points.")),
        ),
        [
            tr("Find each point’s squared distance from the new point. No roots are needed."),
            tr("Keep the {k} nearest, and count the orange ones among them.", k=k),
        ],
        tr(
            "The squared distances are {distances}. The {k} nearest are {nearest}, so the share of "
            "orange is {votes}/{k} = {share}.",
            distances=listed([f"{n}: {d:g}" for n, d in zip("ABCDEF", squares, strict=True)]),
            k=k,
            nearest=listed(["ABCDEF"[at] for at in order[:k]]),
            votes=votes,
            share=number(votes / k, 2),
        ),
        Look(your_data.LAB, view="draw", k=k, points=POINTS.format(drawn)).link,
        Picture([Figure("points", tr("Six training points"), alt, traces, axes)], ""),
    )


@exercise(N_("Which boundary varies more?"), "read", week=2)
def wilder_boundary(draw: Draw) -> Question:
    wild, levels = draw.turn(0, 1), [draw.choice((1, 3)), draw.choice((35, 45, 57))]
    sample = {"seed": draw.sample_seed(), "population": draw.randint(1, 99), "n": 150}
    looks = [Look(LAB, k=k, **sample) for k in (levels[::-1] if wild else levels)]
    jagged, smooth = looks[wild], looks[1 - wild]
    require(smooth["train-error"] > jagged["train-error"] + 0.05)
    names = [tr("Fit A"), tr("Fit B")]
    alts = {
        jagged: tr("A jagged boundary, with small islands around single points."),
        smooth: tr("A smooth boundary, which leaves a number of points on the wrong side."),
    }
    whys = {
        jagged: tr("Its boundary follows single points, and another sample has other points."),
        smooth: tr("More mistakes on the training points are a sign of bias, not of variance."),
    }
    pairs = list(zip(names, looks, strict=True))
    return Question(
        tr(
            "KNN was fitted twice to the same points, with two values of K. Which fit has more "
            "**variance**?"
        ),
        ordered_choice([Option(name, whys[look]) for name, look in pairs], wild),
        [
            tr("Variance is how much a fit would change with a fresh training set."),
            tr("Imagine moving a few points. Which boundary would move with them?"),
        ],
        tr(
            "{wild} has K = {few}, so each guess rests on very few points: its training error is "
            "only {low}. {calm} averages over K = {many}, which holds it steady, at the price of a "
            "training error of {high}.",
            wild=names[wild],
            few=levels[0],
            low=number(jagged["train-error"]),
            calm=names[1 - wild],
            many=levels[1],
            high=number(smooth["train-error"]),
        ),
        Look(LAB, view="compare", k=levels[wild], k2=levels[1 - wild], **sample).link,
        side_by_side(*(it.figure("boundary", name, alts[it], EVERYTHING) for name, it in pairs)),
        side_by_side(*(it.shows("boundary").cards[0] for it in looks)),
    )


@exercise(N_("Which curve is the training error?"), "read", week=1)
def training_curve(draw: Draw) -> Question:
    look = Look(LAB, seed=draw.sample_seed(), population=draw.randint(1, 99), n=200)
    train, test = look.path("train-error"), look.path("test-error")
    require(test.values[-1] > test.at_best.value + 0.03)
    right, names = draw.turn(0, 1), [tr("Curve A"), tr("Curve B")]
    paths = [test, train] if right else [train, test]
    styles = zip(paths, names, (theme.INK, theme.MUTED), ("solid", "dot"), strict=True)
    curves = [replace(it, short=n, colour=c, dash=d, better=None) for it, n, c, d in styles]
    chart = PathChart(train.along, curves, tr("Error rate"), 0.53, title=tr("KNN’s two errors"))
    alt = tr(
        "Towards the flexible end, {falling} falls to zero, and {turning} turns and rises.",
        falling=names[right],
        turning=names[1 - right],
    )
    whys = {
        train: tr("With K = 1, each training point is its own nearest neighbour."),
        test: tr("That one turns up again. Overfitting shows only on points that are new."),
    }
    return Question(
        tr("These are a training error and a test error. Which is the **training** error?"),
        ordered_choice([Option(n, whys[it]) for n, it in zip(names, paths, strict=True)], right),
        [
            tr("Look at the flexible end, where K = 1."),
            tr("Which point is nearest to a training point?"),
        ],
        tr(
            "{curve} reaches {train} at K = 1, as only a training error can when the classes "
            "overlap. The test error is {least} at its best, and rises to {test} at K = 1.",
            curve=names[right],
            train=train.at(-1),
            least=test.at_best,
            test=test.at(-1),
        ),
        look.link,
        Picture([replace(chart.unmarked(), alt=alt, pointers=())], ""),
        look.shows("error-curve"),
    )


@exercise(N_("From a good K to K = 1"), "predict", week=1)
def down_to_one_neighbour(draw: Draw) -> Question:
    sample = {"seed": draw.sample_seed(), "population": draw.randint(1, 99), "n": 200}
    good, reverse = draw.choice((11, 15, 21)), draw.turn(False, True)
    smooth, jagged = Look(LAB, k=good, **sample), Look(LAB, k=1, **sample)
    require(jagged["test-error"] > smooth["test-error"] + 0.03 and smooth["train-error"] > 0.05)
    before, after = (jagged, smooth) if reverse else (smooth, jagged)
    overfits = tr("Training error falls, and test error rises.")
    smooths = tr("Training error rises, and test error falls.")
    together = tr("The two errors need not move together: a fit can learn its own sample’s noise.")
    errors = ("train-error", "test-error")
    return Question(
        tr(
            "K goes from {start} to {end} on these overlapping classes. How do the errors change?",
            start=1 if reverse else good,
            end=good if reverse else 1,
        ),
        choice(
            draw,
            Option(smooths if reverse else overfits, tr("K = 1 learns the noise of its sample.")),
            Option(overfits if reverse else smooths, tr("A *smaller* K is the more flexible one.")),
            Option(tr("Both fall."), together),
            Option(tr("Both rise."), together),
        ),
        [
            tr("What is the training error at K = 1?"),
            tr("Where classes overlap, is a single neighbour a good guide to a new point?"),
        ],
        tr(
            "Training error goes from {train} to {new_train}, and test error from {test} to "
            "{new_test}. With K = 1 every training point is classified by itself, noise and all.",
            train=number(before["train-error"]),
            new_train=number(after["train-error"]),
            test=number(before["test-error"]),
            new_test=number(after["test-error"]),
        ),
        after.link,
        before.shows("boundary", hide=EVERYTHING, readouts=errors[:1]),
        after.shows("boundary", "error-curve", readouts=errors),
    )
