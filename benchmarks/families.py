"""What each family that scikit-learn fits costs the server, with nothing remembered."""

import itertools
from collections.abc import Iterator

from benchmarks.report import Result, cpu_seconds
from benchmarks.scenes import serve
from components.labs.catalogue import LABS
from components.server.encoding import scene_json
from components.server.responses import Body
from components.teaching.families import FAMILIES, LECTURES

# Each lab's view, and whether its outcome is a class.
VIEWS = {
    "classification": ({}, True),
    "regression": ({}, False),
    "bias-variance": ({}, False),
    "cross-validation": ({"view": "choose", "task": "classification"}, True),
}
SEEDS = map(str, itertools.count(100))  # a new sample each time, so that no cache can help


def measure() -> Iterator[Result]:
    for name, family in FAMILIES.items():
        if name in LECTURES:
            continue
        for lab_name, (view, classes) in VIEWS.items():
            if not family.suits(classes=classes, inputs=1 + classes):
                continue
            lab, texts = LABS[lab_name], view | {"model": name}

            def first(lab=lab, texts=texts) -> None:
                Body.of(scene_json(lab.scene(texts | {"seed": next(SEEDS)})), "application/json")

            first()  # scikit-learn loads once
            whole = cpu_seconds(
                lambda lab=lab, texts=texts: serve(lab, texts | {"seed": next(SEEDS)}), 1
            )
            what = f"{family.title} in {lab.title}, the first picture"
            detail = f"the whole path takes {whole:.1f} s"
            yield Result(what, 1000 * cpu_seconds(first, 3), "ms", 400, detail=detail)
