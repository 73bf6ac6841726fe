"""A slow family's path fills in as a study: the level asked for first, then the nearest to it.

Each function leaves the `Flexibility` at the levels that are done, so a view need not know.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from components.teaching.flexibility import Flexibility
from core.checks import Floats
from core.models.base import Model

BATCH_SECONDS = 0.3
PLANE_POINTS = 20_000  # about what a boundary and its test error ask of a fit


def fill_in(flexibility: Flexibility) -> None:
    """For a view that fits each level once. The model remembers the earlier batches."""
    groups = _groups(flexibility, 1, _queries(flexibility))
    if len(groups) > 1:
        done = flexibility.ask.study.run(len(groups), lambda _: {}).done
        flexibility.reach(level for group in groups[:done] for level in group)


def tallied(
    flexibility: Flexibility,
    count: int,
    per_batch: int,
    batch: Callable[[Model, range], Mapping[str, Floats]],
    fits: int = 1,
    drawn: int = 1,
    queries: int = 0,
) -> tuple[dict[str, Floats], int]:
    """The sums of `batch(model, repeats)` over `count` repeats, and how many repeats they hold.

    The last axis of each array runs over the model's levels. A repeat fits each level `fits`
    times, to predict at `queries` points, and the picture fits it `drawn` times. If fits are
    instant, `per_batch` repeats make a batch.
    """
    levels = list(flexibility.levels)
    plan: list[tuple[list[Any], range]] = []
    for group in _groups(flexibility, drawn, _queries(flexibility), count * fits):
        seconds = fits * flexibility.cost(group, queries)
        hurry = 1 if plan else 2  # the first picture should come soon
        size = max(1, int(BATCH_SECONDS / hurry / seconds)) if seconds else per_batch
        plan += [(group, range(at, min(at + size, count))) for at in range(0, count, size)]

    def run(index: int) -> dict[str, Floats]:
        group, repeats = plan[index]
        sums = {}
        for name, fresh in batch(flexibility.model.at(group), repeats).items():
            sums[name] = np.zeros((*fresh.shape[:-1], len(levels)))
            sums[name][..., [levels.index(level) for level in group]] = fresh
        return sums

    progress = flexibility.ask.study.run(len(plan), run)
    done = plan[: progress.done]
    whole = [level for group, repeats in done if repeats.stop == count for level in group]
    flexibility.reach(whole or done[0][0])
    places = [levels.index(level) for level in flexibility.levels]
    sums = {name: total[..., places] for name, total in progress.tally.items()}
    return sums, count if whole else done[-1][1].stop


def repeated(
    flexibility: Flexibility,
    seeds: Sequence[int],
    per_batch: int,
    one: Callable[[Model, int], Floats],
    fits: int = 1,
    drawn: int = 1,
    queries: int = 0,
) -> Floats:
    """`one(model, seed)`, whose last axis is the levels, stacked for the seeds done so far."""

    def batch(model: Model, repeats: range) -> dict[str, Floats]:
        fresh = np.array([one(model, seeds[at]) for at in repeats])
        results = np.zeros((len(seeds), *fresh.shape[1:]))
        results[repeats] = fresh
        return {"results": results}

    sums, done = tallied(flexibility, len(seeds), per_batch, batch, fits, drawn, queries)
    return sums["results"][:done]


def _queries(flexibility: Flexibility) -> int:
    return PLANE_POINTS if flexibility.sample.inputs > 1 else PLANE_POINTS // 8


def _groups(flexibility: Flexibility, fits: int, queries: int, unseen: int = 0) -> list[list[Any]]:
    """The levels in turns, each of which can be drawn within about a batch.

    A level is also fitted `unseen` times before it can be drawn.
    """
    levels = list(flexibility.levels)
    whole = fits * flexibility.cost(levels, queries) + unseen * flexibility.cost(levels)
    if len(levels) == 1 or whole <= BATCH_SECONDS:
        return [levels]
    here = levels.index(flexibility.level)
    first, *others = sorted(levels, key=lambda level: abs(levels.index(level) - here))
    if flexibility.family.one_fit:
        return [[first], others]
    size = max(1, int(len(levels) * BATCH_SECONDS / max(whole / 4 if unseen else whole, 1e-9)))
    return [[first], *(others[at : at + size] for at in range(0, len(others), size))]
