import statistics

from exercises import numbers_in, solves, table_in
from scipy.stats import binom


@solves("bootstrap/left-out-share")
def _(question):
    (n,) = numbers_in(question.prompt)
    return (binom.cdf if "left out" in question.prompt else binom.sf)(0, n, 1 / n)


@solves("bootstrap/bootstrap-error")
def _(question):
    return statistics.stdev(slope for _, slope in table_in(question.prompt))


@solves("bootstrap/more-resamples")
def _(question):
    start, end = numbers_in(question.prompt)
    power = 1 if "noise" in question.prompt else -0.5 if " rows" in question.prompt else 0
    word = {0.5: "half", 1: "same", 2: "double"}[(end / start) ** power]
    return lambda option: word in option
