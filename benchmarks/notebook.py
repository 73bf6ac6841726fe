"""The import against the first release, and explore."""

import io
import os
import subprocess
import sys
import tarfile
import time
import urllib.request
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.report import Result, ratio
from components.framework.files import ROOT
from ucurve import Estimator, explore

FIRST_RELEASE = "6084721"
TIMED_IMPORT = "from time import process_time as t; s = t(); import ucurve; print(t() - s)"
MODEL = Estimator(make_pipeline(StandardScaler(), SVC()), "svc__gamma", [0.1, 1, 10])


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
    with explore(MODEL, open_browser=False) as labs:
        yield Result("explore returns", time.perf_counter() - start, "s", at_most=0.5)
        with urllib.request.urlopen(labs.url.replace("/?", "/r/any/scene/classification?")):
            yield Result("explore's first picture is ready", time.perf_counter() - start, "s")
        (server,) = set(psutil.Process().children()) - before
        yield Result("explore's process", server.memory_info().rss / 2**20, "MB")


def measure() -> Iterator[Result]:
    yield against_first_release()
    yield from exploring()
