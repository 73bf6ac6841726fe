"""What the tour of chapter 10 says of networks and of double descent."""

import numpy as np


def at(v, level, key="test-error"):
    path = v.picture.paths[key]
    return path.values[list(path.along.levels).index(level)]


def turns_early(v):
    best = v.best()
    return best < 200 and at(v, 2000, "train-error") < at(v, best, "train-error") - 0.1


def first_valley_is_lower(v):
    median = v.picture.paths["median-error"]
    return median.along.levels[median.best] < 20


CLAIMS = {
    "It starts out guessing": lambda v: at(v, 1) > 0.45 and at(v, 50) < v["bayes-error"] + 0.02,
    "One neuron errs on over a quarter": lambda v: v.y().min() > 0.25,
    "Four neurons already come": lambda v: v("width=4")["test-error"] < v["bayes-error"] + 0.03,
    "Three layers cut it to under a third": lambda v: (
        v("depth=3")["test-error"] < v("depth=1")["test-error"] / 3 and at(v("depth=1"), 500) < 0.05
    ),
    "nearly every training point right": lambda v: v["train-error"] <= 0.02,
    "$337$ weights": lambda v: (
        np.dot([2 + 1, 16 + 1, 16 + 1], [16, 16, 1]) == 337
        and [v.scene.ask.text(key) for key in ("width", "depth")] == ["16", "2"]
    ),
    "the late epochs raise its test error": lambda v: at(v, 2000) > at(v, 50) + 0.03,
    "turns up before 200 epochs": turns_early,
    "thousands of times that at 6": lambda v: at(v, 20) > 2000 * at(v, 6),
    "as the coefficients shrink": lambda v: all(
        at(v, 300, key) < at(v, 20, key) / 1000 for key in ("test-error", "size")
    ),
    "the first valley is the lower one": first_valley_is_lower,
}
