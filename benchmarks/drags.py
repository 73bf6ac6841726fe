"""A drag of the main slider of each lab's opening view, in Chromium without a GPU."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.browser import Student, pictures_while_dragging
from benchmarks.production import gunicorn
from benchmarks.report import Result
from components.labs.catalogue import LABS

# A drag must cross this many rungs, or no page could show 60 pictures.
RUNGS_CROSSED = 100
MAIN_SLIDER = """
const main = document.querySelector(".main-control");
return document.querySelector(".graph") && main?.checkVisibility() && main.dataset.control"""


def drag(what: str, opened: Callable[[], Student], key: str) -> Result:
    thumb = opened().find(f"#{key} [role=slider]")
    steps = int(thumb.get_attribute("max") or thumb.get_attribute("aria-valuemax"))
    lengths = -(-RUNGS_CROSSED // steps)
    counts = [pictures_while_dragging(opened(), key, lengths) for _ in range(3)]
    detail = f"{min(counts)} to {max(counts)}; {steps + 1} values, {lengths} lengths"
    return Result(what, statistics.median(counts), "pictures", None, 60, detail)


def measure() -> Iterator[Result]:
    with gunicorn() as (port, _), tempfile.TemporaryDirectory() as downloads:
        student = Student(f"http://127.0.0.1:{port}", downloads)
        try:
            for lab in LABS.values():
                opened = partial(student.open, f"/{lab.path}")
                if key := opened().js(MAIN_SLIDER):
                    yield drag(f"{lab.title}: a 2 s drag of {key}", opened, key)
        finally:
            student.driver.quit()
