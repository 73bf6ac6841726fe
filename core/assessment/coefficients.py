"""The textbook's standard errors and confidence intervals, for linear and logistic fits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.special import ndtri, stdtrit

from core.assessment.identifiable import require_identifiable
from core.assessment.linear_fit import LinearFit
from core.checks import Floats, InputError, real_number
from core.language import tr
from core.models.base import Model
from core.models.estimator import as_model
from core.models.least_squares import LeastSquares, LinearBasis
from core.models.logistic import Logistic
from core.reporting import notify, reporting, silence
from core.results import Result
from core.sample import Sample, require_sample
from core.schema import Schema
from core.wording import quoted


@dataclass(frozen=True)
class Coefficients(Result):
    """The intercept, then a slope for each input.

    With three or more classes there is a column for each but the first, which they are set against.
    """

    estimate: Floats
    standard_error: Floats
    low: Floats
    high: Floats
    # For each column of labels, the label that its slopes are set against.
    references: Mapping[str, Any] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        """The slopes', such as "island = Dream"."""
        return self.about.inputs or tuple(f"x{place}" for place in range(1, len(self.estimate)))


@reporting
def coefficient_intervals(
    model: Model,
    sample: Sample,
    confidence: float = 0.95,
    *,
    reference: Mapping[str, Any] | None = None,
) -> Coefficients:
    """t intervals for least squares on a number, and Wald intervals for logistic log-odds.

    They assume that the model is right, that rows are independent, and for least squares that
    the noise is equal everywhere. Where they do not exist, an InputError says why.
    The labels of a text input are set against its first, or the one that `reference` names.
    """
    model = as_model(model)
    require_sample(sample)
    confidence = checked_confidence(confidence)
    if not has_intervals(model, sample):
        raise InputError(
            "Intervals are for LeastSquares() on a number and Logistic() on classes, "
            f"not for {model!r} on {'classes' if sample.classes else 'a number'}."
        )
    sample, references = contrasts(sample.complete(), reference)
    require_identifiable(sample.x, sample.names)
    if sample.classes:
        (estimate, error), reach = _logistic(model, sample), ndtri((1 + confidence) / 2)
    else:
        fit = LinearFit(sample.x, sample.y)
        estimate, error = fit.estimate, fit.standard_error
        reach = stdtrit(fit.df, (1 + confidence) / 2)
    low, high = estimate - reach * error, estimate + reach * error
    return Coefficients(estimate, error, low, high, references, about=model.about(sample))


def contrasts(
    sample: Sample, reference: Mapping[str, Any] | None = None
) -> tuple[Sample, dict[str, Any]]:
    """A 0/1 input for each label that occurs, less one in each column; and the labels left out."""
    schema, reference = sample.schema or Schema({}), {} if reference is None else reference
    if not isinstance(reference, Mapping) or not all(map(schema.labels.get, reference)):
        raise InputError(
            tr(
                "reference must map text inputs to labels, as in {example}, not be {given}.",
                example="{'island': 'Dream'}",
                given=f"{reference!r:.60}",
            )
        )
    inputs, references = {}, {}
    for name, span in schema.spans.items():
        part, labels = sample.x[:, span], schema.labels[name]
        if not np.ptp(part, axis=0).any():
            notify(tr("{name} is constant in the rows used, so it is left out.", name=quoted(name)))
        elif not labels:
            inputs[name] = part[:, 0]
        else:
            part = np.hstack([1 - part, part]) if len(labels) == 2 else part
            present = {at: rows for at, rows in zip(labels, part.T, strict=True) if rows.any()}
            references[name] = first = reference.get(name, next(iter(present)))
            if first not in list(present):
                said = tr("No row has {label} in {name}.", label=quoted(first), name=quoted(name))
                raise InputError(said)
            inputs |= {f"{name} = {at}": rows for at, rows in present.items() if at != first}
    if not inputs:
        return sample, {}
    reduced = Sample(np.column_stack(list(inputs.values())), sample.y, sample.classes)
    return reduced.named(Schema(dict.fromkeys(inputs, ())), sample.outcome, sample.rows), references


def checked_confidence(confidence: float) -> float:
    if not 0 < real_number(confidence, "confidence") < 1:
        raise InputError(f"confidence must lie between 0 and 1, as 0.95 does, not be {confidence}.")
    return float(confidence)


def has_intervals(model: Model, sample: Sample) -> bool:
    """Whether this kind of model has them on this kind of outcome."""
    return isinstance(model, Logistic if sample.classes else LeastSquares)


def _logistic(model: Model, sample: Sample) -> tuple[Floats, Floats]:
    if not np.bincount(sample.y, minlength=len(sample.classes)).all():
        raise InputError(tr("A class has no rows, so its coefficients have no intervals."))
    basis = LinearBasis(sample)
    with silence():  # a notice becomes the refusal below
        fit, design = model.fit(sample), basis.at_train
    if fit.notices:
        raise InputError(
            tr(
                "Some inputs tell the classes apart without fail, so their "
                "coefficients have no best value and no intervals."
            )
        )
    chances = fit.fitted()[0, :, 1:]
    free = range(chances.shape[1])
    information = np.block(
        [
            [(design.T * (chances[:, j] * ((j == k) - chances[:, k]))) @ design for k in free]
            for j in free
        ]
    )
    mapped = np.kron(np.eye(len(free)), basis.coefficients(np.eye(design.shape[1])))
    variance = (mapped * np.linalg.solve(information, mapped.T).T).sum(axis=1)
    estimate, error = (
        np.asarray(fit.coefficients)[:, 1:],
        np.sqrt(variance).reshape(len(free), -1).T,
    )
    if len(free) == 1:
        estimate, error = estimate[:, 0], error[:, 0]
    return estimate, error
