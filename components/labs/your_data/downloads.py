"""A comparison's numbers as files."""

from dataclasses import replace
from typing import Any

import numpy as np

from components.figures.tables import from_rows
from components.framework.picture import Column, Table
from components.labs.your_data.comparison import Comparison
from core.checks import Floats
from core.models.base import decide
from core.sample import Sample

CURVES, PREDICTIONS, FINAL = "curves.csv", "predictions.csv", "final-test.csv"


def downloads(comparison: Comparison, index: int) -> dict[str, Table]:
    made = {
        CURVES: lambda: _curves(comparison),
        PREDICTIONS: lambda: predictions(comparison, index),
    }
    if (final := comparison.final) is not None:
        made[FINAL] = lambda: _final_test(comparison, final)
    return dict(made)


def _curves(comparison: Comparison) -> list[Column]:
    rows: list[list[Any]] = [["Baseline", None, None, None, comparison.trial.baseline, *[None] * 4]]
    winner = comparison.ranking.winner
    for name, compared in comparison.entrants.items():
        is_shown, family = name == comparison.shown.name, comparison.family(compared)
        entrant = comparison.entrant if is_shown else compared
        estimate, knob = entrant.estimate, family.knob
        areas = (
            dict(zip(compared.model.levels, compared.areas, strict=True))
            if compared.areas is not None
            else {}
        )
        optional = estimate.standard_error, comparison.shuffled_errors if is_shown else None
        for at, level in enumerate(estimate.levels):
            spread, shuffled = (None if values is None else values[at] for values in optional)
            final = comparison.final_error if (name, level) == (winner.name, winner.level) else None
            errors = entrant.train[at], estimate.mean[at], spread, areas.get(level), shuffled, final
            rows.append([family.title, knob and knob.symbol, knob and level, *errors])
    names = ["model", "flexibility", "level", "training error", "cross-validated error"]
    names += ["standard error", "area under the ROC curve", "error with random folds", "final test"]
    *columns, last = from_rows(names, rows)
    rest = [*columns[6:], replace(last, answer="test")]
    return [*columns[:6], *(it for it in rest if any(value is not None for value in it.values))]


def predictions(comparison: Comparison, index: int) -> list[Column]:
    trial = comparison.trial
    title = f"out-of-fold prediction ({comparison.flexibility.title_at(index)})"
    return [
        Column("line", comparison.data.lines[trial.rows[trial.split.tested]]),
        Column("fold", trial.split.ids[trial.split.tested] + 1),
        *_outcomes(trial.tested, title, comparison.predictions(index)),
    ]


def _final_test(comparison: Comparison, final: Sample) -> list[Column]:
    winner, data = comparison.ranking.winner, comparison.data
    predicted = winner.model.predict(winner.trial.sample, final.x)[0]
    found = _outcomes(final, f"prediction ({comparison.title(winner)})", predicted)
    lines = data.test[1] if data.test else data.lines[comparison.held]
    return [Column("line", lines), *(replace(column, answer="test") for column in found)]


def _outcomes(sample: Sample, title: str, predicted: Floats) -> list[Column]:
    if not sample.classes:
        return [Column(sample.outcome, sample.y), Column(title, predicted)]
    names = np.array(sample.classes, dtype=object)
    return [
        Column(sample.outcome, names[sample.y]),
        Column(title, names[decide(predicted)]),
        *(Column(f"score for {name}", predicted[:, i]) for i, name in enumerate(names)),
    ]
