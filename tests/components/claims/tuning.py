"""What the tour of chapter 5 says of tuning. `v` is a View of test_lessons.py."""

import numpy as np


def best_penalty(v):
    path = v.picture.paths["estimate"]
    return path.along.levels[path.best]


def only_the_score_falls(v):
    paths = v.picture.paths
    level = all(np.ptp(paths[key].values) < 0.025 for key in ("test-error", "nested", "final"))
    return level and paths["score"].values[-1] < paths["test-error"].values[-1] - 0.1


CLAIMS = {
    "Wide bumps want a smaller": lambda v: (
        best_penalty(v("gamma=2")) < best_penalty(v("gamma=50")) / 5
    ),
    "so do the nested estimate": only_the_score_falls,
    "score flatters it": only_the_score_falls,
}
