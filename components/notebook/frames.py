"""Each result as a DataFrame, and as a notebook shows it."""

from functools import singledispatch
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from components.figures.estimate import error_title
from components.framework.wording import sentences
from core.assessment.bias_variance import BiasVariance
from core.assessment.bootstrap import Bootstrap, SamplingDistribution
from core.assessment.coefficients import Coefficients
from core.assessment.cross_validation import Estimate
from core.assessment.errors import ErrorCurve
from core.assessment.learning import LearningCurve
from core.assessment.roc import RocCurve
from core.clustering import Clustering
from core.language import tr, trn
from core.results import Result

MOST_ROWS_SHOWN = 30
STANDARD_ERRORS = np.linspace(-4.5, 4.5, 121)  # where a sampling distribution is tabulated


@singledispatch
def described(result: Result) -> tuple[str, pd.DataFrame]:
    """A heading and the numbers. A column is named as the result's attribute is."""
    raise NotImplementedError(type(result).__name__)


def frame_of(result: Result) -> pd.DataFrame:
    return described(result)[1]


def html_of(result: Result) -> str:
    heading, frame = described(result)
    table = frame.to_html(max_rows=MOST_ROWS_SHOWN, float_format="{:#.4g}".format, border=0)
    return f"<p><strong>{escape(result.about.model)}.</strong> {escape(heading)}</p>{table}"


@described.register
def _error_curve(curve: ErrorCurve) -> tuple[str, pd.DataFrame]:
    return f"{_loss(curve)}.{_floor(curve)}", _by_level(curve, "train", "test")


@described.register
def _cross_validation(estimate: Estimate) -> tuple[str, pd.DataFrame]:
    frame = _by_level(estimate, "mean", "standard_error").astype(float)
    return trn(
        "{loss}, estimated from {count} fold.",
        "{loss}, estimated from {count} folds.",
        len(estimate.per_fold),
        loss=_loss(estimate),
    ), frame


@described.register
def _bias_variance(parts: BiasVariance) -> tuple[str, pd.DataFrame]:
    of_what = " of the estimated probabilities" if parts.about.classes else ""
    frame = _by_level(parts, "bias2", "variance", "noise", "total", "reliable")
    return f"The parts of the expected squared error{of_what}.", frame


@described.register
def _learning_curve(curve: LearningCurve) -> tuple[str, pd.DataFrame]:
    levels = _levels(curve)
    rows = [
        np.repeat(curve.ns, len(levels)),
        levels.take(np.tile(range(len(levels)), len(curve.ns))),
    ]
    index = pd.MultiIndex.from_arrays(rows, names=["n", levels.name])
    frame = pd.DataFrame({"train": curve.train.ravel(), "test": curve.test.ravel()}, index)
    return f"{_loss(curve)}, averaged over training sets of each size.{_floor(curve)}", frame


@described.register
def _coefficients(found: Coefficients) -> tuple[str, pd.DataFrame]:
    classes = found.about.classes
    index: Any = pd.Index(["Intercept", *found.names], name="input")
    if found.estimate.ndim == 2:
        index = pd.MultiIndex.from_product([classes[1:], index], names=["class", "input"])
    parts = ("estimate", "standard_error", "low", "high")
    frame = pd.DataFrame({name: getattr(found, name).T.ravel() for name in parts}, index)
    odds = f", as log-odds against {classes[0]}" if classes else ""
    bases = ", ".join(f"{name} = {label}" for name, label in found.references.items())
    against = tr("The reference labels are {labels}.", labels=bases) if bases else ""
    return sentences(f"Coefficients and their intervals{odds}.", against), frame


@described.register
def _bootstrap(found: Bootstrap) -> tuple[str, pd.DataFrame]:
    parts = ("estimate", "standard_error", "low", "high")
    columns = {name: np.ravel(getattr(found, name)) for name in parts}
    heading = tr("From {count} resamples of the rows.", count=f"{len(found.values):,}")
    return heading, pd.DataFrame(columns, list(found.about.inputs) or None)


@described.register
def _sampling_distribution(truth: SamplingDistribution) -> tuple[str, pd.DataFrame]:
    slopes = truth.centre + truth.standard_error * STANDARD_ERRORS
    frame = pd.DataFrame({"density": truth.density(slopes)}, pd.Index(slopes, name="slope"))
    spread = f"{truth.centre:.4g}, with a standard error of {truth.standard_error:.4g}"
    return f"Over all samples, the slope averages {spread}.", frame


@described.register
def _roc_curve(curve: RocCurve) -> tuple[str, pd.DataFrame]:
    columns = {name: getattr(curve, name) for name in ("false_positive", "true_positive")}
    frame = pd.DataFrame(columns, pd.Index(curve.thresholds, name="threshold"))
    positive = f" for finding {curve.about.classes[1]}" if curve.about.classes else ""
    return f"The ROC curve{positive}. The area under it is {curve.area:.3f}.", frame


@described.register
def _clustering(step: Clustering) -> tuple[str, pd.DataFrame]:
    frame = pd.DataFrame(step.points, columns=list(input_names(step, step.points.shape[1])))
    frame.insert(frame.shape[1], "cluster", step.labels, allow_duplicates=True)
    clusters = trn("{count} cluster", "{count} clusters", len(step.centres))
    return f"{clusters}, with a sum of squares of {step.sum_of_squares:.4g}.", frame


def input_names(result: Result, count: int) -> tuple[str, ...]:
    return result.about.inputs or tuple(f"x{place + 1}" for place in range(count))


def _by_level(result: Any, *names: str) -> pd.DataFrame:
    return pd.DataFrame({name: getattr(result, name) for name in names}, _levels(result))


def _levels(result: Any) -> Any:
    # Left to itself, pandas would turn 1 into 1.0, None into NaN and tuples into several columns.
    plain = len(set(map(type, result.levels))) == 1 and np.isscalar(result.levels[0])
    kind: Any = None if plain else object
    return pd.Index(
        list(result.levels), dtype=kind, name=result.about.level_name, tupleize_cols=False
    )


def _loss(result: Result) -> str:
    return result.about.scoring or error_title(bool(result.about.classes))


def _floor(result: Result) -> str:
    floor = result.about.floor
    return "" if floor is None else f" No model’s test error can be below {floor:.4g}."
