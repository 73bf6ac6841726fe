"""A comparison's numbers as files."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from components.figures.tables import from_rows
from components.framework.picture import Column
from components.labs.your_data.comparison import Comparison
from components.labs.your_data.rows import words_for
from core.checks import Floats, Indices
from core.models.base import decide
from core.sample import Sample

CURVES, PREDICTIONS, FINAL = "curves.csv", "predictions.csv", "final-test.csv"


class Lines(NamedTuple):
    """What identifies a sample's rows and outcome, and those of its test file."""

    outcome: str
    of_sample: Indices
    of_test: Indices | None = None


def downloads(
    comparison: Comparison, index: int, lines: Lines
) -> Mapping[str, Callable[[], Sequence[Column]]]:
    made = {
        CURVES: lambda: _curves(comparison),
        PREDICTIONS: lambda: _predictions(comparison, index, lines),
    }
    if (final := comparison.final) is not None:
        made[FINAL] = lambda: _final_test(comparison, final, lines)
    return made


def _curves(comparison: Comparison) -> list[Column]:
    rows: list[list[Any]] = [["Baseline", None, None, None, comparison.trial.baseline, None]]
    fits: list[tuple[str, Any]] = [("", None)]
    for name, entrant in comparison.entrants.items():
        family, train, estimate = comparison.family(entrant), entrant.train, entrant.estimate
        if name == comparison.shown.name:  # with its typed level
            train, estimate = comparison.training_errors, comparison.estimate
        knob, spread = family.knob, estimate.standard_error
        for place, level in enumerate(estimate.levels):
            errors = train[place], estimate.mean[place], None if spread is None else spread[place]
            rows.append([family.title, knob and knob.symbol, knob and level, *errors])
            fits.append((name, level))
    names = ["training error", "cross-validated error", "standard error"]
    columns = from_rows(["model", "flexibility", "level", *names], rows)

    def column(name: str, values: Mapping[tuple[str, Any], float], **marks: Any) -> None:
        columns.append(Column(name, [values.get(fit) for fit in fits], **marks))

    if comparison.trial.has_areas:
        areas = {
            (name, level): area
            for name, entrant in comparison.entrants.items()
            if entrant.areas is not None
            for level, area in zip(entrant.model.levels, entrant.areas, strict=True)
        }
        column("area under the ROC curve", areas)
    if comparison.recheck:
        shown = [(comparison.shown.name, level) for level in comparison.flexibility.levels]
        way = words_for(comparison.recheck.trial.dependence).way
        column(f"error {way}", dict(zip(shown, comparison.other_errors, strict=True)))
    if comparison.final_error is not None:
        winner = comparison.ranking.winner
        column("final test", {(winner.name, winner.level): comparison.final_error}, answer="test")
    return columns


def _predictions(comparison: Comparison, index: int, lines: Lines) -> list[Column]:
    trial = comparison.trial
    title = f"out-of-fold prediction ({comparison.flexibility.title_at(index)})"
    return [
        Column("line", lines.of_sample[comparison.used][trial.split.tested]),
        Column("fold", trial.split.ids[trial.split.tested] + 1),
        *_outcomes(trial.tested, lines.outcome, title, comparison.predictions(index)),
    ]


def _final_test(comparison: Comparison, final: Sample, lines: Lines) -> list[Column]:
    winner = comparison.ranking.winner
    predicted = winner.model.predict(comparison.sample, final.x)[0]
    found = _outcomes(final, lines.outcome, f"prediction ({comparison.title(winner)})", predicted)
    held = lines.of_sample[~comparison.used] if lines.of_test is None else lines.of_test
    return [Column("line", held), *(Column(c.name, c.values, "test") for c in found)]


def _outcomes(sample: Sample, outcome: str, title: str, predicted: Floats) -> list[Column]:
    if not sample.classes:
        return [Column(outcome, sample.y), Column(title, predicted)]
    names = np.array(sample.classes, dtype=object)
    return [
        Column(outcome, names[sample.y]),
        Column(title, names[decide(predicted)]),
        *(Column(f"score for {name}", predicted[:, i]) for i, name in enumerate(names)),
    ]
