"""A plain Estimator against scikit-learn's own call, and coefficients on a long table."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.report import Result, cpu_seconds, in_own_process, ratio
from core.reporting import silence
from ucurve import Estimator, LeastSquares, Logistic, Sample, coefficient_intervals, cross_validate

# Each with its number of classes, or none for a numeric outcome.
PLAIN = (
    (DecisionTreeClassifier(max_depth=5, random_state=0), 2),
    (KNeighborsClassifier(15), 3),
    (LogisticRegression(), 2),
    (make_pipeline(StandardScaler(), SVC()), 3),
    (RandomForestClassifier(10, random_state=0), 2),
    (Ridge(), 0),
)


def table(n: int, inputs: int, classes: int) -> tuple[pd.DataFrame, pd.Series]:
    random = np.random.default_rng(0)
    x = pd.DataFrame(random.normal(size=(n, inputs))).add_prefix("x")
    y = (x.x0 - x.x1 + random.normal(size=n)).rename("y")
    return x, pd.qcut(y, classes, list("abc"[:classes])).astype(str) if classes else y


@silence()
def against_cross_val_score(estimator: Any, classes: int, n: int) -> Result:
    x, y = table(n, 5, classes)
    scoring = "accuracy" if classes else "neg_mean_squared_error"
    ours = partial(cross_validate, estimator, Sample(x, y), KFold(10))
    theirs = partial(cross_val_score, estimator, x, y, cv=KFold(10), scoring=scoring)
    np.testing.assert_allclose(ours().per_fold[:, 0], bool(classes) - theirs(), atol=1e-12)
    value, detail = ratio(partial(cpu_seconds, ours, 1), partial(cpu_seconds, theirs, 1), 3)
    what = f"{Estimator(estimator).name}, n = {n:,}, against cross_val_score"
    return Result(what, value, "×", at_most=1.1, detail=detail)


def coefficient_seconds(classes: int) -> float:
    x, y = table(100_000, 20, classes)
    start = time.process_time()
    sample = Sample.from_frame(x.assign(y=y), "y")
    coefficient_intervals(Logistic() if classes else LeastSquares(), sample)
    assert len(sample) == len(x)
    return time.process_time() - start


def measure() -> Iterator[Result]:
    yield from (against_cross_val_score(*case, n) for case in PLAIN for n in (200, 2000))
    for name, classes in (("Least squares", 0), ("Logistic", 2)):
        seconds, megabytes = in_own_process(coefficient_seconds, classes)
        what = f"{name}: coefficients on 100,000 rows of 20 inputs"
        yield Result(what, seconds, "s", at_most=3)
        yield Result(what, megabytes, "MB", at_most=500)
