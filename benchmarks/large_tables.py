"""A large table in the lab: the first answer, and each change after it."""

import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd

from app import create_app
from benchmarks.report import Result
from benchmarks.tables import table_file, upload
from components.framework.files import ROOT

sys.path.append(str(ROOT / "tests" / "support"))
from tab import Tab

CHANGES = (
    {"model": "knn"},
    {"k": "4"},
    {"view": "coefficients"},
    {"view": "table"},
    {"view": "models", "model": "best", "inputs": "1,2,3"},
    {"split": "2"},
    {"holdout": "1"},
    {"inputs": "1,2,3,4,5,6,7,8,9,10"},
)


def long_table(classes: bool) -> Iterator[Result]:
    tab = Tab(create_app().server.test_client(), **upload(table_file(100_000, classes)))
    what = f"100,000 rows, predicting a {'class' if classes else 'number'}"
    tab.change()
    yield Result(f"{what}: the first answer", sum(e.seconds for e in tab.exchanges), "s", 10)
    seconds, megabytes = {}, {}
    for change in CHANGES:
        tab.change(**change)
        link = "&".join(map("=".join, change.items()))
        seconds[link] = sum(exchange.seconds for exchange in tab.exchanges)
        megabytes[link] = sum(exchange.sent for exchange in tab.exchanges) / 2**20
    for costs, unit, measure in ((seconds, "s", "slowest"), (megabytes, "MB sent", "largest")):
        worst = max(costs, key=costs.__getitem__)
        yield Result(f"{what}: the {measure} change", costs[worst], unit, 1, detail=worst)


def wide_table() -> Iterator[Result]:
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(5000, 200)).round(3))
    data = frame.add_prefix("x").to_csv(index=False).encode()
    tab = Tab(create_app().server.test_client(), **upload(data))
    tab.change()
    seconds = [exchange.seconds for exchange in tab.exchanges]
    what = "5,000 rows of 200 columns"
    yield Result(f"{what}: until progress shows", seconds[0], "s", 3)
    yield Result(f"{what}: the longest step", max(seconds), "s")
    yield Result(f"{what}: in all", sum(seconds), "s", detail=f"{len(seconds)} steps")


def measure() -> Iterator[Result]:
    yield from long_table(classes=False)
    yield from long_table(classes=True)
    yield from wide_table()
