"""The scripts that reproduce a comparison's numbers."""

from components.framework.takeaway import Step
from components.labs.your_data.comparison import Comparison
from components.teaching import steps
from core.assessment.comparison import FEW_ROWS, HELD_SHARE, Trial


def comparison_code(comparison: Comparison, index: int) -> str:
    """Python that makes `estimate`, `other`, `baseline` and, with a final test, `tested`."""
    code, trial = estimate_code(comparison, index), comparison.trial
    if trial.dependence.kind != "none":
        code += f"other = {_validation(trial.shuffled)}  # on random folds\n"
    if not comparison.classes:
        code += "blind = Sample(np.zeros(len(sample)), sample.y)  # no inputs\n"
        return f"{code}baseline = {_validation(trial, 'LeastSquares(), blind')}.mean[0]\n"
    if trial.dependence.kind == "none":
        return f"{code}baseline = 1 - np.bincount(sample.y).max() / len(sample)\n"
    return code + (
        "folds = [sample.y[estimate.fold_ids == i] for i in range(len(estimate.per_fold))]\n"
        "shares = [np.bincount(y, minlength=len(sample.classes)) / len(y) for y in folds]\n"
        "baseline = 1 - np.mean(shares, axis=0).max()\n"
    )


def comparison_steps(comparison: Comparison, index: int) -> list[Step]:
    trial, flexibility = comparison.trial, comparison.flexibility
    return [
        steps.points(trial.sample, folds=trial.split.ids),
        steps.model(flexibility, flexibility.levels[index]),
        steps.training_error(trial.sample),
        steps.cross_validation(trial.sample, forward=trial.split.forward),
    ]


def estimate_code(comparison: Comparison, index: int) -> str:
    """Python that makes `sample`, `model` and its `estimate`."""
    trial, whole, winner = comparison.trial, comparison.whole, comparison.ranking.winner
    lines = [comparison.data.code.strip()]

    def keep(rows: str) -> None:
        lines.append(f"sample = sample.subset({rows})")
        lines.extend(f"{name} = {name}[{rows}]" for name in trial.dependence.arguments)

    if len(comparison.held):
        lines.append(f"held = validation_split(sample, {HELD_SHARE}, {_options(trial)}) == 0")
        lines.append("final = sample.subset(held)")
        keep("~held")
    if trial is not whole or winner.trial is not whole:
        options = _options(whole.shuffled)
        lines.append(f"few = validation_split(sample, {FEW_ROWS} / len(sample), {options}) == 0")
    if comparison.final is not None:
        rows = "sample" if winner.trial is whole else "sample.subset(few)"
        lines.append(f"tested = error_curve({winner.model!r}, {rows}, final)")
    if trial is not whole:
        keep("few")
    flexibility = comparison.flexibility
    lines.append(f"model = {flexibility.source(flexibility.levels[index])}")
    return "\n".join([*lines, f"estimate = {_validation(trial)}", ""])


def _validation(trial: Trial, of: str = "model, sample") -> str:
    return f"cross_validate({of}, {trial.asked_folds}, {_options(trial)})"


def _options(trial: Trial) -> str:
    dealing = [f"seed={trial.seed}", *(["stratify=True"] if trial.sample.classes else [])]
    tied = [f"{name}={name}" for name in trial.dependence.arguments]
    return ", ".join(tied if trial.dependence.kind == "time" else dealing + tied)
