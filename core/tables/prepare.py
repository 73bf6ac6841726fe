"""A table and a choice of columns → a Sample."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.checks import LARGEST, Floats, Indices, InputError
from core.language import tr, trn
from core.reporting import notify, reporting
from core.sample import Sample
from core.schema import Schema, coded
from core.tables.choices import MAX_CATEGORIES, MAX_CLASSES, MIN_ROWS, TASKS, guess_task
from core.tables.dataframes import table_of
from core.tables.doubts import marked_missing, spelling_doubts
from core.tables.frames import with_types_of
from core.tables.limits import MAX_COLUMNS
from core.tables.paths import or_from_path
from core.tables.reader import parse_table
from core.tables.table import Table
from core.wording import quoted, sentences

_RARE_CLASS = 5


@dataclass(frozen=True, eq=False)
class Prepared:
    """A table's usable rows as a sample, and what else the table knows of those rows."""

    sample: Sample
    outcome: str
    features: tuple[str, ...]  # a name for each column of sample.x, such as "island = Dream"
    notices: tuple[str, ...]
    table: Table = field(repr=False)
    rows: Indices = field(repr=False)  # each point's row of the table
    # For each of the table's columns that is used: its labels, or none if it is numeric.
    labels: Mapping[str, tuple[str, ...]] = field(repr=False)

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(self.labels)

    @property
    def lines(self) -> Indices:
        """Each point's line in the file, from 1."""
        return self.table.lines[self.rows]

    @cached_property
    def frame(self) -> pd.DataFrame:
        """Every column, for the sample's rows."""
        return self.table.frame.iloc[self.rows]

    @property
    def sources(self) -> list[str]:
        """For each feature, the column that it comes from."""
        return [name for name, labels in self.labels.items() for _ in coded(labels) or [name]]

    def groups(self, *columns: str) -> Indices:
        """A number for each row, shared where these columns agree. A row with no value is alone."""
        cells = self.frame[[self.table.column(name).name for name in columns]]
        codes = pd.factorize(_keys(cells).where(cells.notna().any(axis=1)))[0]
        return np.where(codes < 0, codes.max() + np.cumsum(codes < 0), codes)

    def times(self, column: str) -> Floats:
        """A column of dates or numbers as ranks in time. A row with none counts as earliest."""
        if self.table.column(column).kind != "numeric" and column not in self.table.times:
            raise InputError(
                tr(
                    "{column} holds neither dates nor numbers, so it has no order.",
                    column=quoted(column),
                )
            )
        dated = self.table.times.get(column)
        moments = self.frame[column] if dated is None else pd.Series(dated[self.rows])
        return np.asarray(moments.rank(method="min").fillna(0), dtype=np.float64)

    def test_sample(
        self, data: bytes, name: str, new: Sequence[str] = (), **options: Any
    ) -> Sample:
        """A second file's rows, coded as the sample is. Columns are matched by name.

        A row is dropped if the sample has one with the same values in the columns `new`.
        """
        return self.matched(self.read_alike(data, name, **options), new).sample

    def read_alike(self, data: bytes, name: str, **options: Any) -> Table:
        """Another file, in which a column of the same name is of the same kind."""
        kinds = {
            column.name: column.kind for column in self.table.columns if column.kind != "empty"
        }
        options.setdefault("kinds", kinds)
        return _read(data, name, **options)

    def matched(self, other: Table, new: Sequence[str] = ()) -> "Prepared":
        """The rows of another table that the sample's models can predict."""
        names = [self.outcome, *self.inputs]
        if absent := [name for name in names if name not in other.frame]:
            raise InputError(
                tr(
                    "{name} has no column {absent}. A test file needs the outcome "
                    "and every input, under the same names.",
                    name=quoted(other.name),
                    absent=quoted(absent[0]),
                )
            )
        rows = np.flatnonzero(other.frame[names].notna().all(axis=1))
        _refuse_infinities(other, names, rows)
        notices = []
        if gaps := len(other.frame) - len(rows):
            notices.append(
                trn("Dropped {count} row with a gap.", "Dropped {count} rows with a gap.", gaps)
            )
        if new and set(new) <= set(other.frame):
            seen = _keys(other.frame[list(new)].iloc[rows]).isin(_keys(self.frame[list(new)]))
            if seen.any():
                notices.append(
                    trn(
                        "Dropped {count} row whose subject or copy is in the table.",
                        "Dropped {count} rows whose subjects or copies are in the table.",
                        seen.sum(),
                    )
                )
            rows = rows[~seen]
        chosen, classes = other.frame[names].iloc[rows], self.sample.classes
        if classes:
            chosen[self.outcome] = chosen[self.outcome].map(_label)
        for name, labels in {self.outcome: classes, **self.labels}.items():
            if labels and not (known := chosen[name].isin(labels).to_numpy()).all():
                notices.append(
                    trn(
                        "Dropped {count} row with a new label in {name}, such as {label}.",
                        "Dropped {count} rows with a new label in {name}, such as {label}.",
                        (~known).sum(),
                        name=quoted(name),
                        label=quoted(chosen[name][~known].iloc[0]),
                    )
                )
                chosen, rows = chosen[known], rows[known]
        if not len(rows):
            said = tr("No row of {name} can be tested.", name=quoted(other.name))
            raise InputError(sentences(said, *notices))
        y = chosen[self.outcome].map(classes.index) if classes else chosen[self.outcome]
        sample = _sample(chosen, self.labels, self.outcome, y, classes, rows)
        return replace(self, sample=sample, notices=tuple(notices), table=other, rows=rows)


