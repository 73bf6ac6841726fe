"""One worker's memory under mixed use without a pause. MINUTES sets how long, by default 2."""

import os
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import psutil

from benchmarks.load import Visitor
from benchmarks.production import command
from benchmarks.report import Result
from benchmarks.tables import table_file, upload
from components.framework.files import release
from components.framework.settings import Choice, Slider
from components.labs.catalogue import LABS

VISITORS, UPLOADS = 4, 0.03


def any_link(chance: random.Random) -> str:
    """A view of any lab, with a new sample and a third of its settings changed."""
    lab = chance.choice(list(LABS.values()))
    texts = {"seed": str(chance.randrange(10**6)), "view": chance.choice(lab.views).key}
    for it in lab.settings:
        if it.kept_in == "query" and chance.random() < 1 / 3:
            if isinstance(it, Slider):
                texts[it.key] = it.format(chance.choice(it.ladder))
            elif isinstance(it, Choice) and it.options:
                texts[it.key] = chance.choice(list(it.options))
    return f"/r/{release()}/scene/{lab.name}?{urlencode(texts)}"


def browse(port: int, number: int, until: float) -> int:
    chance, table, requests = random.Random(number), upload(table_file(5000)), 0
    while time.monotonic() < until:
        if chance.random() < UPLOADS:
            Visitor(port).fetch(f"/r/{release()}/scene/your-data", {"values": table})
        else:
            Visitor(port).fetch(any_link(chance))
        requests += 1
    return requests


def measure() -> Iterator[Result]:
    minutes = float(os.environ.get("MINUTES", 2))
    with command() as (port, process), ThreadPoolExecutor(VISITORS) as pool:
        until, worker, sizes = time.monotonic() + 60 * minutes, psutil.Process(process.pid), []
        visits = [pool.submit(browse, port, number, until) for number in range(VISITORS)]
        for _ in range(6):
            time.sleep(10 * minutes)
            sizes.append(worker.memory_info().rss / 2**20)
        requests = sum(visit.result() for visit in visits)
    detail = f"{requests} requests; on the way " + ", ".join(f"{size:.0f}" for size in sizes[:-1])
    what = f"A worker's memory after {minutes:g} minutes of mixed use"
    yield Result(what, sizes[-1], "MB", 450, detail=detail)
