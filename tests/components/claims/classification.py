"""What the tour of chapter 4 and the gallery say of class densities."""

import numpy as np
from scenes import saved_rows


def ellipses(v):
    rows = [row for row in saved_rows(v.picture, "densities") if row[0] == "Fitted"]
    return [np.array([r[2:] for r in rows if r[1] == c], float)[:-1] for c in ("blue", "orange")]


def tilts(v):
    return np.array([np.corrcoef(it.T)[0, 1] for it in ellipses(v)])


def stays_biased(v):
    return all(1.8 < it["test-error"] / v["bayes-error"] < 2.3 for it in (v, v("n=2000")))


CLAIMS = {
    "stays near twice the Bayes rate": stays_biased,
    "ellipses tilt opposite ways": lambda v: tilts(v).prod() < -0.4,
    "cannot tilt": lambda v: np.abs(tilts(v)).max() < 1e-3,
    "two ellipses are nearly the same": lambda v: all(
        np.abs(np.subtract(*(end(it, axis=0) for it in ellipses(v)))).max() < 0.4
        for end in (np.min, np.max)
    ),
}
