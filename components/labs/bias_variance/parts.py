"""A decomposition on screen: its curves, its readouts and its sentence."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart, Series
from components.figures.traces import bars
from components.framework.picture import Readout, Trace
from components.teaching.flexibility import Flexibility
from components.teaching.verdicts import NEXT_TO_NOTHING
from components.teaching.wording import number
from core.assessment.bias_variance import BiasVariance
from core.assessment.cross_validation import lowest

# What a script prints, once it has `parts` from bias_variance.
PART_RESULTS = {
    "Bias²": "parts.bias2[0]",
    "Variance": "parts.variance[0]",
    "Noise": "parts.noise[0]",
    "Sum": "parts.total[0]",
}


def chart_top(parts: BiasVariance) -> float:
    return round_up(max(1.1 * parts.total[0], 2.4 * parts.noise[0], 0.1))


def parts_chart(
    flexibility: Flexibility,
    parts: BiasVariance,
    top: float,
    title: str,
    id: str = "decomposition",
    y_title: str = "Expected squared error",
    more: Sequence[Series] = (),
) -> PathChart:
    series = [
        *(
            [Series("Noise", float(parts.noise[0]), theme.TRUTH, "dash", "bayes")]
            if parts.noise[0]
            else []
        ),
        *more,
        Series("Bias²", np.where(parts.reliable, parts.bias2, np.nan), theme.BIAS, answer="truth"),
        Series("Variance", parts.variance, theme.VARIANCE),
        Series("Sum", parts.total, theme.TEST, answer="test", mark_best=True),
    ]
    beneath = _unreliable(flexibility, parts, top)
    return PathChart(flexibility, series, y_title, top, beneath=beneath, id=id, title=title)


def _unreliable(flexibility: Flexibility, parts: BiasVariance, top: float) -> list[Trace]:
    if parts.reliable.all():
        return []
    levels = np.array(flexibility.levels, dtype=float)
    edges = np.concatenate([[levels[0] - 0.4], (levels[:-1] + levels[1:]) / 2, [levels[-1] + 0.4]])
    shade = bars(edges[:-1][~parts.reliable], edges[1:][~parts.reliable], top, theme.GRID)
    return [shade | {"name": "unreliable: a few wild fits dominate", "showlegend": True}]


def part_readouts(
    parts: BiasVariance, index: int, total: str = "expected test MSE"
) -> list[Readout]:
    bias2, variance, noise, whole = (
        number(part[index]) for part in (parts.bias2, parts.variance, parts.noise, parts.total)
    )
    if not parts.reliable[index]:  # it is lost in the error of the simulation
        bias2 = "–"
    return [
        Readout("bias2", "Bias²", bias2, theme.BIAS, "the average fit’s miss", "truth"),
        Readout("variance", "Variance", variance, theme.VARIANCE, "how fits differ"),
        Readout("noise-floor", "Noise", noise, theme.TRUTH, "no fit can remove it", "bayes"),
        Readout("total", "Sum", whole, theme.TEST, total, "test"),
    ]


def parts_verdict(flexibility: Flexibility, parts: BiasVariance, index: int) -> str:
    name, best = flexibility.name_at(index), lowest(parts.total)
    bias2, variance = parts.bias2[index], parts.variance[index]
    if not parts.reliable[index]:
        return (
            f"At {name}, a few training sets give fits so wild that they dominate the average. "
            "The variance is large but unreliable, and it hides the bias."
        )
    if max(bias2, variance) < NEXT_TO_NOTHING:
        return (
            f"At {name}, the fits agree with each other and with the truth: no bias, no variance."
        )
    if bias2 > 2 * variance:
        story = "the fits are wrong in the same way, so bias² outweighs variance"
    elif variance > 2 * bias2:
        story = "the fits differ more than their average misses, so variance outweighs bias²"
    else:
        story = "bias² and variance are of like size"
    if len(parts.total) == 1:
        return f"With {name.lower()}, {story}."
    where = "here" if best == index else f"at {flexibility.name_at(best)}"
    no_u = ", an end of the curve, so there is no U" * (best in (0, len(parts.total) - 1))
    return f"At {name}, {story}. The sum is lowest {where}{no_u}."
