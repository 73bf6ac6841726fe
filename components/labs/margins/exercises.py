"""Exercises on hyperplanes, support vectors, the budget, the hinge loss and kernels."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import class_points
from components.figures.traces import label
from components.framework.findings import Path, Sweep
from components.framework.picture import Figure, Frames, Picture, Trace
from components.framework.settings import steps
from components.framework.wording import listed, number, signed
from components.labs.margins import LAB
from components.labs.margins.hard import APART
from components.labs.margins.scenery import WINDOW, straight, strip
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, ordered_choice, place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from components.questions.sums import added
from core.language import N_, tr
from core.models.margins import Hyperplane, widest
from core.sample import Sample


def _figure(train: Sample, beneath: Sequence[Trace], over: Sequence[Trace] = ()) -> Figure:
    traces = [*beneath, *class_points(train, keyed=True), *over]
    alt = tr("Blue and orange points, with a line between them.")
    return Figure("boundary", tr("Two classes"), alt, traces, plane(WINDOW))


@exercise(N_("Work out a hyperplane’s margin"), "calculate")
def margin_of_a_line(draw: Draw) -> Question:
    slopes = np.array(draw.choice([(3, 4), (4, -3), (-3, 4), (6, 8), (8, -6)]))
    line = Hyperplane(slopes, draw.randint(-9, 9))
    x = np.array(draw.sample(list(product(range(-3, 5), repeat=2)), 4))
    scores, length = line.score(x), 1 / line.reach
    least = abs(scores).min()
    require(least > 1 and (scores > 0).sum() == 2)
    rows = [(*map(signed, point), signed(np.sign(it))) for point, it in zip(x, scores, strict=True)]
    return Question(
        paragraphs(
            tr(
                "The hyperplane {equation} separates these points. What is its **margin**, the "
                "distance to the nearest of them? Give two decimals.",
                equation=f"${line.intercept} {slopes[0]:+} x_1 {slopes[1]:+} x_2 = 0$",
            ),
            markdown_table(["x₁", "x₂", "y"], rows),
        ),
        typed_number(
            least / length,
            2,
            (least, tr("That is a score. Divide by the length of the slopes to get a distance.")),
            (2 * least / length, tr("The margin is measured on one side of the line only.")),
            (least / length**2, tr("Take the square root of the sum of the squared slopes.")),
        ),
        [
            tr("Put each point into the left side of the equation. Which comes nearest to 0?"),
            tr(r"A score becomes a distance when divided by $\sqrt{\beta_1^2 + \beta_2^2}$."),
        ],
        tr(
            "The points score {scores}. The slopes have length {length}, so the margin is "
            "{least} / {length} = {margin}.",
            scores=listed([signed(it) for it in scores]),
            length=signed(length),
            least=least,
            margin=number(least / length, 2),
        ),
        Look(LAB, reveal=1).link,
    )


@exercise(N_("Find the point that matters"), "read")
def which_point_matters(draw: Draw) -> Question:
    right, seed = draw.turn(0, 1, 2, 3), draw.sample_seed()
    train = APART.draw(20, seed)[0]
    line = widest(train)
    require(line and WINDOW.holds(1.05 * train.x).all())
    assert line
    distances = line.agreement(train) * line.reach
    clear = np.flatnonzero(distances > line.reach + 0.3).tolist()
    require(len(clear) >= 3)
    rows = draw.sample(clear, 3)
    rows.insert(right, draw.choice(np.flatnonzero(line.nearest(train)).tolist()))
    # A letter must stand by one point alone.
    require((np.linalg.norm(train.x[rows, None] - train.x, axis=2) < 0.3).sum() == len(rows))
    whys = tr("It lies outside the margin, so it has no say."), tr("It is a support vector.")
    names = [tr("Point {letter}", letter=letter) for letter in "ABCD"]
    letters = [
        label(a, b, f"  {it}", theme.INK) for (a, b), it in zip(train.x[rows], "ABCD", strict=True)
    ]
    drawn, margin = straight(line, theme.FIT, tr("Widest")), strip(line, line.reach)
    return Question(
        tr(
            "This is the maximal margin classifier. One of the four lettered points is moved a "
            "little towards the line, and the line moves too. **Which point** was it?"
        ),
        ordered_choice([Option(it, whys[at == right]) for at, it in enumerate(names)], right),
        [
            tr("The line depends only on its support vectors."),
            tr("Those are the points nearest to it, on either side."),
        ],
        tr(
            "{point} lies on the margin, {margin} from the line. The other three are further out, "
            "so a small move leaves the widest gap as it was.",
            point=names[right],
            margin=number(line.reach, 2),
        ),
        Look(LAB, reveal=1, seed=seed).link,
        Picture([_figure(train, [drawn], letters)], ""),
        Picture([_figure(train, [margin, drawn], letters)], ""),
    )


@exercise(N_("Widen the margin"), "do")
def widen_the_margin(draw: Draw) -> Question:
    seed, levels = draw.sample_seed(), steps(-0.6, 1, 0.1)
    train = APART.draw(20, seed)[0]
    height = draw.choice(steps(-0.3, 0.3, 0.1))
    lines = [Hyperplane(np.array([-slope, 1]), -height) for slope in levels]
    sweep = Sweep("", "", "slope", levels, lambda at: f"{levels[at]:zg}", (-0.6, 1), log=False)
    values = np.array([it.margin(train) for it in lines])
    margins = Path("margin", sweep, values, tr("Margin"), better="high", decimals=2)
    best = int(values.argmax())
    require(values[best] > 0.3 and 0 < best < len(levels) - 1)

    def picture(at: int) -> Picture:
        beneath = [strip(lines[at], max(values[at], 0)), straight(lines[at], theme.FIT, tr("Line"))]
        return Picture([_figure(train, beneath)], "", [margins.at(at)])

    def feedback(at: int, right: bool) -> str:
        if right:
            return tr("No other slope keeps much further from the nearest point.")
        if values[at] <= 0:
            return tr("That line has a point on the wrong side.")
        return tr("That line separates the classes, but another slope leaves more room.")

    return Question(
        tr("This line turns about a fixed point. Give it the slope with the **widest margin**."),
        place(margins, 0.04, tr("Slope"), feedback),
        [
            tr("First put every point on its own side."),
            tr("Then turn the line away from the nearest point, until another is as near."),
        ],
        tr(
            "The margin is widest, at {margin}, with a slope of {slope}.",
            margin=margins.at_best,
            slope=sweep.name_at(best),
        ),
        Look(LAB, seed=seed, reveal=1).link,
        Frames("slope", {f"{slope:zg}": picture(at) for at, slope in enumerate(levels)}),
    )


@exercise(N_("Change the budget, or the cost"), "predict")
def budget_or_cost(draw: Draw) -> Question:
    by_budget, widens = draw.turn((True, True), (False, False), (True, False), (False, True))
    sample = {"view": "soft", "n": 30, "seed": draw.sample_seed()}
    before, after = (Look(LAB, cost=it, **sample) for it in ((5, 0.05) if widens else (0.05, 5)))
    if by_budget:
        prompt = N_(
            "A support vector classifier’s **budget** for violations, the book’s C, goes from "
            "{start} to {end}. What happens to the margin, and to the number of support vectors?"
        )
        start, end = (number(it["budget"], 1) for it in (before, after))
        why = tr("A larger budget allows more violations, and so a wider margin.")
    else:
        prompt = N_(
            "A support vector classifier’s **cost** of a violation, scikit-learn’s C, goes from "
            "{start} to {end}. What happens to the margin, and to the number of support vectors?"
        )
        start, end = ("5", "0.05") if widens else ("0.05", "5")
        why = tr("A higher cost allows fewer violations, and so a narrower margin.")
    inside = tr("Every point on or inside the margin is a support vector, so a wide one has many.")
    way, keys = 1 if widens else -1, ("margin", "support")
    return foresee(
        draw,
        tr(prompt, start=start, end=end),
        [
            Change(tr("The margin"), way, before["margin"], after["margin"], why),
            Change(
                tr("The number of support vectors"),
                way,
                before["support"],
                after["support"],
                inside,
                0,
            ),
        ],
        [
            tr("Are violations now easier to afford, or harder?"),
            tr("Which points does a wider margin take in?"),
        ],
        after.link,
        *(it.shows("boundary", hide=["bayes"], readouts=keys) for it in (before, after)),
    )


@exercise(N_("Add up the hinge loss"), "calculate")
def hinge_loss(draw: Draw) -> Question:
    tenths = [draw.randint(*ends) for ends in ((11, 30), (11, 30), (1, 9), (1, 9), (-15, -1))]
    agreement = np.array(draw.sample(tenths, 5)) / 10
    y = np.array(draw.sample([1, 1, 1, -1, -1, -1], 5))
    losses, scores = np.maximum(0, 1 - agreement), y * agreement
    return Question(
        paragraphs(
            tr(
                "A support vector classifier gives five points these scores. What is their total "
                "**hinge loss**? Give one decimal."
            ),
            markdown_table(["y", "f(x)"], zip(map(signed, y), map(signed, scores), strict=True)),
        ),
        typed_number(
            losses.sum(),
            1,
            (losses.max(), tr("A point inside the margin has a loss, even on its own side.")),
            ((1 - agreement).sum(), tr("A point beyond the margin costs 0, and never less.")),
            (np.maximum(0, 1 - scores).sum(), tr("Multiply each score by its y first.")),
        ),
        [
            tr("Multiply each score by its y. The margin is where that product is 1."),
            tr(r"A point’s loss is $\max(0, 1 - y f(x))$."),
        ],
        tr(
            "The products y f(x) are {products}, so the losses add up to {sum} = {total}.",
            products=listed([signed(it) for it in agreement]),
            sum=added(losses),
            total=number(losses.sum(), 1),
        ),
        Look(LAB, view="loss").link,
    )


@exercise(N_("Score a point with a radial kernel"), "calculate")
def kernel_score(draw: Draw) -> Question:
    gamma, weight = draw.choice((0.1, 0.2, 0.5)), draw.randint(2, 4)
    x = np.array(draw.sample(list(product(range(4), repeat=2)), 3))
    squares, weights = ((x[1:] - x[0]) ** 2).sum(axis=1), np.array([weight, -weight])
    likeness = np.exp(-gamma * squares)
    score = weights @ likeness
    require(abs(score) > 0.2)
    return Question(
        paragraphs(
            tr(
                "An SVM has a radial kernel with γ = {gamma}, no intercept, and these two support "
                "vectors. What is its **score** f(x) at x = {point}? Give two decimals.",
                gamma=gamma,
                point=tuple(x[0].tolist()),
            ),
            markdown_table(["x₁", "x₂", "α"], zip(*x[1:].T, map(signed, weights), strict=True)),
        ),
        typed_number(
            score,
            2,
            (weights @ np.exp(-gamma * squares**0.5), tr("The kernel uses the squared distance.")),
            (weights @ np.exp(-squares), tr("Multiply each squared distance by γ.")),
            (weight * likeness.sum(), tr("The second α is negative: it pulls the other way.")),
        ),
        [
            tr(r"The kernel is $\exp(-\gamma \times \text{squared distance})$."),
            tr("Multiply each support vector’s kernel by its α, and add the two."),
        ],
        tr(
            "The squared distances are {squares}, so the kernels are {kernels}. The score is "
            "{sum} = {score}, and its sign gives the class.",
            squares=listed([str(it) for it in squares]),
            kernels=listed([number(it) for it in likeness]),
            sum=added(weights * likeness, 3),
            score=signed(score, 2),
        ),
        Look(LAB, view="kernels", gamma=gamma).link,
    )
