"""Practice: every week worked in Chromium without a GPU, and saved by the command."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.browser import Student
from benchmarks.production import gunicorn
from benchmarks.report import Result
from benchmarks.saving import export
from components.practice.catalogue import exercises

# isort: split
from practising import ANSWER_AND_GO_ON, an_answer, key_of, question_of

# A student reads for far longer, while the next question is fetched.
READING_SECONDS = 1


def measure() -> Iterator[Result]:
    weeks = sorted({exercise.week for exercise in exercises().values()})
    with tempfile.TemporaryDirectory() as folder:
        with gunicorn() as (port, _):
            student = Student(f"http://127.0.0.1:{port}", folder)
            try:
                told = [one for week in weeks for one in _worked(student, week)]
            finally:
                student.driver.quit()
        for what, key, most in (
            ("The next question shows", "shown", 300),
            ("An answer is judged", "judged", 100),
        ):
            times = [one[key] for one in told if key in one]
            detail = f"{len(times)} questions; the slowest took {max(times):.0f} ms"
            yield Result(f"{what}, p95", float(np.percentile(times, 95)), "ms", most, detail=detail)
        for week in weeks:
            seconds, megabytes = export(Path(folder, "week.html"), "--practice", str(week))
            yield Result(f"Saving week {week}: time", seconds, "s", 60)
            yield Result(f"Saving week {week}: size", megabytes, "MB", 10)


def _worked(student: Student, week: int | None) -> Iterator[dict[str, float]]:
    question = question_of(student.open(f"/practice?week={week}"))
    while question:
        value = an_answer(key_of(student.rest(), question))
        time.sleep(READING_SECONDS)
        told = student.driver.execute_async_script(ANSWER_AND_GO_ON, value)
        question = told["next"]
        yield told
