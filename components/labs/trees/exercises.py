"""Exercises on splits, pruning, forests and boosting."""

from dataclasses import replace

import numpy as np

from components.figures.curves import CURVE_GRID
from components.framework.wording import number, signed
from components.labs.trees import LAB
from components.labs.trees.boosting import boosted_fit
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, ordered_choice, place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, side_by_side
from components.questions.question import Question
from components.questions.sums import added
from core.assessment.ensembles import Boosted
from core.assessment.splitting import IMPURITIES, split_cost
from core.language import N_, tr
from core.populations.catalogue import named_curve


@exercise(N_("The RSS of a split"), "calculate")
def rss_of_a_split(draw: Draw) -> Question:
    x, few = np.sort(draw.sample(range(1, 20), 6)), draw.randint(2, 4)
    y = np.array([draw.randint(1, 6) + 5 * (at >= few) for at in range(6)], dtype=float)
    cut, sides = (x[few - 1] + x[few]) / 2, (y[:few], y[few:])
    require(not any(2 * side.mean() % 1 for side in sides))
    rss, parts = split_cost("rss", y, x <= cut), [IMPURITIES["rss"](side) for side in sides]
    return Question(
        paragraphs(
            tr(
                "A regression tree splits these rows at x ≤ {cut:g}. What is the **RSS** after the "
                "split? Give one decimal.",
                cut=cut,
            ),
            markdown_table(["x", "y"], zip(x, y.astype(int), strict=True)),
        ),
        typed_number(
            rss,
            1,
            (IMPURITIES["rss"](y), tr("That uses one mean for all rows. Each side has its own.")),
            (rss / 6, tr("That is the mean squared error. The RSS is a sum.")),
        ),
        [
            tr("Each side predicts the mean of its own values of y."),
            tr("Square each row’s distance from its side’s mean, and add up all six."),
        ],
        tr(
            "The left side has mean {left:g}, and the right side {right:g}. Their squared "
            "residuals add up to {parts} = {rss}.",
            left=sides[0].mean(),
            right=sides[1].mean(),
            parts=added(parts),
            rss=number(rss, 1),
        ),
        Look(LAB).link,
    )


@exercise(N_("The Gini index of a split"), "calculate")
def gini_of_a_split(draw: Draw) -> Question:
    sizes = draw.sample((10, 20, 40, 50), 2)
    oranges = [draw.randint(1, size - 1) for size in sizes]
    counts = [(size - orange, orange) for size, orange in zip(sizes, oranges, strict=True)]
    sides = [np.repeat([0.0, 1.0], pair) for pair in counts]
    y, (left, right) = np.concatenate(sides), map(IMPURITIES["gini"], sides)
    gini = split_cost("gini", y, np.arange(len(y)) < sizes[0])
    rows = [(tr("Left"), *counts[0]), (tr("Right"), *counts[1])]
    return Question(
        paragraphs(
            tr(
                "A split makes these two groups. What is its **Gini index**, with each side "
                "weighted by its share of the points? Give three decimals."
            ),
            markdown_table([tr("Side"), tr("Blue"), tr("Orange")], rows),
        ),
        typed_number(
            gini,
            3,
            ((left + right) / 2, tr("The sides differ in size, so the larger must count more.")),
            (gini / 2, tr("Add $p(1-p)$ over *both* classes, which gives $2p(1-p)$.")),
            (IMPURITIES["gini"](y), tr("That is the Gini index before the split.")),
        ),
        [
            tr("A side with a share $p$ of orange has a Gini index of $2p(1-p)$."),
            tr("Multiply each side’s index by its share of all the points, and add."),
        ],
        tr(
            "The left side has {left}, and the right side {right}. Weighted by their points, "
            "that is ({few} × {left} + {many} × {right}) / {total} = {gini}.",
            left=number(left, 4),
            right=number(right, 4),
            few=sizes[0],
            many=sizes[1],
            total=len(y),
            gini=number(gini),
        ),
        Look(LAB, criterion="gini").link,
    )


