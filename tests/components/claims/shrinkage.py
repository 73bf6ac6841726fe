"""What the tour of chapter 6 says of its pictures. `v` is a View of test_lessons.py."""

import numpy as np

from core.models.penalised import Lasso
from ucurve import SparseLinear


def mean_error(v):
    """That of a fit with no slopes."""
    return v("view=paths&model=lasso&penalty=3")["test-error"]


def never_the_true_inputs(v):
    slopes = Lasso(np.geomspace(3, 0.003, 300)).slopes(SparseLinear(40, 5, noise=1.5).sample(50, 1))
    assert ((slopes[0] == 0).all(), v("penalty=0.003")["kept"]) == (True, (slopes[-1] != 0).sum())
    return (slopes[(slopes[:, :5] != 0).all(axis=1), 5:] != 0).any(axis=1).all()


CLAIMS = {
    "over twice that of guessing": lambda v: v["test-error"] > 2 * mean_error(v),
    "all 40 stay in the fit": lambda v: v["kept"] == 40,
    "under half that of least": lambda v: v["total"] < v.y("Sum", "decomposition")[-1] / 2,
    "before the weakest useful one": never_the_true_inputs,
    "still sets some slopes to exactly 0": lambda v: v["missed"] == 40 - v["kept"] > 0,
    "never gets down to the dotted line": lambda v: v.y().min() > v.y("Ridge, at best")[0],
    "well below the error of the mean": lambda v: v["test-error"] < 0.8 * mean_error(v),
    "most of them are useless": lambda v: (
        v.best("Estimate", "estimate-curve") == 0.3
        and v("view=paths")["false-picks"] > v("view=paths")["kept"] / 2
        and v["test-error"] < 1.1 * v.y("True test", "estimate-curve").min()
    ),
    "flattens the peak": lambda v: (
        v("penalty=0.01")["test-error"] < 1 and v("penalty=0")["test-error"] > 1000
    ),
}
