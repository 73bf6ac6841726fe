"""The scripts that reproduce a comparison's numbers."""

import numpy as np

from components.labs.your_data.advice import error_decimals
from components.labs.your_data.comparison import HELD_SHARE, RECHECK_FOLDS, Comparison
from components.labs.your_data.rows import words_for
from components.teaching.scripts import script
from core.assessment.dependence import Dependence


def comparison_script(comparison: Comparison, origin: str, index: int) -> str:
    code, other = estimate_code(comparison, origin, index), comparison.recheck
    results = {
        "Training error": "error_curve(model, sample, sample).train[0]",
        "Cross-validated": "estimate.mean[0]",
    }
    if other and not np.isnan(comparison.other_errors[index]):
        dependence = other.trial.dependence
        folds = min(RECHECK_FOLDS, other.trial.asked_folds)
        options = _options(comparison, dependence)
        code += f"other = cross_validate(model, sample, {folds}, {options})\n"
        results[words_for(dependence).label] = "other.mean[0]"
    if not comparison.classes:
        code += "blind = Sample(np.zeros(len(sample)), sample.y)  # no inputs\n"
        results["Baseline"] = f"{_validation(comparison, 'LeastSquares()', 'blind')}.mean[0]"
    elif comparison.trial.dependence.kind == "none":
        results["Baseline"] = "1 - np.bincount(sample.y).max() / len(sample)"
    else:
        code += (
            "folds = [sample.y[estimate.fold_ids == i] for i in range(len(estimate.per_fold))]\n"
            "shares = [np.bincount(y, minlength=len(sample.classes)) / len(y) for y in folds]\n"
        )
        results["Baseline"] = "1 - np.mean(shares, axis=0).max()"
    if comparison.final is not None:
        code += f"winner = {comparison.ranking.winner.model!r}\n"
        results["Final test"] = "error_curve(winner, sample, final).test[0]"
    return script(code, results, error_decimals(comparison))


def estimate_code(comparison: Comparison, origin: str, index: int) -> str:
    """Python that makes `sample`, `model` and its `estimate`."""
    dependence, code = comparison.trial.dependence, origin
    tied = comparison.recheck.trial.dependence if comparison.recheck else dependence
    tied = tied if dependence.kind == "none" else dependence
    variable = next(iter(tied.arguments), "")
    if variable:
        code += f"{variable} = {_values(tied)}\n"
    if not comparison.used.all():
        options = _options(comparison, dependence)
        code += f"held = validation_split(sample, {HELD_SHARE}, {options}) == 0\n"
        code += "sample, final = sample.subset(~held), sample.subset(held)\n"
        code += f"{variable} = {variable}[~held]\n" * bool(variable)
    flexibility = comparison.flexibility
    return code + (
        f"model = {flexibility.source(flexibility.levels[index])}\n"
        f"estimate = {_validation(comparison, 'model', 'sample')}\n"
    )


def _validation(comparison: Comparison, model: str, sample: str) -> str:
    trial = comparison.trial
    options = _options(comparison, trial.dependence)
    return f"cross_validate({model}, {sample}, {trial.asked_folds}, {options})"


def _options(comparison: Comparison, dependence: Dependence) -> str:
    if dependence.kind == "time":
        return "times=times"
    options = f"seed={comparison.trial.seed}" + ", stratify=True" * comparison.classes
    return options + ", groups=groups" * (dependence.kind != "none")


def _values(dependence: Dependence) -> str:
    if dependence.kind == "copies":
        return "np.unique(np.c_[sample.x, sample.y], axis=0, return_inverse=True)[1]"
    if dependence.column is None:
        return "np.arange(len(sample))"
    return f"table.{next(iter(dependence.arguments))}({dependence.column!r})"
