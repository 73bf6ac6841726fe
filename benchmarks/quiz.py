"""Quiz banks: eight exercises with pictures, in 30 variants each, saved by the command."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Result
from components.framework.files import ROOT
from components.practice.catalogue import exercises_of
from components.practice.quiz.bank import PLATFORMS

WEEK, EXERCISES, VARIANTS = 2, 8, 30  # that week has the most pictures


def measure() -> Iterator[Result]:
    pictured = [name for name, it in exercises_of(WEEK).items() if it.variant(0).picture]
    assert len(pictured) >= EXERCISES
    quiz = [sys.executable, "app.py", "quiz", str(WEEK), "--variants", str(VARIANTS)]
    for name, platform in PLATFORMS.items():
        with tempfile.TemporaryDirectory() as folder:
            file, began = Path(folder, f"bank{platform.suffix}"), time.perf_counter()
            command = [*quiz, "--for", name, "-o", str(file), "--only", *pictured[:EXERCISES]]
            subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
            yield Result(f"A bank for {name.title()}: time", time.perf_counter() - began, "s", 60)
            yield Result(f"A bank for {name.title()}: size", file.stat().st_size / 1e6, "MB", 15)
