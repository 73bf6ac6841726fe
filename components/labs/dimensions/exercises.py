"""Exercises on why neighbours are not near when there are many inputs."""

import numpy as np

from components.framework.wording import listed, number, signed
from components.labs.dimensions import LAB
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from core.assessment.dimensions import cube_edge
from core.language import N_, tr


@exercise(N_("How wide is a neighbourhood?"), "calculate")
def neighbourhood_edge(draw: Draw) -> Question:
    p, held = draw.choice((3, 4, 5, 6, 8, 10, 20)), draw.choice((5, 10, 20, 25))
    share = held / 100
    edge, look = float(cube_edge(share, p)), Look(LAB, p=p, r=share)
    return Question(
        tr(
            "Each of {p} independent inputs is spread evenly from 0 to 1. How long must the "
            "**edge** of a cube be, if it is to hold {held}% of the points? Give two decimals.",
            p=p,
            held=held,
        ),
        typed_number(
            edge,
            2,
            (share, tr("That holds for one input. Each further input cuts the share again.")),
            (share**p, tr("That is the share in a cube with so short an edge. Take the root.")),
            (share / p, tr("The edges multiply, so take a root and do not divide.")),
            (share**0.5, tr("A square root serves for two inputs only.")),
        ),
        [
            tr("The share of the points in a cube is its volume."),
            tr("The volume is the edge to the power of p. Undo that with the p-th root."),
        ],
        tr(
            "The edge is ${share}^{{1/{p}}}$ = {edge}. So the nearest {held}% of the points span "
            "that much of every input’s range, and are not very near.",
            share=share,
            p=p,
            edge=number(edge, 2),
            held=held,
        ),
        look.link,
        reveal=look.shows("edge-curve"),
    )


@exercise(N_("How many neighbours are left?"), "calculate")
def neighbours_left(draw: Draw) -> Question:
    n, p = draw.choice((2000, 4000, 8000, 10_000, 20_000)), draw.randint(3, 6)
    tenths = draw.choice((1, 2, 3, 4, 5))
    width, share = tenths / 10, tenths**p / 10**p
    left = n * tenths**p / 10**p
    require(share >= 0.001 and left < 1000)
    return Question(
        tr(
            "A survey of {n:,} people has {p} independent inputs, each spread evenly over its "
            "range. A neighbour must lie in a window that covers {width}% of the range, on "
            "**every** input. How many neighbours do you expect?",
            n=n,
            p=p,
            width=10 * tenths,
        ),
        typed_number(
            left,
            0,
            (n * width, tr("That many pass on *one* input. They must pass on all the others too.")),
            (n * width / p, tr("Each input multiplies the share again. It does not divide it up.")),
            (left / width, tr("That leaves out one input. Multiply by the share once for each.")),
        ),
        [
            tr("What share of the people pass on the first input? And of those, on the second?"),
            tr("Raise the window’s share to the power of the number of inputs."),
        ],
        tr(
            "A share of ${width}^{{{p}}}$ = {share} passes on every input, and {n:,} × {share} = "
            "{left}. To keep as many neighbours, n must grow exponentially with the inputs.",
            width=width,
            p=p,
            share=signed(share),
            n=n,
            left=signed(left),
        ),
        Look(LAB, p=p, r=round(share, 4)).link,
    )


@exercise(N_("A neighbour among useless inputs"), "calculate")
def misled_neighbour(draw: Draw) -> Question:
    probe = np.array([draw.randint(1, 6) for _ in range(3)])
    x = np.array([[x1, draw.randint(0, 7), draw.randint(0, 7)] for x1 in draw.sample(range(8), 4)])
    y, gaps = 10 * x[:, 0] + 5, (x - probe) ** 2
    squares, nearest, truly = gaps.sum(axis=1), gaps.sum(axis=1).argmin(), gaps[:, 0].argmin()
    require(np.diff(np.sort(squares))[0] > 1 and gaps[nearest, 0] > gaps[truly, 0])
    rows = [(name, *at, outcome) for name, at, outcome in zip("ABCD", x, y, strict=True)]
    return Question(
        paragraphs(
            tr(
                "Only x₁ matters for y, but KNN is given all three inputs. With K = 1 and "
                "Euclidean distance, what y does it predict at {probe}?",
                probe=tuple(probe.tolist()),
            ),
            markdown_table([tr("Point"), "x₁", "x₂", "x₃", "y"], rows),
        ),
        typed_number(
            y[nearest],
            0,
            (y[truly], tr("That point is nearest in x₁, but KNN cannot tell which inputs matter.")),
            (y.mean(), tr("That averages all four points. With K = 1, only the nearest counts.")),
            (squares[nearest], tr("That is the squared distance. Give that point’s y.")),
        ),
        [
            tr("For each point, add up the squared differences in all three inputs."),
            tr("The prediction is the y of the point with the smallest sum."),
        ],
        tr(
            "The squared distances are {distances}. So KNN takes {nearest} and predicts {y}, "
            "though {truly} is nearer in the one input that matters. Useless inputs add bias.",
            distances=listed([f"{n}: {d}" for n, d in zip("ABCD", squares, strict=True)]),
            nearest="ABCD"[nearest],
            y=y[nearest],
            truly="ABCD"[truly],
        ),
        Look(LAB, view="useless", p=3, k=1, data="line").link,
    )
