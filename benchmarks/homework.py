"""Sealed homework: made and marked by the commands, from their start."""

import csv
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Result
from components.classroom.homework.identity import check_for, sample_for
from components.classroom.homework.key import HomeworkKey, read_key
from components.framework.files import ROOT

ANSWERS = 500


def seconds(*arguments: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "app.py", *arguments], cwd=ROOT, check=True, capture_output=True
    )
    return time.perf_counter() - began


def answer(key: HomeworkKey, id: int) -> str:
    levels = key.samples[sample_for(key.name, str(id), len(key.samples))].levels
    level = levels[id % len(levels)]
    return (
        f"U-Curve answer 2, assignment {key.name}\nID: {id}\nChoice: k = {level}\n"
        f"Check: {check_for(key.name, str(id), 'k', level)}\nReason: {f'Because of {id}. ' * 20}"
    )


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        page, export, marks = (Path(folder, it) for it in ("a.html", "export.csv", "marks.csv"))
        yield Result("Sealing the first lab: time", seconds("homework", "/", "-o", page), "s")
        yield Result("Sealing the first lab: size", page.stat().st_size / 1e6, "MB")
        (key_file,) = Path(folder).glob("*key.json")
        key = read_key(key_file.read_bytes())
        rows = [[id, answer(key, id)] for id in range(20_000, 20_000 + ANSWERS)]
        with export.open("w", newline="") as file:
            csv.writer(file).writerows([["ID number", "Response"], *rows])
        took = seconds("grade", export, "--key", key_file, "-o", marks)
        with marks.open(newline="", encoding="utf-8-sig") as file:
            assert sum(bool(row["Points"]) for row in csv.DictReader(file)) == ANSWERS
        yield Result(f"Marking {ANSWERS} sealed answers", took, "s", 10)
