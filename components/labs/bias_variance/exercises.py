"""Exercises on the three parts of the expected test error, and on what moves each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.framework.picture import Picture
from components.framework.wording import number, sentences, signed
from components.labs.bias_variance import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise
from components.questions.keys import Option, ordered_choice, typed_number
from components.questions.pictures import Look
from components.questions.question import Question
from components.questions.sums import added
from core.language import N_, tr

PARTS = ("bias2", "variance")


@exercise(N_("Add up the expected test error"), "calculate")
def add_the_parts(draw: Draw) -> Question:
    noise, x0 = draw.choice((1.2, 1.5, 2.0)), draw.choice((0.1, 0.15, 0.5, 0.6, 0.7, 0.95))
    settings = {"k": draw.choice((15, 21, 25)), "noise": noise, "x0": x0}
    look = Look(LAB, view="point", model="knn", seed=draw.sample_seed(), sets=8, **settings)
    truth, mean, spread = (round(look[key], 2) for key in ("truth", "mean", "spread"))
    bias = mean - truth
    parts = np.square([bias, spread, noise])
    total = parts.sum()
    return Question(
        tr(
            "At one input, the true f is {truth}. Over many training sets, KNN’s predictions there "
            "average {mean}, with a standard deviation of {spread}. The noise has a standard "
            "deviation of {noise}. What is the **expected test MSE** there? Give two decimals.",
            truth=number(truth, 2),
            mean=number(mean, 2),
            spread=number(spread, 2),
            noise=noise,
        ),
        typed_number(
            total,
            2,
            (total - parts[2], tr("That is the reducible error. A new point brings noise too.")),
            (total - parts[0] + abs(bias), tr("The bias enters *squared*.")),
            (parts[0] + spread + noise, tr("A variance is the *square* of a standard deviation.")),
            (abs(bias) + spread + noise, tr("Each of the three parts is a square.")),
        ),
        [
            tr("The bias is the average prediction minus the truth."),
            tr("Add the squared bias, the variance of the predictions and that of the noise."),
        ],
        tr(
            "The bias is {bias}. So bias² + variance + noise is ({bias})² + {spread}² + {noise}² = "
            "{sum}, or {total}.",
            bias=signed(bias, 2),
            spread=number(spread, 2),
            noise=noise,
            sum=added(parts, 3),
            total=number(total, 2),
        ),
        look.link,
        look.shows("distribution"),
    )


@exercise(N_("Name the curves of the trade-off"), "read")
def name_the_curve(draw: Draw) -> Question:
    data, noise = draw.choice(("curved", "wiggly")), draw.choice((1.0, 1.25, 1.5))
    look = Look(LAB, data=data, noise=noise, seed=draw.sample_seed())
    bias2, variance, total = (look.path(key) for key in (*PARTS, "total"))
    floor = replace(total, values=np.full(len(total.values), look["noise-floor"]))
    kinds = {
        bias2: (tr("squared bias"), tr("That one falls with flexibility, as squared bias does.")),
        variance: (tr("variance"), tr("That one grows with flexibility, as variance does.")),
        floor: (tr("irreducible error"), tr("That one is level, as only the noise can be.")),
        total: (tr("expected test MSE"), tr("That one is above all the others: it is their sum.")),
    }
    order, right = draw.sample(list(kinds), 4), draw.turn(0, 1, 2, 3)
    names = [tr("Curve {letter}", letter=letter) for letter in "ABCD"]
    name_of, asked = dict(zip(order, names, strict=True)), order[right]
    curves = [
        replace(it, short=name_of[it], colour=theme.INK, dash=dash, better=None, answer=None)
        for it, dash in zip(order, ("solid", "dash", "dot", "dashdot"), strict=True)
    ]
    top, title = round_up(1.1 * total.values[0]), tr("A smoothing spline, on many training sets")
    chart = PathChart(total.along, curves, tr("Squared error"), top, title=title)
    alt = tr(
        "With more flexibility, {level} is level, {rising} rises, {falling} falls, and {turning} "
        "falls and then rises.",
        level=name_of[floor],
        rising=name_of[variance],
        falling=name_of[bias2],
        turning=name_of[total],
    )
    return Question(
        tr(
            "These are squared bias, variance, irreducible error and expected test MSE, in some "
            "order. Which is the **{part}**?",
            part=kinds[asked][0],
        ),
        ordered_choice([Option(name_of[it], kinds[it][1]) for it in order], right),
        [
            tr("One curve is the sum of the others, and one does not depend on the fit at all."),
            tr("A flexible fit can follow the true f, but it also follows its own sample’s noise."),
        ],
        tr(
            "{curve} is the {part}. From the rigid end to the flexible one, squared bias falls "
            "from {b0} to {b1} and variance grows from {v0} to {v1}, while the irreducible error "
            "stays at {noise}. Their sum is least at {best}.",
            curve=names[right],
            part=kinds[asked][0],
            b0=bias2.at(0),
            b1=bias2.at(-1),
            v0=variance.at(0),
            v1=variance.at(-1),
            noise=floor.at(0),
            best=total.along.name_at(total.best or 0),
        ),
        look.link,
        Picture([replace(chart.unmarked(), alt=alt, pointers=())], ""),
        look.shows("decomposition"),
    )


def _parts_move(
    draw: Draw,
    said: str,
    moves: Sequence[tuple[int, str]],
    key: str,
    levels: Sequence[float],
    **fixed: object,
) -> Question:
    """The setting `key` goes from one of `levels` to the other, in each direction in turn.

    `moves` has the way in which each part goes as that setting grows, and why.
    """
    start, end = draw.turn(levels, levels[::-1])
    fixed |= {"seed": draw.sample_seed(), "sets": 6}
    before, after = (Look(LAB, **fixed, **{key: level}) for level in (start, end))
    changes = [
        Change(name, way * (end - start), before[part], after[part], why)
        for name, part, (way, why) in zip((tr("Bias²"), tr("Variance")), PARTS, moves, strict=True)
    ]
    hints = [
        tr("Bias is the gap between the *average* fit and the true f. Would that average move?"),
        tr("Variance is how much the faint fits differ. Would they spread out, or draw together?"),
    ]
    prompt = sentences(tr(said, start=start, end=end), tr("How do bias² and variance change?"))
    shown = (it.shows("fits", readouts=PARTS) for it in (before, after))
    return foresee(draw, prompt, changes, hints, after.link, *shown)


@exercise(N_("Bias² and variance, as K changes"), "predict")
def parts_and_k(draw: Draw) -> Question:
    said = N_("KNN is fitted to many training sets, and K goes from {start} to {end}.")
    bias, variance = (
        tr("A *larger* K is the more rigid one: it averages in far points, whose true f differs."),
        tr("The more neighbours are averaged, the more of their noise cancels out."),
    )
    levels = draw.choice((1, 3, 5)), draw.choice((19, 25, 31))
    return _parts_move(draw, said, [(1, bias), (-1, variance)], "k", levels, model="knn")


@exercise(N_("Bias² and variance, as the noise changes"), "predict")
def parts_and_noise(draw: Draw) -> Question:
    said = N_(
        "KNN is fitted to many training sets. The noise’s standard deviation goes from {start} to "
        "{end}, and K stays as it is."
    )
    bias, variance = (
        tr("Noise is not bias. It averages to zero, so the average fit stays where it was."),
        tr("Noise adds irreducible error, and it also makes fits differ from sample to sample."),
    )
    levels = draw.choice((0.5, 0.75)), draw.choice((1.5, 2))
    return _parts_move(
        draw,
        said,
        [(0, bias), (1, variance)],
        "noise",
        levels,
        model="knn",
        k=draw.choice((11, 15)),
    )


@exercise(N_("Bias² and variance, as n changes"), "predict")
def parts_and_n(draw: Draw) -> Question:
    said = N_(
        "A straight line is fitted to many training sets from a curved f. The size of each set "
        "goes from {start} to {end}."
    )
    bias, variance = (
        tr("Data cannot cure a wrong shape: a line misses the curve however many points it has."),
        tr("The more points a line rests on, the less their noise can tilt it."),
    )
    levels = draw.choice((40, 50)), draw.choice((150, 200))
    return _parts_move(
        draw, said, [(0, bias), (-1, variance)], "n", levels, model="linear", noise=2
    )
