"""A first guess at what to predict, from what, and how. The user can change each."""

import re
from typing import Literal

import numpy as np

from core.checks import InputError
from core.tables.table import Column, Table

Task = Literal["regression", "classification"]
TASKS: tuple[Task, ...] = ("regression", "classification")

MAX_CLASSES = 12
MAX_CATEGORIES = 50

_OUTCOME_NAME = re.compile(r"y|y .*|target|outcome|class(es)?|label|response", re.I)
_CALENDAR = ("year", "month", "day", "date", "time")
_MOST_CODES = 10
_ROWS_FOR_A_CODE = 5
_SUGGESTED_CATEGORIES = 20


def guess_task(table: Table, outcome: str) -> Task:
    """Classification for text, for two values, and for a few whole numbers that recur."""
    column = table.column(outcome)
    if column.kind == "text" or column.distinct == 2:
        return "classification"
    values = table.frame[outcome].dropna().to_numpy()
    few = column.distinct <= min(_MOST_CODES, len(values) / _ROWS_FOR_A_CODE)
    return "classification" if few and np.array_equal(values, np.floor(values)) else "regression"


def default_outcome(table: Table) -> str:
    """A column named like an outcome, or else the last one that could be predicted."""
    usable = [column for column in table.columns if _is_usable(table, column, MAX_CLASSES)]
    usable = [column for column in usable if not column.is_id] or usable
    usable = [column for column in usable if column.name.lower() not in _CALENDAR] or usable
    if not usable:
        raise InputError(
            "No column can be predicted. An outcome needs numbers that vary, "
            f"or between 2 and {MAX_CLASSES} different labels, in at least half of the rows."
        )
    named = [column for column in usable if _OUTCOME_NAME.fullmatch(column.name)]
    return (named or usable)[-1].name


def default_inputs(table: Table, outcome: str) -> tuple[str, ...]:
    """Every other column, less ids, constants, free text and those that are mostly missing."""
    usable = [
        column
        for column in table.columns
        if column.name != outcome and _is_usable(table, column, _SUGGESTED_CATEGORIES)
    ]
    # With nothing else to go on, 1, 2, 3, … is more likely a time than a row number.
    chosen = [column for column in usable if not column.is_id] or [
        column for column in usable if column.kind == "numeric"
    ]
    return tuple(column.name for column in chosen)


def _is_usable(table: Table, column: Column, most_labels: int) -> bool:
    varies = column.distinct > 1 and 2 * column.missing <= len(table.frame)
    return varies and (column.kind == "numeric" or column.distinct <= most_labels)
