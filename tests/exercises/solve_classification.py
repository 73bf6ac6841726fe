from itertools import product

import numpy as np
from exercises import columns_of, numbers_in, solves, table_in
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.neighbors import KNeighborsClassifier

from components.framework.link import Link
from components.labs.catalogue import LABS
from core.populations.catalogue import named_mixture


@solves("classification/knn-vote")
def _(question):
    k, *probe = numbers_in(question.prompt)[:3]
    rows = table_in(question.prompt)
    model = KNeighborsClassifier(int(k)).fit([r[1:3] for r in rows], [r[3] for r in rows])
    return model.predict_proba([probe])[0, 1]


@solves("classification/wilder-boundary")
def _(question):
    def boundary_length(card):
        (edge,) = (trace for trace in card.traces if trace["name"] == "Boundary")
        return np.nansum(np.hypot(np.diff(edge["x"]), np.diff(edge["y"])))

    return max(question.picture.cards, key=boundary_length).title.__eq__


@solves("classification/training-curve")
def _(question):
    curves = columns_of(question.picture.cards[0])
    return lambda option: curves[f"Error rate: {option}"][-1] == 0


@solves("classification/down-to-one-neighbour")
def _(question):
    seen = columns_of(question.picture.cards[0])
    x, y = np.column_stack([seen["x₁"], seen["x₂"]]), np.equal(seen["class"], "orange")
    population = int(Link.read(question.link, LABS).texts["population"])
    fresh = named_mixture("mixture", noise=0.45, population=population).sample(3000, seed=1)
    fits = [KNeighborsClassifier(int(k)).fit(x, y) for k in numbers_in(question.prompt)]
    train, test = (
        "rises" if fits[1].score(*data) < fits[0].score(*data) else "falls"
        for data in ((x, y), (fresh.x, fresh.y == 1))
    )
    return f"Training error {train}, and test error {test}.".__eq__


@solves("classification/bayes-error")
def _(question):
    """The least error of all eight classifiers."""
    _, shares, orange = np.transpose(table_in(question.prompt))
    return min(shares @ abs(orange - calls) for calls in product((0, 1), repeat=3))


@solves("classification/logistic-probability")
def _(question):
    return expit(np.dot(table_in(question.prompt)[0], [1, *numbers_in(question.prompt)[:2]]))


@solves("classification/logistic-odds")
def _(question):
    slope, chance = numbers_in(question.prompt)
    return np.exp(logit(chance) + slope)


@solves("classification/lda-boundary")
def _(question):
    _, priors, means, spreads = zip(*table_in(question.prompt), strict=True)
    return brentq(lambda x: np.diff(np.log(priors) + norm.logpdf(x, means, spreads))[0], -50, 50)


@solves("classification/tree-prediction")
def _(question):
    point = dict(zip(("x₁", "x₂"), numbers_in(question.prompt), strict=False))
    steps, said = table_in(question.prompt), "go to 1"
    while said.startswith("go to"):
        _, test, yes, no = steps[int(numbers_in(said)[0]) - 1]
        said = yes if point[test[:2]] <= numbers_in(test)[0] else no
    return said.__eq__
