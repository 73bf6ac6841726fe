"""A table and a choice of columns → a Sample."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.checks import LARGEST, Floats, Indices, InputError
from core.randomness import Stream, permutation
from core.sample import Sample
from core.tables.choices import MAX_CATEGORIES, MAX_CLASSES, TASKS, guess_task
from core.tables.doubts import doubts
from core.tables.limits import MAX_COLUMNS
from core.tables.reader import parse_table
from core.tables.table import Table
from core.wording import counted, quoted

MIN_ROWS = 10
MAX_FITTED_ROWS = 5_000

_RARE_CLASS = 5


@dataclass(frozen=True, eq=False)
class Prepared:
    sample: Sample
    outcome: str
    inputs: tuple[str, ...]  # the table's columns that are used
    features: tuple[str, ...]  # a name for each column of sample.x, such as "island = Dream"
    lines: Indices  # each point's line in the file, from 1
    notices: tuple[str, ...]


def prepare(table: Table, outcome: str, inputs: Sequence[str], task: str | None = None) -> Prepared:
    """The complete rows, in the table's order, with text inputs as indicator columns."""
    inputs = list(dict.fromkeys(inputs))
    _check_columns(table, outcome, inputs)
    if task not in (None, *TASKS):
        raise InputError(f"The task must be regression or classification, not {quoted(task)}.")
    classify = (task or guess_task(table, outcome)) == "classification"
    if not classify and table.column(outcome).kind == "text":
        raise InputError(
            f"Regression predicts numbers, but {quoted(outcome)} holds text. "
            "Choose classification, or make the column numeric."
        )

    chosen = table.frame[[outcome, *inputs]]
    rows, notices = _complete_rows(chosen)
    complete = len(rows)
    _refuse_infinities(table, chosen, rows)
    if complete > MAX_FITTED_ROWS:
        rows = np.sort(rows[permutation(0, Stream.POINTS, complete)[:MAX_FITTED_ROWS]])
        notices.append(
            f"The models use a random {MAX_FITTED_ROWS:,} of the {complete:,} complete rows."
        )
    chosen = chosen.iloc[rows]
    notices += [doubt for name in chosen.columns for doubt in doubts(name, chosen[name])]

    if classify:
        y, classes = _classes(chosen[outcome], outcome, notices)
    else:
        y, classes = _amounts(chosen[outcome], outcome), ()
    used = _varying(chosen, inputs, notices)
    features = [feature for name in used for feature in _features(table, name, chosen[name])]
    if len(features) > MAX_COLUMNS:
        raise InputError(
            f"With a column for each text label there are {len(features):,} inputs, and the limit "
            f"is {MAX_COLUMNS}. Leave out some of the text columns."
        )
    return Prepared(
        sample=Sample(np.column_stack([values for _, values in features]), y, classes),
        outcome=outcome,
        inputs=tuple(used),
        features=tuple(name for name, _ in features),
        lines=table.lines[rows],
        notices=tuple(notices),
    )


def read_sample(
    data: bytes,
    name: str,
    outcome: str,
    inputs: Sequence[str],
    task: str | None = None,
    **options: Any,
) -> Sample:
    """A file's complete rows as a Sample, as the lab makes it. `options` are `read_table`'s."""
    inputs = [inputs] if isinstance(inputs, str) else inputs
    if not isinstance(inputs, Iterable):
        raise InputError(f"inputs must list the names of columns, not be {inputs!r}.")
    table = parse_table(data, name, **options)
    for column in options.get("kinds") or ():
        table.column(column)
    return prepare(table, outcome, inputs, task).sample


def _check_columns(table: Table, outcome: str, inputs: list[str]) -> None:
    for name in (outcome, *inputs):
        if table.column(name).distinct == 0:
            raise InputError(f"{quoted(name)} has no values. Choose another column.")
    if outcome in inputs:
        raise InputError(f"{quoted(outcome)} is the outcome, so it cannot also be an input.")
    if not inputs:
        raise InputError("Choose at least one input: another column to predict the outcome from.")


