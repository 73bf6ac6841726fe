"""Each result as the figure that its lab draws."""

from dataclasses import replace
from functools import singledispatch
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, plane, round_up
from components.figures.classes import class_colour, class_points
from components.figures.estimate import error_title, error_top, estimate_chart, estimate_path
from components.figures.intervals import intervals
from components.figures.path_chart import PathChart
from components.figures.roc import RocChart
from components.figures.traces import line, points
from components.framework.findings import Finding, Path, Quantity, Sweep
from components.framework.picture import Figure
from components.labs.decomposition import parts_chart
from components.labs.learning import ALONG_N
from components.notebook.frames import frame_of, input_names
from components.notebook.levels import level_text, titled
from components.teaching.sweeps import padded, rigid_to_flexible
from core.assessment.bias_variance import BiasVariance
from core.assessment.bootstrap import Bootstrap, SamplingDistribution
from core.assessment.boundary import Window
from core.assessment.coefficients import Coefficients
from core.assessment.cross_validation import Estimate
from core.assessment.errors import ErrorCurve
from core.assessment.learning import LearningCurve
from core.assessment.roc import RocCurve
from core.checks import InputError
from core.clustering import Clustering
from core.language import tr
from core.results import Result
from core.sample import Sample


def figures_of(result: Result) -> tuple[list[Figure], list[str], str]:
    """One figure; or one for each level, with the levels as text, and their name."""
    if isinstance(result, LearningCurve):
        order, family = titled(result.about.model, result.about.level_name, result.levels)
        titles = map(family.title_at, family.ladder)
        figures = [_learning(result, *each) for each in zip(order, titles, strict=True)]
        return figures, [level_text(result.levels[at]) for at in order], result.about.level_name
    return [figure_of(result)], [], ""


@singledispatch
def figure_of(result: Result) -> Figure:
    raise NotImplementedError(type(result).__name__)


@figure_of.register
def _error_curve(curve: ErrorCurve) -> Figure:
    order, sweep = _along(curve)
    train, test = curve.train[order], curve.test[order]
    chart = _errors_chart(curve, sweep, train, test, error_top(train, test))
    return _whole(chart, curve, "error against flexibility")


@figure_of.register
def _cross_validation(estimate: Estimate) -> Figure:
    order, sweep = _along(estimate)
    ordered = Estimate(tuple(sweep.levels), estimate.per_fold[:, order])
    if scoring := estimate.about.scoring:
        low, high = np.sort(np.nan_to_num(ordered.mean))[[0, -1]]
        room, path = (high - low) / 4 or 0.1, replace(estimate_path(sweep, ordered), better="high")
        chart = PathChart(sweep, [path], scoring, high + room, bottom=low - room)
        return _whole(chart, estimate, "cross-validated score")
    chart = estimate_chart(sweep, None, ordered, classes=bool(estimate.about.classes))
    return _whole(chart, estimate, "cross-validated error")


@figure_of.register
def _bias_variance(parts: BiasVariance) -> Figure:
    order, sweep = _along(parts)
    names = ("bias2", "variance", "noise", "total", "reliable")
    ordered = replace(parts, **{name: getattr(parts, name)[order] for name in names})
    chart = parts_chart(sweep, ordered, error_top(ordered.total), "")
    return _whole(chart, parts, "bias and variance")


def _learning(curve: LearningCurve, place: int, title: str) -> Figure:
    ns, rows = np.unique(curve.ns, return_index=True)
    ends = padded(ns[0], ns[-1]) if len(ns) > 1 else (ns[0] / 2, ns[0] * 2)
    sweep = replace(
        ALONG_N, levels=list(ns), name_at=lambda at: f"n = {ns[at]}", ends=ends, ticks=list(ns)
    )
    train, test, top = (
        curve.train[rows, place],
        curve.test[rows, place],
        error_top(*curve.test[rows].T),
    )
    chart = _errors_chart(curve, replace(sweep, contenders=[]), train, test, top)
    return replace(_whole(chart, curve, ""), title=f"{title}, as n grows")


