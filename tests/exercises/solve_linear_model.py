import numpy as np
from exercises import columns_of, numbers_in, pictures_of, solves, table_in
from scipy import stats


@solves("linear-model/t-statistic")
def _(question):
    asked = question.prompt.splitlines()[0]
    ((_, estimate, error),) = (row for row in table_in(question.prompt) if row[0] in asked)
    return estimate / error


@solves("linear-model/f-statistic")
def _(question):
    p, n, tss, rss = numbers_in(question.prompt)
    r2 = 1 - rss / tss
    return r2 / (1 - r2) * (n - p - 1) / p


@solves("linear-model/false-finding")
def _(question):
    tests, level = numbers_in(question.prompt)
    return stats.binom.sf(0, int(tests), level / 100)


@solves("linear-model/predict-with-interaction")
def _(question):
    x = numbers_in(question.prompt)[2]
    values = {"Intercept": 1, "x": x, "B": 1, "x × B": x}
    return sum(values[term] * estimate for term, estimate in table_in(question.prompt))


@solves("linear-model/name-the-flaw")
def _(question):
    fitted = np.array(columns_of(question.picture.cards[0])["Fitted value"])
    residuals = np.array(columns_of(question.picture.cards[1])["Residual"])
    if np.corrcoef((fitted - fitted.mean()) ** 2, residuals)[0, 1] > 0.5:
        return "A curve".__eq__
    if np.corrcoef(residuals[1:], residuals[:-1])[0, 1] > 0.55:
        return "Correlated errors".__eq__
    funnel = stats.spearmanr(fitted, np.abs(residuals)).statistic > 0.35
    return ("Unequal variance" if funnel else "Nothing").__eq__


@solves("linear-model/which-interval")
def _(question):
    return ("The wide band" if "one new case" in question.prompt else "The narrow band").__eq__


@solves("linear-model/leave-an-input-out")
def _(question):
    slope, r = numbers_in(question.prompt)
    seen = columns_of(question.reveal.cards[0])
    assert abs(np.corrcoef(seen["tutoring"], seen["earlier grade"])[0, 1] - r) < 1e-9
    change = round(stats.linregress(seen["tutoring"], seen["score"]).slope - slope, 2)
    return {-1: "It falls.", 0: "It stays.", 1: "It rises."}[np.sign(change)].__eq__


@solves("linear-model/harmless-leverage")
def _(question):
    def pull(picture):
        x, y, _ = columns_of(picture.cards[0]).values()
        return abs(np.polyfit(x, y, 1)[0] - np.polyfit(x[:-1], y[:-1], 1)[0])

    return [pull(picture) for picture in pictures_of(question.picture)], 0.05