def prepare(table: Table, outcome: str, inputs: Sequence[str], task: str | None = None) -> Prepared:
    """The complete rows, in the table's order, with text inputs as indicator columns."""
    inputs = list(dict.fromkeys(inputs))
    _check_columns(table, outcome, inputs)
    if task not in (None, *TASKS):
        raise InputError(f"The task must be regression or classification, not {quoted(task)}.")
    classify = (task or guess_task(table, outcome)) == "classification"
    if not classify and table.column(outcome).kind == "text":
        raise InputError(
            tr(
                "Regression predicts numbers, but {outcome} holds text. Choose "
                "classification, or make the column numeric.",
                outcome=quoted(outcome),
            )
        )

    names = [outcome, *inputs]
    rows, notices = _complete_rows(table.frame[names].isna())
    _refuse_infinities(table, names, rows)
    chosen = table.frame[names].iloc[rows]
    notices += [doubt for name in names for doubt in spelling_doubts(name, chosen[name])]

    if classify:
        y, classes = _classes(chosen[outcome], outcome, notices)
    else:
        y, classes = _amounts(chosen[outcome], outcome), ()
    labels = {
        name: _labels(table, name, chosen[name]) for name in _varying(chosen, inputs, notices)
    }
    features = Schema(labels).features
    if len(features) > MAX_COLUMNS:
        raise InputError(
            tr(
                "With a column for each text label there are {count:,} inputs, and "
                "the limit is {max_columns}. Leave out some of the text columns.",
                count=len(features),
                max_columns=MAX_COLUMNS,
            )
        )
    sample = _sample(chosen, labels, outcome, y, classes, rows)
    return Prepared(sample, outcome, features, tuple(notices), table, rows, labels)


@reporting
@or_from_path
def read_prepared(
    data: bytes,
    name: str,
    outcome: str,
    inputs: Sequence[str],
    task: str | None = None,
    **options: Any,
) -> Prepared:
    """`read_sample`'s sample, with its features' names, its groups and times, and a test file."""
    inputs = [inputs] if isinstance(inputs, str) else inputs
    if not isinstance(inputs, Iterable):
        raise InputError(f"inputs must list the names of columns, not be {inputs!r}.")
    table = _read(data, name, **options)
    for column in options.get("kinds") or ():
        table.column(column)
    prepared = prepare(table, outcome, inputs, task)
    if isinstance(data, pd.DataFrame):
        prepared = replace(prepared, sample=with_types_of(data, prepared.sample))
    notify(*table.notices, *prepared.notices)
    return prepared


@reporting
@or_from_path
def read_sample(
    data: bytes,
    name: str,
    outcome: str,
    inputs: Sequence[str],
    task: str | None = None,
    **options: Any,
) -> Sample:
    """A file's complete rows as a Sample, as the lab makes it.

    `options` are `read_table`'s, and `missing`: the codes that mean "missing", by column name.
    """
    return read_prepared(data, name, outcome, inputs, task, **options).sample


def _read(
    data: bytes, name: str, missing: Mapping[str, Iterable[float]] | None = None, **options: Any
) -> Table:
    if isinstance(data, pd.DataFrame):
        table = table_of(data, options.get("kinds") or {})
    else:
        table = parse_table(data, name, **options)
    return table if missing is None else marked_missing(table, missing)


def _keys(cells: pd.DataFrame) -> pd.Series:
    return pd.util.hash_pandas_object(cells, index=False).astype("UInt64")


def _check_columns(table: Table, outcome: str, inputs: list[str]) -> None:
    for name in (outcome, *inputs):
        if table.column(name).distinct == 0:
            raise InputError(tr("{name} has no values. Choose another column.", name=quoted(name)))
    if outcome in inputs:
        raise InputError(
            tr("{outcome} is the outcome, so it cannot also be an input.", outcome=quoted(outcome))
        )
    if not inputs:
        raise InputError(
            tr("Choose at least one input: another column to predict the outcome from.")
        )


