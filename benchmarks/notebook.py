"""An Estimator against scikit-learn, the import against the first release, and explore."""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from sklearn.model_selection import PredefinedSplit, validation_curve
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.report import Result, cpu_seconds
from components.framework.files import ROOT
from core.checks import Floats
from core.reporting import silence
from ucurve import Estimator, Sample, cross_validate, explore, named_mixture

FIRST_RELEASE = "6084721"
TIMED_IMPORT = "from time import process_time as t; s = t(); import ucurve; print(t() - s)"
MODELS = (
    Estimator(DecisionTreeClassifier(random_state=0), "max_depth", range(1, 9)),
    Estimator(KNeighborsClassifier(), "n_neighbors", [75, 31, 15, 5, 1]),
    Estimator(make_pipeline(StandardScaler(), SVC()), "svc__gamma", [0.1, 1, 10]),
)


def ratio(ours: Callable[[], float], theirs: Callable[[], float], turns: int) -> tuple[float, str]:
    """They take turns, so that a busy moment slows both."""
    pairs = [(ours(), theirs()) for _ in range(turns)]
    own, other = np.median(pairs, axis=0) * 1000
    return statistics.median(a / b for a, b in pairs), f"{own:,.0f} ms against {other:,.0f} ms"


def their_folds(model: Estimator, sample: Sample, split: PredefinedSplit) -> Floats:
    knob = {"param_name": model.parameter, "param_range": model.levels}
    _, scores = validation_curve(model.estimator, sample.x, sample.y, cv=split, **knob)
    return np.asarray(1 - scores.mean(axis=1))


@silence()
def against_validation_curve(model: Estimator, n: int) -> Result:
    sample = named_mixture().sample(n, 1)
    ours = partial(cross_validate, model, sample, 10)
    estimate = ours()
    theirs = partial(their_folds, model, sample, PredefinedSplit(estimate.fold_ids))
    np.testing.assert_allclose(estimate.mean, theirs(), atol=1e-12)
    value, detail = ratio(partial(cpu_seconds, ours, 1), partial(cpu_seconds, theirs, 1), 3)
    what = f"{model.name}, n = {n:,}, against validation_curve"
    return Result(what, value, "×", at_most=1.1, detail=detail)


def import_seconds(checkout: Path | str) -> float:
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", TIMED_IMPORT]
    return float(subprocess.check_output(command, cwd=checkout, env=settings))


def against_first_release() -> Result:
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
    with TemporaryDirectory() as first, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(first, filter="data")
        value, detail = ratio(partial(import_seconds, ROOT), partial(import_seconds, first), 9)
    return Result("import ucurve, against the first release", value, "×", at_most=1, detail=detail)


def exploring() -> Iterator[Result]:
    before, start = set(psutil.Process().children()), time.perf_counter()
    with explore(MODELS[-1], open_browser=False) as labs:
        yield Result("explore returns", time.perf_counter() - start, "s", at_most=0.5)
        with urllib.request.urlopen(labs.url.replace("/?", "/r/any/scene/classification?")):
            yield Result("explore's first picture is ready", time.perf_counter() - start, "s")
        (server,) = set(psutil.Process().children()) - before
        yield Result("explore's process", server.memory_info().rss / 2**20, "MB")


def measure() -> Iterator[Result]:
    yield from (against_validation_curve(model, n) for model in MODELS for n in (200, 2000))
    yield against_first_release()
    yield from exploring()
