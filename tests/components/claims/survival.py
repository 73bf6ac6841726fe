"""What the tour of chapter 11 and the gallery say of their pictures."""

import numpy as np
from exercises import columns_of
from scenes import card


def column(v, id, name):
    return np.array(columns_of(card(v.picture, id))[name])


def steps_grow(v):
    drops = -np.diff([1, *column(v("deaths=10"), "product", "Survival")])
    return (np.diff(drops) > -1e-12).all() and drops[-1] > 1.1 * drops[0]


def shortcuts_are_low(v):
    return max(v["dropped"], v["as-deaths"]) < 0.4 and abs(v["estimate"] - 0.5) < 0.07


def holds_the_truth(v):
    found = v.picture.quantities
    return found["low"].value < v["true-ratio"] == 0.5 < found["high"].value


CLAIMS = {
    "some patients die and some are censored": lambda v: {*column(v, "patients", "died")} == {0, 1},
    "later steps are taller": steps_grow,
    "Both shortcuts fall below": shortcuts_are_low,
    "shortcuts that shorten lives": shortcuts_are_low,
    "Below the estimate. Nothing": lambda v: v["estimate"] > 0.57,
    "survival looks too good": lambda v: v["estimate"] > 0.57,
    "The treated have fewer deaths than expected": lambda v: (
        column(v, "observed", "Observed")[1] < column(v, "observed", "Expected if alike")[1]
    ),
    "the gap is too large for chance": lambda v: v["log-rank"] > 3.84,
    "as the test’s level allows": lambda v: abs(v["power"] - 0.05) < 0.02,
    "Cox’s interval holds it": holds_the_truth,
    "true of neither period": lambda v: v["power"] < 0.2 and 0.6 < v["cox-ratio"] < 1.6,
    "hide a real difference": lambda v: v["power"] < 0.2 and v["log-rank"] < 3.84,
}
