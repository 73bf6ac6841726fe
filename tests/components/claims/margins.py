"""What the tour of chapter 9 says of its pictures. `v` is a View of test_lessons.py."""

import numpy as np

from components.labs.margins.hard import APART

BAYES = APART.population.irreducible_error


def line_of(v):
    return v.y("Widest", "boundary")


def squeezes(v):
    margins = v("x1=1.5").picture.paths["margin"].values
    return np.isnan(margins[0]) and np.nanmin(margins) < margins[-1] / 5


def widens(v):
    low, high = v("cost=0.01"), v("cost=100")
    return all(low[key] > high[key] for key in ("margin", "support", "budget"))


CLAIMS = {
    "runs along the gap": lambda v: (
        0 < 2 * v("left=-0.8&right=-0.1")["your-margin"] < v["widest-margin"]
    ),
    "Bayes boundary does far better": lambda v: v["widest-error"] > 2 * BAYES,
    "Outside the margin, a point has no say": lambda v: np.allclose(
        line_of(v("x2=2.5")), line_of(v("x2=3"))
    ),
    "squeeze the margin to under a fifth": squeezes,
    "One point turns the line": lambda v: not np.allclose(line_of(v), line_of(v("x2=3")), atol=0.5),
    "more points become support vectors": widens,
    "A large budget gives a wide margin": widens,
    "every point is a support vector": lambda v: v["support"] == 20,
    "A middling cost wins": lambda v: v.is_u(),
    "A circle, which makes no mistake": lambda v: v("lift=1")["train-error"] == 0,
    "Degree 2 cuts the line’s test error": lambda v: v.y()[1] < v.y()[0] / 2,
    "Widening the kernel more than halves": lambda v: v.is_u() and v.y().min() < v.y()[-1] / 2,
    "So their test errors are close": lambda v: abs(v["test-error"] - v["logistic-error"]) < 0.01,
}
