import statistics

import numpy as np
from exercises import columns_of, numbers_in, pictures_of, solves, table_in
from scipy.stats import binom
from sklearn.model_selection import ParameterGrid


@solves("tuning/grid-fits")
def _(question):
    *sizes, folds = map(int, numbers_in(question.prompt))
    return len(ParameterGrid({str(at): range(size) for at, size in enumerate(sizes)})) * folds + 1


@solves("tuning/random-search-chance")
def _(question):
    share, count = numbers_in(question.prompt)
    return binom.sf(0, count, share / 100)


@solves("tuning/tune-the-penalty")
def _(question):
    _, errors = columns_of(pictures_of(question.picture)[0].cards[0]).values()
    return errors, 0.03


@solves("tuning/nested-estimate")
def _(question):
    rows = table_in(question.prompt)
    return statistics.fmean(on_a if a < b else on_b for _, a, b, on_a, on_b in rows)


@solves("tuning/more-candidates")
def _(question):
    chance = np.random.default_rng(0)
    counts = map(int, numbers_in(question.prompt))
    old, new = (chance.binomial(40, 0.35, (200, it)).min(axis=1).mean() for it in counts)
    way = "rises" if new > old else "falls"
    return f"The winner’s estimated error {way}. Its true error stays about level.".__eq__
