"""A first guess at what to predict, from what, and how. The user can change each."""

import re
from typing import Literal

import numpy as np

from core.checks import InputError
from core.language import tr
from core.tables.limits import MAX_COLUMNS
from core.tables.table import Column, Table
from core.wording import words_of

Task = Literal["regression", "classification"]
TASKS: tuple[Task, ...] = ("regression", "classification")

MAX_CLASSES = 12
MAX_CATEGORIES, SUGGESTED_CATEGORIES = 50, 20
MIN_ROWS = 10

_OUTCOME_NAME = re.compile(r"y|y .*|target|outcome|class(es)?|label|response", re.I)
# Words for what studies most often set out to predict, wherever in a name they stand.
_OUTCOME_WORDS = words_of(
    "outcome target diagnosis disease malignant died death dead survived readmitted default "
    "defaulted churn churned attrition fraud admit admitted approved passed voted"
)
_SPLIT_LABEL = re.compile(r"train(ing)?|test(ing)?|val(id(ation)?)?|dev|hold[\W_]?out", re.I)
_SPLIT_NAME = re.compile(r"(is[\W_]?)?(train|test)([\W_]?set)?|split|fold|partition", re.I)
_CONTACT_WORDS = words_of("phone telephone tel mobile fax zip zipcode postcode postal ssn")
_SERIAL_DIGITS = 9
_CALENDAR = ("year", "month", "day", "date", "time")
_MOST_CODES = 10
_ROWS_FOR_A_CODE = 5
_HEAD_ROWS = 200


def guess_task(table: Table, outcome: str) -> Task:
    """Classification for text, for two values, and for a few whole numbers that recur."""
    column = table.column(outcome)
    if column.kind == "text" or column.distinct == 2:
        return "classification"
    values = table.frame[outcome].dropna().to_numpy()
    few = column.distinct <= min(
        _MOST_CODES, (len(table.lines) - column.missing) / _ROWS_FOR_A_CODE
    )
    return "classification" if few and np.array_equal(values, np.floor(values)) else "regression"


def default_outcome(table: Table) -> str:
    """A column named like an outcome, or else the last one that could be predicted."""
    usable = [column for column in table.columns if _is_usable(table, column, MAX_CLASSES)]
    usable = [c for c in usable if not c.is_id and not _is_bookkeeping(table, c)] or usable
    usable = [c for c in usable if not c.is_date and not _is_unlikely(c)] or usable
    if not usable:
        raise InputError(
            tr(
                "No column can be predicted. An outcome needs numbers that vary, or "
                "between 2 and {most} different labels, in at least half of "
                "the rows.",
                most=MAX_CLASSES,
            )
        )
    named = [column for column in usable if _OUTCOME_NAME.fullmatch(column.name)]
    worded = [
        column
        for column in usable
        if column.distinct <= MAX_CLASSES and words_of(column.name) & _OUTCOME_WORDS
    ]
    return (named or worded or usable)[-1].name


def is_named_as_outcome(name: str) -> bool:
    """Whether the name alone settles it. Any other suggestion is a guess."""
    return bool(_OUTCOME_NAME.fullmatch(name)) or name.lower() in _OUTCOME_WORDS


def default_inputs(table: Table, outcome: str) -> tuple[str, ...]:
    """Every other column, less ids, constants, free text and those that are mostly missing.

    Then the gappiest go if too few rows are complete, and the widest if there are too many inputs.
    """
    usable = [
        column
        for column in table.columns
        if column.name != outcome
        and _is_usable(table, column, SUGGESTED_CATEGORIES)
        and not _is_bookkeeping(table, column)
    ]
    # With nothing else to go on, 1, 2, 3, … is more likely a time than a row number.
    chosen = [column for column in usable if not column.is_id] or [
        column for column in usable if column.kind == "numeric"
    ]
    known = table.frame.notna()
    if known[[outcome, *(column.name for column in chosen)]].all(axis=1).sum() < MIN_ROWS:
        rising = sorted(chosen, key=lambda column: column.missing)
        left = known[[column.name for column in rising]].cummin(axis=1).sum()
        chosen = [column for column in chosen if 2 * left[column.name] >= len(known)]
    while sum(map(_width, chosen)) > MAX_COLUMNS:
        chosen.remove(max(reversed(chosen), key=_width))
    return tuple(column.name for column in chosen)


def _width(column: Column) -> int:
    return column.distinct if column.kind == "text" and column.distinct > 2 else 1


def _is_unlikely(column: Column) -> bool:
    name = column.name
    contact = column.distinct > 2 and words_of(name) & _CONTACT_WORDS
    return bool(name.lower() in _CALENDAR or _SPLIT_NAME.fullmatch(name) or contact)


def _is_bookkeeping(table: Table, column: Column) -> bool:
    """A flag for training and test rows, or long serial numbers such as those of telephones."""
    values = table.frame[column.name]
    if column.kind == "text":
        return column.distinct <= 3 and all(map(_SPLIT_LABEL.fullmatch, values.dropna().unique()))
    head = values.to_numpy()[:_HEAD_ROWS]
    head = head[~np.isnan(head)]
    is_long = len(head) and head.min() >= 10 ** (_SERIAL_DIGITS - 1) and head.max() <= 1e15
    if not is_long or len(np.unique(head)) < len(head):
        return False
    return bool(not (head % 1).any() and (head % 10).any() and not np.ptp(np.floor(np.log10(head))))


def _is_usable(table: Table, column: Column, most_labels: int) -> bool:
    varies = column.distinct > 1 and 2 * column.missing <= len(table.lines)
    return varies and (column.kind == "numeric" or column.distinct <= most_labels)
