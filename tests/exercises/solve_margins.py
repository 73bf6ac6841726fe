import re

import numpy as np
from exercises import changes, numbers_in, pictures_of, solves, table_in, trace_named
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC


def points_in(card):
    blue, orange = (
        np.c_[it["x"], it["y"]] for it in (trace_named(card, c) for c in ("blue", "orange"))
    )
    return np.vstack([blue, orange]), np.repeat([-1, 1], [len(blue), len(orange)])


@solves("margins/margin-of-a-line")
def _(question):
    """The least distance to any of very many points along the line."""
    start, first, second = map(
        int, re.search(r"\$(\S+) (\S+) x_1 (\S+) x_2", question.prompt).groups()
    )
    along = np.linspace(-15, 15, 30_001)
    up = -(start + first * along) / second
    return min(np.hypot(along - a, up - b).min() for a, b, _ in table_in(question.prompt))


@solves("margins/which-point-matters")
def _(question):
    (card,) = question.picture.cards
    x, y = points_in(card)
    support = SVC(kernel="linear", C=1e6).fit(x, y).support_vectors_
    letters = [it for it in card.traces if it["mode"] == "text" and it["x"][0] in support[:, 0]]
    return lambda option: option[-1] in [it["text"][0].strip() for it in letters]


@solves("margins/widen-the-margin")
def _(question):
    costs = []
    for picture in pictures_of(question.picture):
        (x, y), line = points_in(picture.cards[0]), trace_named(picture.cards[0], "Line")
        slope, height = np.polyfit(line["x"], line["y"], 1)
        costs.append(-min(y * (x[:, 1] - height - slope * x[:, 0])) * np.cos(np.arctan(slope)))
    return costs, 0.04


@solves("margins/budget-or-cost")
def _(question):
    start, end = numbers_in(question.prompt)
    looser = end - start if "budget" in question.prompt else start - end
    return changes(looser, looser)


@solves("margins/hinge-loss")
def _(question):
    y, scores = np.transpose(table_in(question.prompt))
    return len(y) * hinge_loss(y, scores)


@solves("margins/kernel-score")
def _(question):
    (gamma, *point), rows = numbers_in(question.prompt)[:3], np.array(table_in(question.prompt))
    return rbf_kernel([point], rows[:, :2], gamma=gamma)[0] @ rows[:, 2]
