"""A search of every lab's extreme settings for a slow link that the planner takes to be quick."""

import random
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from urllib.parse import urlencode

from benchmarks.report import Result
from components.framework.lab import Lab
from components.framework.settings import Choice, Slider
from components.framework.study import TooSlow, within
from components.labs.catalogue import LABS
from components.server.capacity import QUICK_SECONDS
from components.server.encoding import scene_json
from core.checks import InputError

# The search of a lab ends after so many links for each view, or so much processor time.
LINKS, SECONDS = 16, 2.0
UNDERRATED = 3 * QUICK_SECONDS


def corners(lab: Lab, view: str) -> Iterator[dict[str, str]]:
    """First every slider at its top. Then any choices, with most sliders there and some low."""
    chance = random.Random(f"{lab.name} {view}")
    settings = [it for it in lab.settings if it.kept_in == "query"]
    for attempt in count():
        texts = {}
        for it in settings:
            if isinstance(it, Slider):
                is_low = attempt and it.key != "n" and chance.random() < 0.25
                texts[it.key] = it.format(it.low if is_low else it.high)
            elif isinstance(it, Choice) and it.options and attempt:
                texts[it.key] = chance.choice(list(it.options))
        yield texts | {"view": view}


def seconds_in_quick_lane(lab: Lab, texts: dict[str, str]) -> float:
    """Until its first answer is ready, or it is sent to the slow lane."""
    began = time.process_time()
    with suppress(TooSlow, InputError):
        within(QUICK_SECONDS, lambda: scene_json(lab.scene(texts)))
    return time.process_time() - began


def searched(lab: Lab) -> Iterator[tuple[float, str]]:
    for view in lab.views:
        spent = 0.0
        for _, texts in zip(range(LINKS), corners(lab, view.key), strict=False):
            seconds = seconds_in_quick_lane(lab, texts)
            if seconds > UNDERRATED and "seed" in [it.key for it in lab.settings]:
                # It may have been the first to load a library.
                seconds = seconds_in_quick_lane(lab, texts | {"seed": "2"})
            yield seconds, f"/{lab.path}?{urlencode(texts)}"
            if (spent := spent + seconds) > SECONDS:
                break


def measure() -> Iterator[Result]:
    for lab in LABS.values():
        found = list(searched(lab))
        seconds, link = max(found)
        what = f"{lab.title}: the longest of {len(found)} in the quick lane"
        yield Result(what, seconds, "s", UNDERRATED, detail=link if seconds > UNDERRATED else "")
