"""Real Chromium without a GPU, sharing the machine with the production server."""

import itertools
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing

import numpy as np
import websocket
from selenium.webdriver import Keys

from benchmarks.production import gunicorn
from benchmarks.report import Result
from components.framework.files import ROOT

sys.path.append(str(ROOT / "tests" / "support"))
from student import Student

DRAG_SECONDS = 2
MOVES_A_SECOND = 120
# A picture is a display frame with a new answer, or with the first class's points in new places.
TIME_PICTURES = """
window.painted = new Map();
addEventListener("pointermove", ({timeStamp}) => {
  const now = () => {
    const at = document.timeline.currentTime - timeStamp;
    return painted.get(at) ?? painted.set(at, {answer: false, places: 0}).get(at);
  };
  document.addEventListener("ucurve:shown", () => (now().answer = true));
  const context = document.querySelector(".graph > canvas").getContext("2d");
  let places = 0;
  context.clearRect = function (...box) {
    places = 0;
    queueMicrotask(() => (now().places = places));
    CanvasRenderingContext2D.prototype.clearRect.apply(this, box);
  };
  context.arc = function (x, y, ...rest) {
    places += x + y;
    CanvasRenderingContext2D.prototype.arc.call(this, x, y, ...rest);
  };
}, {once: true, capture: true});
"""
# From the key press to the end of the display frame that shows the new picture.
TIME_STEPS = """
window.lags = [];
addEventListener("keydown", ({timeStamp}) => document.addEventListener(
  "ucurve:shown", () => setTimeout(() => lags.push(performance.now() - timeStamp)), {once: true}
), true);
"""
FIRST_PICTURE = """
window.firstSeen = {};
const signs = {preview: "#boundary.previewing", picture: "#boundary .scatterlayer path"};
new MutationObserver(() => {
  for (const [what, sign] of Object.entries(signs)) {
    if (what in firstSeen || !document.querySelector(sign)) continue;
    firstSeen[what] = null;
    requestAnimationFrame(() => setTimeout(() => (firstSeen[what] = performance.now() / 1000)));
  }
}).observe(document, {childList: true, subtree: true, attributeFilter: ["class"]});
"""
SEEDS = itertools.count(1000)  # a new sample each time, so that no cache answers


def pictures_in_a_drag(
    student: Student, key: str, start: str, lengths: int, delay: int
) -> tuple[int, int]:
    """All of them, and those that show a new answer."""
    student.network()
    student.open(f"/?{key}={start}&seed={next(SEEDS)}").network(delay=delay)
    answers, frames = pictures_while_dragging(student, key, lengths), frames_of_the_drag(student)
    glides = sum(
        not b["answer"] and a["places"] != b["places"] for a, b in itertools.pairwise(frames)
    )
    return answers + glides, answers


def frames_of_the_drag(student: Student) -> list[dict[str, float]]:
    return [frame for at, frame in student.js("return [...painted]") if at <= 1000 * DRAG_SECONDS]


def pictures_while_dragging(student: Student, key: str, lengths: int) -> int:
    """The thumb runs the whole track `lengths` times, to and fro, at an even speed."""
    thumb, track = student.box(f"#{key} [role=slider]"), student.box(f"#{key} .dash-slider-root")
    y = thumb["y"] + thumb["height"] / 2
    student.mouse("Pressed", thumb["x"] + thumb["width"] / 2, y)
    student.js(TIME_PICTURES)
    with closing(devtools(student)) as line:
        began = time.perf_counter()
        for move in range(1, DRAG_SECONDS * MOVES_A_SECOND + 1):
            time.sleep(max(0, began + move / MOVES_A_SECOND - time.perf_counter()))
            share = 1 - abs(lengths * move / MOVES_A_SECOND / DRAG_SECONDS % 2 - 1)
            x = track["x"] + share * track["width"]
            event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            line.send(
                json.dumps({"id": move, "method": "Input.dispatchMouseEvent", "params": event})
            )
        student.mouse("Released", x, y)
    return sum(bool(frame["answer"]) for frame in frames_of_the_drag(student.rest()))


def devtools(student: Student) -> websocket.WebSocket:
    """A line to our own browser. The driver waits two frames after each move; a hand does not."""
    address = student.driver.capabilities["goog:chromeOptions"]["debuggerAddress"]
    page = student.driver.current_window_handle
    return websocket.create_connection(f"ws://{address}/devtools/page/{page}", suppress_origin=True)


def step_lags(student: Student) -> list[float]:
    student.network()
    student.open("/?k=175").js(TIME_STEPS)
    for arrow in [Keys.ARROW_RIGHT] * 28 + [Keys.ARROW_LEFT] * 28:
        student.nudge("k", arrow)
    return list(student.js("return lags"))


def seconds_to_first_picture(student: Student) -> tuple[float, float, int]:
    """Until the canvas has painted it, and until Plotly has taken over; and its requests."""
    student.cdp("Network.clearBrowserCache")
    student.network(delay=20, bytes_per_second=10e6 / 8)
    student.open(f"/?seed={next(SEEDS)}")
    seen = student.js("return firstSeen")
    first = seen.get("preview", seen["picture"])
    began = student.js("return performance.getEntriesByType('resource').map((it) => it.startTime)")
    return first, seen["picture"], 1 + sum(at < 1000 * first for at in began)


def measure() -> Iterator[Result]:
    with gunicorn() as (port, _), tempfile.TemporaryDirectory() as downloads:
        student = Student(f"http://127.0.0.1:{port}", downloads)
        try:
            # K has 29 values, so one length of its track could never show more than 28.
            drags = (("k", "175", 4, 0, 110), ("noise", "0.05", 1, 50, 60), ("n", "10", 1, 50, 60))
            for key, start, lengths, delay, target in drags:
                tries = [pictures_in_a_drag(student, key, start, lengths, delay) for _ in range(5)]
                counts, answers = zip(*tries, strict=True)
                what = f"A 2 s drag of {key}" + f", with {delay} ms of delay" * bool(delay)
                spread = f"{min(counts)} to {max(counts)}"
                yield Result(what, statistics.median(counts), "pictures", None, target, spread)
                if delay:
                    median, spread = statistics.median(answers), f"{min(answers)} to {max(answers)}"
                    yield Result("Of those, not glides", median, "answers", None, 50, spread)
            lags = step_lags(student)
            detail = f"median {statistics.median(lags):.0f} ms, {len(lags)} steps"
            yield Result("One step of K, p95", np.percentile(lags, 95), "ms", 50, detail=detail)
            student.cdp("Page.addScriptToEvaluateOnNewDocument", source=FIRST_PICTURE)
            visits = [seconds_to_first_picture(student) for _ in range(5)]
            preview, whole, requests = np.median(visits, 0)
            yield Result("A first visit, until its picture", requests, "requests", 15)
            yield Result("The first picture, cold, at 10 Mbit/s, with its axes", preview, "s", 1)
            yield Result("The same, until Plotly adds hover and zoom", whole, "s")
        finally:
            student.driver.quit()
