from itertools import combinations

import numpy as np
from exercises import changes, columns_of, numbers_in, pictures_of, solves, table_in

from components.framework.link import Link
from components.labs.catalogue import LABS
from core.populations.mixed import few_useful


@solves("subsets/count-models")
def _(question):
    p = int(numbers_in(question.prompt)[0])
    if "forward" in question.prompt:
        return 1 + sum(len(range(taken, p)) for taken in range(p))
    return sum(1 for size in range(p + 1) for _ in combinations(range(p), size))


@solves("subsets/follow-a-search")
def _(question):
    rss = dict(table_in(question.prompt))
    pairs = [name for name in rss if len(name) == len("A and B")]
    if "forward" in question.prompt:
        pairs = [pair for pair in pairs if min("ABC", key=rss.get) in pair]
    return min(pairs, key=rss.get).__eq__


@solves("subsets/work-out-cp")
def _(question):
    size, n, rss, variance = numbers_in(question.prompt)
    return rss / n + 2 * variance * size / n


@solves("subsets/adjust-r-squared")
def _(question):
    size, n, rss, tss = numbers_in(question.prompt)
    r2 = 1 - rss / tss
    return r2 - (1 - r2) * size / (n - size - 1)


@solves("subsets/read-the-criteria")
def _(question):
    sizes, _, cp, bic, adjusted = np.transpose(table_in(question.prompt))
    costs = {"Cp": cp, "BIC": bic, "Adjusted R²": -adjusted}
    return sizes[costs[question.prompt.split("**")[1]].argmin()]


@solves("subsets/choose-a-size")
def _(question):
    cv = columns_of(pictures_of(question.picture)[0].cards[0])["MSE: CV"]
    return cv, 0.03 * min(cv)


@solves("subsets/add-or-drop")
def _(question):
    shown, population = columns_of(question.picture.cards[0]), few_useful(15, 4, 1.0, False)
    train = population.sample(30, int(Link.read(question.link, LABS).texts["seed"]))
    fresh, errors = population.sample(2000, 1), []
    for size in numbers_in(question.prompt)[1:]:
        kept = np.isfinite([slopes[int(size)] for slopes in list(shown.values())[1:]])
        x, new = (np.column_stack([np.ones(len(it)), it.x[:, kept]]) for it in (train, fresh))
        slopes = np.linalg.lstsq(x, train.y, rcond=None)[0]
        errors.append([np.mean((a @ slopes - b.y) ** 2) for a, b in ((x, train), (new, fresh))])
    return changes(*np.diff(errors, axis=0)[0])
