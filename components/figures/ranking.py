"""Named amounts down the page, as bars from zero."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.traces import answer, bars, label, line, points
from components.framework.findings import Answers
from components.framework.picture import Column, Figure
from components.framework.wording import number
from core.checks import Floats
from core.language import tr
from core.wording import commas


def ranking(
    id: str,
    title: str,
    across: str,
    names: Sequence[str],
    values: Floats,
    colour: str,
    top: float,
    kind: Answers = None,
) -> Figure:
    """Each name stands above its bar, which leaves a narrow figure all its width."""
    y, low = -np.arange(len(names), dtype=float), min(1.1 * values.min(), 0)
    traces = [
        line([0, 0], [0.7, y[-1] - 0.4], theme.RULE, width=1),
        *(label(0, at + 0.38, f" {name}", theme.INK) for at, name in zip(y, names, strict=True)),
        *answer(
            kind,
            bars(0, values, y + 0.17, colour, y - 0.17),
            points(values, y, colour, name=across, opacity=0),
            *(
                label(max(value, 0), at, f" {number(value, 2)}".replace("-", "−"), colour)
                for at, value in zip(y, values, strict=True)
            ),
        ),
    ]
    down = axis("", y[-1] - 0.4, 0.7) | {"visible": False}
    axes = layout(axis(across, low, top) | {"nticks": 5}, down, left=12, right=36)
    alt = tr("A bar for each of: {names}.", names=commas(names))
    columns = [Column(tr("input"), names), Column(across, values, kind)]
    return Figure(id, title, alt, traces, axes, table=lambda: columns)
