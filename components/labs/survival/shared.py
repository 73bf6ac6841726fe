"""What the views share: the figure of curves beside the truth, and the start of a script."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.survival import survival_layout
from components.figures.tables import long_table
from components.figures.traces import answer, line
from components.framework.picture import Column, Figure, Trace
from core.checks import Floats
from core.language import tr
from core.populations.lifetimes import EARLY, END, MEDIAN, SHAPE, Lifetimes
from core.wording import commas

MONTHS = np.arange(END + 1.0)
Curves = Mapping[str, tuple[Floats, Floats]]  # by name: the times, and the survival at each


def curves_figure(
    title: str, traces: Sequence[Trace], drawn: Curves, truths: Mapping[str, Floats]
) -> Figure:
    """`truths` are survival probabilities at MONTHS."""
    true = [
        line(MONTHS, it, theme.TRUTH, name=tr("Truth"), dash="dash", width=1.8, keyed=not place)
        for place, it in enumerate(truths.values())
    ]

    def table() -> list[Column]:
        blocks: list[tuple[Any, ...]] = [(None, name, *it) for name, it in drawn.items()]
        blocks += [("truth", name, MONTHS, it) for name, it in truths.items()]
        return long_table(("series", "month", "survival"), *blocks)

    alt = tr("Survival curves over five years: {names}.", names=commas(drawn))
    axes, traces = survival_layout(tr("Months"), END), [*answer("truth", *true), *traces]
    return Figure("curves", title, alt, traces, axes, width=1.25, table=table)


def cohort_code(population: Lifetimes, n: int, frailty: float = 0.0) -> str:
    """Makes `observed(a, b)`, and with it `time` and `event`. A treatment needs `group`."""
    lines = [
        "def observed(a, b):",
        "    hazard = -norm.logsf(a)  # the cumulative hazard at which each patient dies",
    ]
    if (population.early, population.late) != (1, 1):
        early, late = population.early, population.late
        lines += [
            f"    first = np.minimum(hazard, {early} * np.log(2) * {EARLY / MEDIAN}**{SHAPE})",
            f"    hazard = np.where(group, first / {early} + (hazard - first) / {late}, hazard)",
        ]
    if frailty:
        lines.append(f"    b = {frailty} * a + np.sqrt(1 - {abs(frailty)}**2) * b")
    leaves = f"np.minimum({MEDIAN} * norm.logsf(b) / np.log(1 - {population.dropout}), {END})"
    lines += [
        f"    life = {MEDIAN} * (hazard / np.log(2)) ** (1 / {SHAPE})",
        f"    stay = {leaves if population.dropout else END}",
        "    return np.minimum(life, stay), life <= stay",
        f"time, event = observed(*normals(5, {n}, 2).T)\n",
    ]
    return "\n".join(lines)
