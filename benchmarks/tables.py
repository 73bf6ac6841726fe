"""A user's table: reading it, and answering with every model."""

import base64
import io
import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.report import Result, in_own_process
from benchmarks.scenes import serve
from components.labs.catalogue import LABS
from core.tables.limits import MAX_BYTES
from ucurve import InputError, read_table


def table_file(rows: int, classes: bool = False, ending: str = "csv") -> bytes:
    """Ten inputs, of which three matter, and an outcome."""
    chance = np.random.default_rng(1)
    x = chance.normal(size=(rows, 10))
    y = x[:, 0] + x[:, 1] * x[:, 2] + chance.normal(size=rows)
    frame = pd.DataFrame(x.round(4), columns=[f"x{i}" for i in range(1, 11)])
    frame["y"] = np.where(y > 0, "yes", "no") if classes else y.round(4)
    file = io.BytesIO()
    (frame.to_csv if ending == "csv" else frame.to_excel)(file, index=False)
    return file.getvalue()


def upload(data: bytes) -> dict[str, str]:
    return {"data": "own", "file": f"{base64.b64encode(data).decode()},table.csv"}


def seconds_to_answer(data: bytes) -> float:
    start = time.perf_counter()
    serve(LABS["your-data"], upload(data))
    return time.perf_counter() - start


def seconds_to_read(data: bytes) -> float:
    start = time.perf_counter()
    assert len(read_table(data, "table")) == 100_000
    return time.perf_counter() - start


def seconds_to_refuse_a_line(piece: bytes) -> float:
    data = piece * (MAX_BYTES // len(piece))
    start = time.perf_counter()
    try:
        read_table(data, "table")
    except InputError:
        return time.perf_counter() - start
    raise AssertionError("The line was read as a table.")


def measure() -> Iterator[Result]:
    for outcome, classes in (("a number", False), ("a class", True)):
        seconds, _ = in_own_process(seconds_to_answer, table_file(5000, classes))
        yield Result(f"5,000 rows of 10 inputs answered, predicting {outcome}", seconds, "s", 3)
    for ending in ("csv", "xlsx"):
        data = table_file(100_000, ending=ending)
        seconds, peak = in_own_process(seconds_to_read, data)
        what = f"100,000 rows read from {len(data) / 2**20:.0f} MB of .{ending}"
        yield Result(what, seconds, "s", 10)
        yield Result(what, peak, "MB", 1000)
    for what, piece in (("numbers", "12,"), ("escaped quotes", '\\"'), ("accents", "e\u0301,")):
        seconds, peak = in_own_process(seconds_to_refuse_a_line, piece.encode())
        yield Result(
            f"One 20 MB line of {what} refused", peak, "MB", 400, detail=f"{seconds:.1f} s"
        )