def _complete_rows(missing: pd.DataFrame) -> tuple[Indices, list[str]]:
    rows = np.flatnonzero(~missing.to_numpy().any(axis=1))
    dropped = len(missing) - len(rows)
    gaps = missing.sum()
    worst = {"name": quoted(gaps.idxmax()), "gaps": gaps.max()}
    if len(missing) < MIN_ROWS:
        raise InputError(
            trn(
                "The table has only {count} row, too few to cross-validate. "
                "It needs at least {least}.",
                "The table has only {count} rows, too few to cross-validate. "
                "It needs at least {least}.",
                len(missing),
                least=MIN_ROWS,
            )
        )
    if len(rows) < MIN_ROWS:
        raise InputError(
            tr(
                "Too few rows have a value in every chosen column: {rows}, where at least "
                "{least} are needed. {name} has the most gaps ({gaps:,}), so try without it.",
                rows=len(rows),
                least=MIN_ROWS,
                **worst,
            )
        )
    notice = trn(
        "Dropped {count} row with a missing value. {name} has the most gaps ({gaps:,}).",
        "Dropped {count} rows with a missing value. {name} has the most gaps ({gaps:,}).",
        dropped,
        **worst,
    )
    return rows, [notice] if dropped else []


def _refuse_infinities(table: Table, names: list[str], rows: Indices) -> None:
    for name in names:
        if table.column(name).kind == "numeric":
            values = table.frame[name]
            is_wild = np.abs(values.to_numpy()) >= LARGEST
            if is_wild.any() and len(wild := values[is_wild & values.index.isin(rows)]):
                raise InputError(
                    tr(
                        "{name} is infinite or too large to work with ({wild:g}) on "
                        "line {lines}. Replace it with NA, or leave the column "
                        "out.",
                        name=quoted(name),
                        wild=wild.iloc[0],
                        lines=table.lines[wild.index[0]],
                    )
                )


def _amounts(values: pd.Series, name: str) -> Floats:
    if values.nunique() == 1:
        raise InputError(
            tr(
                "{name} is constant: {values} in every row used. There is nothing "
                "to predict, so choose another outcome.",
                name=quoted(name),
                values=_label(values.iloc[0]),
            )
        )
    return values.to_numpy(dtype=np.float64)


def _classes(
    values: pd.Series, name: str, notices: list[str]
) -> tuple[NDArray[Any], tuple[str, ...]]:
    codes, levels = pd.factorize(values, sort=True)
    classes = tuple(map(_label, levels))
    if len(classes) == 1:
        raise InputError(
            tr(
                "{name} has only one class, {classes}, in the rows used. "
                "Classification needs at least two, so choose another outcome.",
                name=quoted(name),
                classes=quoted(classes[0]),
            )
        )
    if len(classes) > MAX_CLASSES:
        said = tr(
            "{name} has {count:,} different values, and the limit is {most} classes.",
            name=quoted(name),
            count=len(classes),
            most=MAX_CLASSES,
        )
        if pd.api.types.is_numeric_dtype(values):
            raise InputError(sentences(said, tr("Choose regression or another outcome.")))
        raise InputError(sentences(said, tr("Choose another outcome.")))
    counts = np.bincount(codes)
    if counts.min() < _RARE_CLASS:
        notices.append(
            trn(
                "The class {name} has only {count} row, so the models can hardly learn it.",
                "The class {name} has only {count} rows, so the models can hardly learn it.",
                counts.min(),
                name=quoted(classes[counts.argmin()]),
            )
        )
    return codes, classes


def _varying(chosen: pd.DataFrame, inputs: list[str], notices: list[str]) -> list[str]:
    constant = [name for name in inputs if chosen[name].nunique() == 1]
    if len(constant) == len(inputs):
        raise InputError(
            tr(
                "{constant} is constant in the rows used, so it predicts nothing. "
                "Choose an input that varies.",
                constant=quoted(constant[0]),
            )
        )
    notices += [
        tr("{name} is constant in the rows used, so it is left out.", name=quoted(name))
        for name in constant
    ]
    return [name for name in inputs if name not in constant]


def _labels(table: Table, name: str, values: pd.Series) -> tuple[str, ...]:
    if table.column(name).kind == "numeric":
        return ()
    labels = tuple(pd.factorize(values, sort=True)[1])
    if len(labels) > MAX_CATEGORIES:
        raise InputError(
            tr(
                "{name} is text with {count:,} different values, and an input may "
                "have {max_categories}. Leave it out, group its values, or make it "
                "numeric.",
                name=quoted(name),
                count=len(labels),
                max_categories=MAX_CATEGORIES,
            )
        )
    return labels


def _sample(
    chosen: pd.DataFrame,
    labels: Mapping[str, tuple[str, ...]],
    outcome: str,
    y: Any,
    classes: tuple[str, ...],
    rows: Indices,
) -> Sample:
    schema = Schema(labels)
    return Sample(schema.encoded(chosen), y, classes).named(schema, outcome, rows)


def _label(value: object) -> str:
    return repr(float(value) + 0.0).removesuffix(".0") if isinstance(value, float) else str(value)