def _complete_rows(chosen: pd.DataFrame) -> tuple[Indices, list[str]]:
    missing = chosen.isna()
    rows = np.flatnonzero(~missing.to_numpy().any(axis=1))
    dropped = len(chosen) - len(rows)
    gaps = missing.sum()
    worst = f"{quoted(gaps.idxmax())} has the most gaps ({gaps.max():,})"
    if len(chosen) < MIN_ROWS:
        raise InputError(
            f"The table has only {counted(len(chosen), 'row')}, too few to cross-validate. "
            f"It needs at least {MIN_ROWS}."
        )
    if len(rows) < MIN_ROWS:
        raise InputError(
            f"Too few rows have a value in every chosen column: {len(rows)}, where at least "
            f"{MIN_ROWS} are needed. {worst}, so try without it."
        )
    notice = f"Dropped {counted(dropped, 'row')} with a missing value. {worst}."
    return rows, [notice] if dropped else []


def _refuse_infinities(table: Table, chosen: pd.DataFrame, rows: Indices) -> None:
    for name in chosen.columns:
        if table.column(name).kind == "numeric":
            values = chosen[name].to_numpy()[rows]
            wild = np.flatnonzero(np.abs(values) >= LARGEST)
            if wild.size:
                raise InputError(
                    f"{quoted(name)} is infinite or too large to work with ({values[wild[0]]:g}) "
                    f"on line {table.lines[rows[wild[0]]]}. Replace it with NA, or leave the "
                    "column out."
                )


def _amounts(values: pd.Series, name: str) -> Floats:
    if values.nunique() == 1:
        raise InputError(
            f"{quoted(name)} is constant: {_label(values.iloc[0])} in every row used. "
            "There is nothing to predict, so choose another outcome."
        )
    return values.to_numpy(dtype=np.float64)


def _classes(
    values: pd.Series, name: str, notices: list[str]
) -> tuple[NDArray[Any], tuple[str, ...]]:
    codes, levels = pd.factorize(values, sort=True)
    classes = tuple(map(_label, levels))
    if len(classes) == 1:
        raise InputError(
            f"{quoted(name)} has only one class, {quoted(classes[0])}, in the rows used. "
            "Classification needs at least two, so choose another outcome."
        )
    if len(classes) > MAX_CLASSES:
        numeric = pd.api.types.is_numeric_dtype(values)
        raise InputError(
            f"{quoted(name)} has {len(classes):,} different values, and the limit is {MAX_CLASSES} "
            f"classes. Choose {'regression or ' if numeric else ''}another outcome."
        )
    counts = np.bincount(codes)
    if counts.min() < _RARE_CLASS:
        notices.append(
            f"The class {quoted(classes[counts.argmin()])} has only "
            f"{counted(counts.min(), 'row')}, so the models can hardly learn it."
        )
    return codes, classes


def _varying(chosen: pd.DataFrame, inputs: list[str], notices: list[str]) -> list[str]:
    constant = [name for name in inputs if chosen[name].nunique() == 1]
    if len(constant) == len(inputs):
        raise InputError(
            f"{quoted(constant[0])} is constant in the rows used, so it predicts nothing. "
            "Choose an input that varies."
        )
    notices += [
        f"{quoted(name)} is constant in the rows used, so it is left out." for name in constant
    ]
    return [name for name in inputs if name not in constant]


def _features(table: Table, name: str, values: pd.Series) -> list[tuple[str, Floats]]:
    if table.column(name).kind == "numeric":
        return [(name, values.to_numpy(dtype=np.float64))]
    codes, levels = pd.factorize(values, sort=True)
    if len(levels) > MAX_CATEGORIES:
        raise InputError(
            f"{quoted(name)} is text with {len(levels):,} different values, and an input may have "
            f"{MAX_CATEGORIES}. Leave it out, group its values, or make it numeric."
        )
    # Omitting one of three labels would put it nearer to the others than they are to each other.
    first = 1 if len(levels) == 2 else 0
    return [
        (f"{name} = {levels[code]}", (codes == code).astype(np.float64))
        for code in range(first, len(levels))
    ]


def _label(value: object) -> str:
    return repr(float(value) + 0.0).removesuffix(".0") if isinstance(value, float) else str(value)
