import math

import numpy as np
from exercises import columns_of, numbers_in, readings, solves, table_in, trace_named
from scipy.stats import CensoredData, ecdf, hypergeom


@solves("survival/risk-set")
def _(question):
    month = numbers_in(question.prompt)[-1]
    return sum(time > month for time in columns_of(question.picture.cards[0])["month"])


@solves("survival/product-limit")
def _(question):
    weeks, ends = zip(*table_in(question.prompt), strict=True)
    data = CensoredData.right_censored(weeks, [end == "Censored" for end in ends])
    return float(ecdf(data).sf.evaluate(numbers_in(question.prompt)[0]))


@solves("survival/median-survival")
def _(question):
    name = "Untreated" if "untreated" in question.prompt else "Treated"
    curve = trace_named(question.picture.cards[0], name)
    month = curve["x"][np.argmax(curve["y"] <= 0.5)]
    return lambda option: abs(numbers_in(option)[0] - month) < 3


@solves("survival/censoring-bias")
def _(question):
    words = {"very ill": "high", "feel well": "low", "deletes": "low", "": "right"}
    word = next(word for sign, word in words.items() if sign in question.prompt)
    return lambda option: word in option


@solves("survival/expected-deaths")
def _(question):
    rows = np.array(table_in(question.prompt), dtype=int)
    return sum(hypergeom.mean(a + b, a, of_a + of_b) for _, a, b, of_a, of_b in rows)


@solves("survival/hazard-ratio")
def _(question):
    slope, years = numbers_in(question.prompt)
    return math.exp(slope) ** years


@solves("survival/best-ratio")
def _(question):
    return -np.array(readings(question.picture, "likelihood")), 0.15
