"""Saved pages: made by the command, then opened from disk in Chromium without a GPU."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.browser import FIRST_PICTURE, Student
from benchmarks.drags import drag
from benchmarks.report import Result
from components.framework.files import ROOT
from components.lessons.tours import tours


def export(file: Path, *arguments: str) -> tuple[float, float]:
    """The command's seconds, from its start, and the megabytes that it wrote."""
    began = time.perf_counter()
    command = [sys.executable, "app.py", "export", *arguments, "-o", file]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    files = file.rglob("*.*") if file.is_dir() else [file]
    return time.perf_counter() - began, sum(it.stat().st_size for it in files) / 1e6


def opened(student: Student, file: Path) -> Student:
    student.driver.get("about:blank")
    student.driver.get(file.as_uri())
    return student.rest()


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        page, downloads = Path(folder, "page.html"), Path(folder, "downloads")
        downloads.mkdir()
        for what, more in (("the default page", []), ("K, noise and n", ["--live", "k,noise,n"])):
            seconds, megabytes = export(page, "/", *more)
            yield Result(f"Saving {what}: time", seconds, "s", 15)
            yield Result(f"Saving {what}: size", megabytes, "MB", 4)
        for name in tours():
            seconds, megabytes = export(Path(folder, "tour.html"), "--tour", name)
            yield Result(f"The tour {name}: time", seconds, "s", 30)
            yield Result(f"The tour {name}: size", megabytes, "MB", 10)
        student = Student("http://127.0.0.1", downloads)
        try:
            student.cdp("Page.addScriptToEvaluateOnNewDocument", source=FIRST_PICTURE)
            firsts = [opened(student, page).js("return firstSeen") for _ in range(5)]
            whole = statistics.median(seen["picture"] for seen in firsts)
            first = statistics.median(min(seen.values()) for seen in firsts)
            yield Result("The first picture", first, "s", 1.5, detail=f"with axes, {whole:.2f} s")
            for key in ("k", "noise", "n"):
                yield drag(f"A 2 s drag of {key}", lambda: opened(student, page), key)
        finally:
            student.driver.quit()
