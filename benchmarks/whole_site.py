"""The whole site, with its tours and practice, saved by the command on all cores."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Result
from benchmarks.saving import export


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        seconds, megabytes = export(Path(folder, "site"), "--site")
    yield Result("Saving the site", seconds, "s", 300, detail=f"{megabytes:.0f} MB")
