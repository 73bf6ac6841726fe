"""Tidy tables of the numbers that a figure shows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from components.framework.findings import Answers
from components.framework.picture import Column


def from_rows(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[Column]:
    return [Column(name, [row[place] for row in rows]) for place, name in enumerate(names)]


def long_table(names: Sequence[str], *blocks: tuple[Any, ...]) -> list[Column]:
    """Blocks of rows, one below another. Each is its answer and then an array or value per name."""
    rows, marks = [], list[Answers]()
    for answer, *cells in blocks:
        block = list(zip(*np.broadcast_arrays(*map(np.atleast_1d, cells)), strict=True))
        rows += block
        marks += [answer] * len(block)
    first, *others = from_rows(names, rows)
    return [replace(first, row_answers=marks), *others]
