"""What each view costs the server, with its caches empty."""

import time
from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl

from benchmarks.report import Result, cpu_seconds, in_own_process
from components.framework.lab import Lab
from components.labs.catalogue import LABS
from components.labs.no_free_lunch import entrants
from components.server.encoding import scene_json
from components.server.responses import Body
from core.models.memory import recalled

SMALL_LABS = ("dimensions", "no-free-lunch", "clusters")
NETWORK = "model=network&epochs=2000&width=64&depth=4"
FOREST = "model=forest&trees=200&leaves=100"
SLOW_FAMILIES = (NETWORK, FOREST, "model=boosting&rounds=500", "model=svm")
MANY_INPUTS = "p=200&useful=200&correlation=0.9&noise=3"
# The costliest settings: the most points, the slowest families, and inputs typed off the ladder.
HEAVIEST = {
    "classification": [
        f"view=learning&data=three&{family}" for family in ("k=200", *SLOW_FAMILIES)
    ],
    "regression": [f"view=learning&{family}" for family in ("df=39", *SLOW_FAMILIES)],
    "thresholds": [
        f"view={view}&n=800&data=spirals&{family}"
        for view in ("roc", "calibration")
        for family in ("k=200", *SLOW_FAMILIES)
    ],
    "bootstrap": ["n=500&unequal=1", "view=intervals&n=500"],
    "shrinkage": [
        f"view={view}&model={model}&n={n}&{MANY_INPUTS}"
        for view in ("parts", "choose")
        for model, n in (("lasso", 200), ("lasso", 300), ("ridge", 300))
    ],
    "additive": ["view=local&n=300", "view=basis&n=300&degree=3&joins=0", "view=gam&n=300"],
    "margins": ["view=kernels&n=200", "view=kernels&kernel=polynomial&n=200", "view=loss&n=200"],
    "double-descent": ["n=30&terms=499", "view=typical&n=30&terms=499"],
    "dimensions": [
        "view=distances&n=1000&p=99",
        "view=useless&n=1000&p=99&k=199",
        "view=useless&n=160&p=99&k=159",
        "view=nearest&p=99",
        "view=more&p=100",
    ],
    "no-free-lunch": ["n=1000&noise=0.05", "n=1000&noise=1.2", "view=theorem&unseen=6"],
    "clusters": ["n=1000&clusters=8&noise=1.5&labels=1", "view=cases&n=1000"],
}


def serve(lab: Lab, texts: Mapping[str, str]) -> int:
    """All that the server does for a view, to the last compressed batch. Returns the batches."""
    for remembered in (recalled, entrants.chosen_place, entrants.entry):
        remembered.cache_clear()
    progress, batches = None, 0
    while not batches or (progress and not progress.finished):
        scene = lab.scene(texts, progress=progress)
        Body.of(scene_json(scene), "application/json")
        progress, batches = scene.ask.study.progress, batches + 1
    return batches


def seconds_to_serve(name: str, query: str) -> float:
    start = time.process_time()
    serve(LABS[name], dict(parse_qsl(query)))
    return time.process_time() - start


def default_views() -> Iterator[Result]:
    for name, lab in LABS.items():
        for view in next(setting for setting in lab.settings if setting.key == "view").options:
            batches = serve(lab, {"view": view})
            seconds = cpu_seconds(lambda lab=lab, view=view: serve(lab, {"view": view}), 3)
            target = 2000 if batches > 1 or name in (*SMALL_LABS, "your-data") else 200
            detail = f"a study of {batches} batches" * (batches > 1)
            yield Result(f"{lab.title}: {view}", 1000 * seconds, "ms", target, detail=detail)


def measure() -> Iterator[Result]:
    yield from default_views()
    for name, queries in HEAVIEST.items():
        costs = {query: in_own_process(seconds_to_serve, name, query) for query in queries}
        for place, (unit, target) in enumerate((("s", 10), ("MB", 500))):
            worst = max(queries, key=lambda query, place=place: costs[query][place])
            what = f"{LABS[name].title}, at its costliest"
            yield Result(what, costs[worst][place], unit, target, detail=worst)