@figure_of.register
def _coefficients(found: Coefficients) -> Figure:
    names, classes = found.names, found.about.classes
    outcomes = [f"{name} against {classes[0]}" for name in classes[1:]] or ["Estimate"]
    estimate, low, high = (
        values[1:].reshape(len(names), -1) for values in (found.estimate, found.low, found.high)
    )
    across = f"Change{' in log-odds' * bool(classes)} for one unit of the input"
    traces, axes = intervals(estimate, low, high, names, outcomes, across, bool(classes))
    return Figure("coefficients", f"{found.about.model}: slopes and intervals", "", traces, axes)


@figure_of.register
def _bootstrap(found: Bootstrap) -> Figure:
    names = list(map(str, frame_of(found).index))
    dot, low, high = np.reshape([found.estimate, found.low, found.high], (3, -1, 1))
    traces, axes = intervals(dot, low, high, names, [tr("Estimate")], "", False)
    return Figure("bootstrap", tr("Bootstrap intervals"), "", traces, axes)


@figure_of.register
def _sampling_distribution(truth: SamplingDistribution) -> Figure:
    density = frame_of(truth)["density"]
    slopes, name = density.index.to_numpy(), "Slopes of fresh samples"
    axes = layout(
        axis("Slope", slopes[0], slopes[-1]),
        axis("How often (density)", 0, round_up(1.1 * density.max()), grid=True),
    )
    curve = line(slopes, density, theme.TRUTH, name=name, dash="dash", hover=True)
    return Figure("slopes", name, "", [curve], axes)


@figure_of.register
def _roc_curve(curve: RocCurve) -> Figure:
    figure = RocChart(curve, f"Area under the curve: {curve.area:.3f}").at(np.nan, np.nan)
    traces = [trace for trace in figure.traces if np.isfinite(trace["x"]).any()]
    return replace(figure, title=f"{curve.about.model}: the ROC curve", traces=traces)


@figure_of.register
def _clustering(step: Clustering) -> Figure:
    if (inputs := step.points.shape[1]) != 2:
        raise InputError(f"Clusters can be drawn over two inputs, but these have {inputs}.")
    names = [f"Cluster {number}" for number in range(max(len(step.centres), 2))]
    dots = class_points(Sample(step.points, step.labels, names), keyed=True)[: len(step.centres)]
    x, y = step.centres.T
    cores = [points(x[[j]], y[[j]], class_colour(j), size=11) for j in range(len(x))]
    traces = [*dots, points(x, y, theme.INK, name="Centre", size=21, keyed=True), *cores]
    window = Window.square_around(step.points, 0.05 * (float(np.ptp(step.points, 0).max()) or 1))
    return Figure("clustering", "k-means", "", traces, plane(window, input_names(step, 2)))


def _along(result: Any) -> tuple[list[int], Sweep]:
    order, family = titled(result.about.model, result.about.level_name, result.levels)
    return order, rigid_to_flexible(family, family.ladder)


def _errors_chart(result: Result, along: Sweep, train: Any, test: Any, top: float) -> PathChart:
    floor, classes = result.about.floor, bool(result.about.classes)
    findings: list[Finding] = [
        Path("train-error", along, train, tr("Training"), colour=theme.TRAIN),
        Path("test-error", along, test, tr("Test"), colour=theme.TEST, better="low"),
    ]
    if floor is not None:
        name = tr("Bayes") if classes else tr("Noise")
        findings.insert(0, Quantity("floor", floor, name, colour=theme.TRUTH, dash="dash"))
    return PathChart(along, findings, error_title(classes), top)


def _whole(chart: PathChart, result: Result, what: str) -> Figure:
    """A curve through one level has no length, so that level is marked with dots."""
    figure = chart.unmarked() if len(chart.levels) > 1 else chart.at(0)
    return replace(figure, title=f"{result.about.model}: {what}")