@exercise(N_("Place the greedy split"), "do")
def place_the_split(draw: Draw) -> Question:
    along = draw.turn(1, 2)
    look = Look(LAB, seed=draw.sample_seed(), n=30, shape="slope", input=along)
    costs = look.path(f"cost-{along}")
    slides = look.slides("partition", hide=["truth"], readouts=["split-cost"])
    right, wrong = tr("Its RSS is about the lowest."), tr("Another cut has a clearly lower RSS.")
    key = place(
        costs,
        0.02 * costs.at_best.value,
        tr("Where to split"),
        lambda _, ok: right if ok else wrong,
    )
    return Question(
        tr("Move the split to where a regression tree would put it on this input."),
        key,
        [
            tr("A tree wants the points on each side to be as alike in y as they can be."),
            tr("Watch the RSS, and try the whole range: it can dip more than once."),
        ],
        tr(
            "The RSS is lowest at {cut}, where it is {least}, against {whole} with no split.",
            cut=key.answer,
            least=costs.at_best,
            whole=look.picture.quantities["unsplit"],
        ),
        f"{look.link}&greedy=1",
        slides,
    )


@exercise(N_("Prune by cost and complexity"), "calculate")
def prune_by_alpha(draw: Draw) -> Question:
    gains = sorted(draw.sample(range(4, 120, 2), 5), reverse=True)
    rss = draw.randrange(60, 200, 10) + sum(gains) - np.cumsum([0, *gains])
    kept = draw.turn(2, 3, 4, 5)
    require(gains[kept - 2] - gains[kept - 1] >= 6)
    alpha = draw.randrange(gains[kept - 1] + 1, gains[kept - 2], 2)
    costs = rss + alpha * np.arange(1, 7)
    return Question(
        paragraphs(
            tr(
                "These are the best subtrees of each size. With α = {alpha}, how many **leaves** "
                "does cost-complexity pruning keep?",
                alpha=alpha,
            ),
            markdown_table([tr("Leaves"), tr("RSS")], enumerate(rss, 1)),
        ),
        typed_number(
            int(costs.argmin()) + 1,
            0,
            (6, tr("The largest tree always has the lowest RSS. Add the price of its leaves.")),
            (kept - 1, tr("The next split still lowers the RSS by more than α.")),
            (kept + 1, tr("That tree’s last split lowers the RSS by less than α.")),
        ),
        [tr("A subtree costs its RSS plus α for each leaf."), tr("Take the lowest cost.")],
        tr(
            "RSS + {alpha} × leaves gives {costs}. The lowest is that of {kept} leaves.",
            alpha=alpha,
            costs=", ".join(map(str, costs)),
            kept=kept,
        ),
        Look(LAB, view="prune", alpha=alpha).link,
    )


@exercise(N_("Change the price of a leaf"), "predict")
def change_alpha(draw: Draw) -> Question:
    way, levels = draw.turn(1, -1), [draw.choice((0.3, 0.5, 1)), draw.choice((20, 30, 50))]
    sample = {"view": "prune", "seed": draw.sample_seed(), "n": 60}
    start, end = levels[::way]
    before, after = (Look(LAB, alpha=alpha, **sample) for alpha in (start, end))
    fewer = tr("A higher α charges more for each leaf, so fewer are kept.")
    closer = tr("More leaves always fit the training points more closely.")
    return foresee(
        draw,
        tr(
            "This tree was pruned with α = {start:g}. What happens if the full tree is pruned with "
            "α = {end:g} instead?",
            start=start,
            end=end,
        ),
        [
            Change(tr("The number of leaves"), -way, before["size"], after["size"], fewer, 0),
            Change(tr("Training MSE"), way, before["train-error"], after["train-error"], closer),
        ],
        [
            tr("Pruning minimises the RSS plus α for each leaf."),
            tr("Which fits the training points better, a large tree or a small one?"),
        ],
        after.link,
        before.shows("partition", hide=["truth"], readouts=["size", "train-error"]),
        after.shows("partition", readouts=["size", "train-error"]),
    )


