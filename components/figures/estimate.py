"""Training error and its cross-validated estimate against flexibility, with the truth if known."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.figures.traces import band, points
from components.framework.findings import Finding, Path, Sweep
from components.framework.picture import Column, Trace
from components.teaching import sweeps
from components.teaching.flexibility import Flexibility
from core.assessment.cross_validation import Estimate, within_one_standard_error
from core.checks import Floats
from core.language import tr
from core.ties import lowest


class Pick(NamedTuple):
    """The level that one rule chooses, and where to mark it."""

    rule: str
    place: int  # among the levels
    height: float
    colour: str
    symbol: str


def picks(
    train: Floats | None, estimate: Estimate, places: Sequence[int] | None = None
) -> list[Pick]:
    """By the lowest estimate; by one standard error, given two folds or more; by training error.

    They choose among `places`, which leave a typed level out.
    """
    among = list(places or range(len(estimate.levels)))
    offered = Estimate(tuple(estimate.levels[at] for at in among), estimate.per_fold[:, among])
    best, safe = among[lowest(offered.mean)], among[within_one_standard_error(offered)]
    chosen = [Pick(tr("Lowest estimate"), best, estimate.mean[best], theme.ESTIMATE, "circle-open")]
    if estimate.standard_error is not None:
        rule = tr("One-standard-error rule")
        chosen.append(Pick(rule, safe, estimate.mean[safe], theme.INK, "square-open"))
    if train is not None:
        rule, eager = tr("Lowest training error"), among[lowest(train[among])]
        chosen.append(Pick(rule, eager, train[eager], theme.TRAIN, "diamond-open"))
    return chosen


def estimate_path(along: Sweep, estimate: Estimate, model: str = "") -> Path:
    """For a script that has `estimate` from cross_validate."""
    path = Path("estimate", along, estimate.mean, tr("Estimate"), colour=theme.ESTIMATE)
    path = replace(path, standard_errors=estimate.standard_error)
    return replace(path, better="low", model=model, code="estimate.mean[0]")


def error_title(classes: bool) -> str:
    return tr("Error rate") if classes else tr("Mean squared error")


def error_column(classes: bool) -> str:
    """The name that programs read in a downloaded table."""
    return "Share misclassified" if classes else "Mean squared error"


def error_top(*curves: Floats) -> float:
    """Room for the rigid end and the bottom of each U. A wild flexible end may leave the chart."""
    heights = [max(curve[0], min(curve.max(), 2.5 * curve.min())) for curve in curves]
    return round_up(1.15 * max(heights))


def estimate_chart(
    along: Flexibility | Sweep,
    train: Floats | None,
    estimate: Estimate,
    *,
    classes: bool,
    test: Floats | None = None,
    more: Sequence[Finding] = (),
    top: float | None = None,
    title: str = "",
    click_also: Mapping[str, str] = {},
) -> PathChart:
    """Every array has one value for each of `along.levels`. Draw it with `.at(index)`."""
    sweep = along if isinstance(along, Sweep) else sweeps.along(along)
    curves = list(more)
    if train is not None:
        curves.append(Path("train-error", sweep, train, tr("Training"), colour=theme.TRAIN))
    if test is not None:
        curves.append(Path("test-error", sweep, test, tr("True test"), answer="test"))
    top = top or error_top(*(curve for curve in (train, estimate.mean, test) if curve is not None))
    levels = np.array(along.levels, dtype=float)
    beneath = _uncertainty(levels, estimate)
    if len(levels) > 1 and sweep.contenders != []:
        beneath += [_mark(levels, pick) for pick in picks(train, estimate, sweep.contenders)]
    spread = estimate.standard_error
    return PathChart(
        sweep,
        [*curves, estimate_path(sweep, estimate)],
        error_title(classes),
        top,
        beneath=beneath,
        columns=[] if spread is None else [Column(tr("Standard error of the estimate"), spread)],
        y_column=error_column(classes),
        id="estimate-curve",
        title=title or tr("Error against flexibility"),
        ringed=[],
        click_also=click_also,
    )


def _uncertainty(levels: Floats, estimate: Estimate) -> list[Trace]:
    if estimate.standard_error is None:
        return []
    name = tr("± 1 standard error")
    low, high = estimate.mean - estimate.standard_error, estimate.mean + estimate.standard_error
    if len(levels) == 1:  # a band would have no width
        levels = levels + np.array([-0.1, 0.1])
    return [band(levels, low, high, theme.ESTIMATE_TINT, name) | {"showlegend": True}]


def _mark(levels: Floats, pick: Pick) -> Trace:
    size = 21 if pick.symbol == "circle-open" else 14  # two rules often pick the same level
    at = [levels[pick.place]], [pick.height]
    return points(*at, pick.colour, name=pick.rule, symbol=pick.symbol, size=size, keyed=True)
