"""A decomposition on screen: its curves, its readouts and its sentence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.figures.traces import bars
from components.framework.findings import Answers, Finding, Path, Quantity, Sweep
from components.framework.picture import Trace
from components.framework.wording import number, sentences
from components.teaching.family import FLEXIBILITY
from components.teaching.flexibility import Flexibility
from components.teaching.sweeps import along
from components.teaching.verdicts import NEXT_TO_NOTHING, beats_the_slider, gap
from core.assessment.bias_variance import BiasVariance
from core.checks import Floats
from core.language import N_, tr

# Any two of the parts and their sum give the third away.
BIAS_ANSWER: Answers = ("truth", "test")
SUM_ANSWER: Answers = ("test", "truth", "bayes")
STORIES = {
    "wild": N_(
        "{fit}: a few training sets give fits so wild that they dominate the average. The variance "
        "is large but unreliable, and it hides the bias."
    ),
    "bias": N_("{fit}: every training set gives much the same error, so bias² outweighs variance."),
    "variance": N_("{fit}: the fits differ from set to set, so variance outweighs bias²."),
    "neither": N_("{fit}: bias² and variance are of like size."),
}


class Parts(NamedTuple):
    bias2: Path  # NaN where it is lost in the error of the simulation
    variance: Path
    noise: Quantity
    total: Path

    def at(self, index: int) -> list[Quantity]:
        return [self.bias2.at(index), self.variance.at(index), self.noise, self.total.at(index)]


def part_paths(sweep: Sweep, parts: BiasVariance, model: str = "", total: str = "") -> Parts:
    """For a script that has `parts` from bias_variance. `total` says what the sum is."""

    def path(key: str, name: str, hint: str, **meaning: Any) -> Path:
        values = np.where(parts.reliable | (key != "bias2"), getattr(parts, key), np.nan)
        return Path(key, sweep, values, name, hint, model=model, code=f"parts.{key}[0]", **meaning)

    noise = Quantity("noise-floor", parts.noise[0], tr("Noise"), tr("no fit can remove it"))
    return Parts(
        path("bias2", tr("Bias²"), tr("of the average fit"), colour=theme.BIAS, answer=BIAS_ANSWER),
        path("variance", tr("Variance"), tr("how fits differ"), colour=theme.VARIANCE),
        replace(noise, answer="bayes", dash="dash", code="parts.noise[0]"),
        path("total", tr("Sum"), total or tr("expected test MSE"), better="low", answer=SUM_ANSWER),
    )


def leading(parts: BiasVariance, index: int) -> Literal["wild", "bias", "variance", "neither"]:
    """Whichever part is over twice the other, unless a few wild fits hide that."""
    if not parts.reliable[index]:
        return "wild"
    if parts.bias2[index] > 2 * parts.variance[index]:
        return "bias"
    return "variance" if parts.variance[index] > 2 * parts.bias2[index] else "neither"


def chart_top(parts: BiasVariance) -> float:
    return round_up(max(1.1 * parts.total[0], 2.4 * parts.noise[0], 0.1))


def parts_chart(
    flexibility: Flexibility | Sweep,
    parts: BiasVariance,
    top: float,
    title: str,
    id: str = "decomposition",
    y_title: str = "",
    more: Sequence[Finding] = (),
) -> PathChart:
    sweep = flexibility if isinstance(flexibility, Sweep) else along(flexibility)
    bias2, variance, noise, total = part_paths(sweep, parts)
    curves = [*([noise] if noise.value else []), *more, bias2, variance, total]
    y_title, beneath = y_title or tr("Expected squared error"), _unreliable(sweep, parts, top)
    return PathChart(sweep, curves, y_title, top, beneath=beneath, id=id, title=title)


def _unreliable(sweep: Sweep, parts: BiasVariance, top: float) -> list[Trace]:
    if parts.reliable.all():
        return []
    levels = np.array(sweep.levels, dtype=float)
    reach = np.minimum(0.4, levels[[0, -1]] / 5) * (1 if levels[0] <= levels[-1] else -1)
    edges = np.concatenate(
        [[levels[0] - reach[0]], (levels[:-1] + levels[1:]) / 2, [levels[-1] + reach[1]]]
    )
    shade = bars(edges[:-1][~parts.reliable], edges[1:][~parts.reliable], top, theme.GRID)
    return [shade | {"name": tr("unreliable: a few wild fits dominate"), "showlegend": True}]


def parts_verdict(flexibility: Flexibility, parts: BiasVariance, index: int, drawn: int) -> str:
    """`drawn` is how many fits the picture shows."""
    fit, knob = flexibility.title_at(index), flexibility.family.knob
    story = tr(STORIES[leading(parts, index)], fit=fit)
    if not parts.reliable[index]:
        return story
    if max(parts.bias2[index], parts.variance[index]) < NEXT_TO_NOTHING:
        return tr("{fit}: every training set gives the truth back: no bias, no variance.", fit=fit)
    if knob and knob.ends != FLEXIBILITY:
        return _averaging(flexibility, parts)
    more = tr("Add training sets to see the fits vary.") if drawn == 1 else ""
    return sentences(story, _lowest(flexibility, parts.total, index) if knob else "", more)


def _lowest(flexibility: Flexibility, total: Floats, index: int) -> str:
    best, said = flexibility.best(total), N_("Of the slider’s values, {best} has the lowest sum.")
    if beats_the_slider(flexibility, index, total):
        said = N_("Of the slider’s values, {best} has the lowest sum, but this typed one beats it.")
    elif best in (flexibility.places[0], flexibility.places[-1]):
        said = N_("The sum is lowest at {best}, the end of the slider: there is no U.")
    return tr(said, best=flexibility.name_at(best))


def _averaging(flexibility: Flexibility, parts: BiasVariance) -> str:
    ends = [flexibility.places[0], flexibility.places[-1]]
    variances, biases = parts.variance[ends], parts.bias2[ends]
    said = tr(
        "From {first} to {last}, variance goes from {v0} to {v1}, and bias² from {b0} to {b1}.",
        **dict(zip(("first", "last"), map(flexibility.name_at, ends), strict=True)),
        **dict(zip(("v0", "v1", "b0", "b1"), map(number, [*variances, *biases]), strict=True)),
    )
    mainly = gap(*variances) > 3 * abs(gap(*biases))
    return sentences(said, tr("What averaging removes is mainly variance.") if mainly else "")