@exercise(N_("The variance of a forest"), "calculate")
def forest_variance(draw: Draw) -> Question:
    trees, variance = draw.choice((4, 5, 10, 20)), draw.choice((4, 6, 8, 10, 12))
    rho = draw.choice((0.1, 0.2, 0.3, 0.4, 0.5, 0.6))
    shared, own = rho * variance, (1 - rho) * variance / trees
    return Question(
        tr(
            "A forest averages {trees} trees. At one point, each tree’s prediction has a "
            "variance of {variance}, and any two have a correlation of {rho}. What is the "
            "**variance** of the forest’s prediction? Give two decimals.",
            trees=trees,
            variance=variance,
            rho=rho,
        ),
        typed_number(
            shared + own,
            2,
            (variance / trees, tr("That would hold for independent trees. These are correlated.")),
            (shared, tr("That is the limit with endlessly many trees.")),
        ),
        [
            tr("A share ρ of each tree’s variance is common to all, and averaging leaves it."),
            tr("With $B$ trees, the variance is $\\rho \\sigma^2 + (1 - \\rho) \\sigma^2 / B$."),
        ],
        tr(
            "The common part is {shared:g}, and the rest averages down to {own:g}. Together they "
            "make {total}. A random forest tries few inputs at a split to lower the common part.",
            shared=shared,
            own=own,
            total=number(shared + own, 2),
        ),
        Look(LAB, view="forest").link,
    )


@exercise(N_("One round of boosting"), "calculate")
def boosting_round(draw: Draw) -> Question:
    fits = np.array([draw.randint(4, 9) for _ in range(3)])
    residuals = np.array([draw.randint(-3, 6) for _ in range(3)])
    y, rate, leaf = fits + residuals, draw.choice((0.1, 0.2, 0.5)), residuals.mean()
    require(leaf and not leaf % 1)
    return Question(
        paragraphs(
            tr(
                "Boosting has a learning rate of {rate}. Its next tree puts these three rows, and "
                "no others, in one leaf. What is the **prediction for row A** after this round? "
                "Give two decimals.",
                rate=rate,
            ),
            markdown_table(
                [tr("Row"), "y", tr("Prediction so far")], zip("ABC", y, fits, strict=True)
            ),
        ),
        typed_number(
            fits[0] + rate * leaf,
            2,
            (
                fits[0] + leaf,
                tr("Only a part of the tree is added: multiply by the learning rate."),
            ),
            (fits[0] + rate * y.mean(), tr("The tree is fitted to the residuals, and not to y.")),
            (fits[0] + rate * residuals[0], tr("A leaf predicts the mean of all its residuals.")),
        ),
        [
            tr("The tree is fitted to the residuals: y less the prediction so far."),
            tr("Add the learning rate times the leaf’s mean residual to A’s prediction."),
        ],
        tr(
            "The residuals are {residuals}, with a mean of {leaf}. Row A gets {step} = {new}.",
            residuals=", ".join(map(signed, residuals)),
            leaf=signed(leaf),
            step=f"{fits[0]} {'+' if leaf > 0 else '−'} {rate} × {abs(leaf):g}",
            new=number(fits[0] + rate * leaf, 2),
        ),
        Look(LAB, view="boost", rate=rate).link,
    )


@exercise(N_("Which learns faster?"), "read")
def larger_learning_rate(draw: Draw) -> Question:
    fast, seed, rounds = draw.turn(0, 1), draw.sample_seed(), draw.choice((8, 10, 12))
    rates, names = [draw.choice((0.7, 1)), draw.choice((0.02, 0.05))], [tr("Fit A"), tr("Fit B")]
    population = named_curve("curved", 1.5)
    train = population.sample(50, seed)
    alts = (
        tr("A jagged staircase that follows the points."),
        tr("A staircase that stays near the mean."),
    )
    whys = (
        tr("Its large steps have already reached the points."),
        tr("It has hardly left the mean, where boosting starts."),
    )
    figures, options = [], []
    for name, at in zip(names, (fast, 1 - fast), strict=True):
        curve = Boosted(train, rounds, rates[at], 2).stages(CURVE_GRID)[-1]
        figures.append(replace(boosted_fit(name, population, train, curve), alt=alts[at]))
        options.append(Option(name, whys[at]))
    return Question(
        tr(
            "Both fits have had {rounds} rounds of boosting. Which has the larger **learning "
            "rate**?",
            rounds=rounds,
        ),
        ordered_choice(options, fast),
        [
            tr("Boosting starts from a flat line."),
            tr("The learning rate is the part of each new tree that is added to the fit."),
        ],
        tr(
            "{fast} has a rate of {high:g}. {slow} has {low:g}, so it needs many more than "
            "{rounds} rounds, and is slower to overfit.",
            fast=names[fast],
            slow=names[1 - fast],
            high=rates[0],
            low=rates[1],
            rounds=rounds,
        ),
        Look(LAB, view="boost", rounds=rounds, rate=rates[0], n=50, seed=seed).link,
        side_by_side(*figures),
    )
