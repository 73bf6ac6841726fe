import numpy as np
from exercises import changes, numbers_in, solves, table_in
from scenes import words
from scipy.stats import binom, false_discovery_control


@solves("multiple-testing/family-wise-rate")
def _(question):
    return binom.sf(0, *numbers_in(question.prompt))


@solves("multiple-testing/holm-count")
def _(question):
    left = sorted(p for _, p in table_in(question.prompt))
    while left[0] <= 0.05 / len(left):
        left.pop(0)
    return 6 - len(left)


@solves("multiple-testing/step-up-count")
def _(question):
    return sum(false_discovery_control([p for _, p in table_in(question.prompt)]) <= 0.05)


@solves("multiple-testing/read-decisions")
def _(question):
    cells = numbers_in(words(question.picture.cards[0].body))
    nulls, real = cells[0::3], cells[1::3]
    if "power" in question.prompt:
        return real[0] / sum(real)
    return nulls[0] / (sum(nulls) if "Type I" in question.prompt else nulls[0] + real[0])


@solves("multiple-testing/change-correction")
def _(question):
    return changes(-1, -1) if "to Holm" in question.prompt else changes(1, 1)


@solves("multiple-testing/suitable-correction")
def _(question):
    needs = {"Even one": "Holm", "of the leads": "Benjamini-Hochberg", "only one": "No correction"}
    return lambda option: any(it in question.prompt and needs[it] == option for it in needs)


@solves("multiple-testing/shuffled-p")
def _(question):
    observed = numbers_in(question.prompt)[0]
    every = [observed, *(t for _, t in table_in(question.prompt))]
    return np.mean(np.abs(every) >= abs(observed))


@solves("multiple-testing/most-tests")
def _(question):
    alpha, least = numbers_in(question.prompt)
    counts = [numbers_in(option)[0] for option in question.key.options]
    return [-m if binom.pmf(0, m, alpha) >= least else 0 for m in counts], 0
