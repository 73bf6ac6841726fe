"""A slow family's path fills in as a study: the level asked for first, then the nearest to it.

Each function leaves the `Flexibility` at the levels that are done, so a view need not know.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from components.framework.study import BATCH_SECONDS, expect, planned, stacked
from components.teaching.flexibility import Flexibility
from core.checks import Floats
from core.models.base import Model


def fill_in(flexibility: Flexibility) -> None:
    """For a view that fits each level once. The model remembers the earlier batches."""
    if len(groups := _groups(flexibility, 1)) > 1:
        study = flexibility.ask.study
        study.least_seconds = flexibility.cost(flexibility.levels, flexibility.queries)
        _, done = study.work(groups, lambda _: {})
        flexibility.reach(done)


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
    for group in _groups(flexibility, drawn, count * fits):
        seconds = fits * flexibility.cost(group, queries)
        # The first picture should come soon.
        first = BATCH_SECONDS / 2 if seconds and not plan else None
        each = [seconds or BATCH_SECONDS / per_batch] * count
        batches = planned(range(count), each.__getitem__, first=first)
        plan += [(group, range(batch[0], batch[-1] + 1)) for batch in batches]

    def run(index: int) -> dict[str, Floats]:
        group, repeats = plan[index]
        expect(len(repeats) * fits * flexibility.cost(group, queries))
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
        return stacked(seeds, repeats, partial(one, model))

    sums, done = tallied(flexibility, len(seeds), per_batch, batch, fits, drawn, queries)
    return sums["results"][:done]


def _groups(flexibility: Flexibility, fits: int, unseen: int = 0) -> list[list[Any]]:
    """The levels in turns, each of which can be drawn within about a batch.

    A level is also fitted `unseen` times before it can be drawn.
    """
    levels, queries = list(flexibility.levels), flexibility.queries

    def seconds(*some: Any) -> float:
        return fits * flexibility.cost(some, queries) + unseen * flexibility.cost(some)

    if len(levels) == 1 or seconds(*levels) <= BATCH_SECONDS:
        return [levels]
    here = levels.index(flexibility.level)
    first, *others = sorted(levels, key=lambda level: abs(levels.index(level) - here))
    if flexibility.family.one_fit:
        return [[first], others]
    return [[first], *planned(others, seconds, BATCH_SECONDS * (4 if unseen else 1))]
