"""Best subset selection, against R's leaps where Rscript is installed."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.report import Result, cpu_seconds, ratio
from core.assessment.coefficients import contrasts
from core.assessment.folds import dealt
from core.assessment.subsets import select
from core.models.subset_search import MOST_EXACT
from core.populations.mixed import few_useful, sources
from core.reporting import silence
from ucurve import Sample, read_sample

# Prints the seconds of one search, and then each size's RSS.
LEAPS = """
table <- as.matrix(read.table(commandArgs(TRUE)[1])); p <- ncol(table) - 1
run <- function() summary(leaps::regsubsets(table[, 1:p], table[, p + 1], nvmax = p))
rss <- run()$rss
cat(format(c(system.time(for (i in 1:20) run())[["user.self"]] / 20, rss), digits = 15))
"""


def measure() -> Iterator[Result]:
    x = sources(2000, MOST_EXACT + 1, 1)
    samples = {
        "20 inputs, of which 5 matter": few_useful(MOST_EXACT, 5, 1.0, decoy=True).sample(300, 1),
        "20 that matter alike, the worst case": Sample(x[:, 1:], x.sum(axis=1)),
    }
    if folder := os.environ.get("UCURVE_REFERENCE"):
        data = (Path(folder) / "islr/Hitters.csv").read_bytes()
        inputs = [name for name in data.decode().splitlines()[0].split(",") if name != "Salary"]
        with silence():
            samples["Hitters"] = contrasts(read_sample(data, "Hitters.csv", "Salary", inputs))[0]
    for name, sample in samples.items():
        search, folds = partial(select, sample, "best"), dealt(sample, 10)
        yield Result(f"Best subset: {name}", 1000 * cpu_seconds(search), "ms", 1000)
        seconds = cpu_seconds(partial(search, folds), 3)
        yield Result("  with a search in each of ten folds", 1000 * seconds, "ms", 2000)
        if shutil.which("Rscript"):
            times, detail = ratio(partial(cpu_seconds, search), partial(_leaps, sample), 3)
            yield Result("  against leaps", times, "×", detail=detail)


def _leaps(sample: Sample) -> float:
    """Its seconds, once it is seen to find the same sums of squares."""
    with tempfile.TemporaryDirectory() as folder:
        table, program = Path(folder, "table.txt"), Path(folder, "leaps.R")
        np.savetxt(table, np.column_stack([sample.x, sample.y]))
        program.write_text(LEAPS)
        printed = subprocess.check_output(["Rscript", program, table], text=True)
    seconds, *rss = map(float, printed.split())
    np.testing.assert_allclose(select(sample, "best").rss[1:], rss)
    return seconds
