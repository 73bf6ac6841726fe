"""A user's DataFrame → a Sample, by the rules for a file. Its types say what is text."""

from collections.abc import Container
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from core.checks import InputError
from core.reporting import notify
from core.sample import Sample
from core.schema import Schema, labels_in
from core.tables.choices import default_inputs
from core.tables.prepare import prepare
from core.tables.table import Table, describe
from core.wording import quoted

NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


def sample_from(frame: Any, outcome: Any, inputs: Any, task: str | None) -> Sample:
    frame = with_text_names(frame)
    if inputs is not None:
        inputs = [inputs] if isinstance(inputs, str) or not np.iterable(inputs) else inputs
    outcome = column_name(outcome, "outcome")
    chosen = None if inputs is None else [column_name(name, "An input") for name in inputs]
    wanted = frame if chosen is None else frame.filter(list(dict.fromkeys([outcome, *chosen])))
    table = table_of(wanted, numeric=[outcome] if task == "regression" else [])
    if chosen is None:
        chosen = list(default_inputs(table, outcome))
        if left_out := [name for name in frame if name not in (outcome, *chosen)]:
            notify(
                f"Left out {', '.join(map(quoted, left_out))}: an input is not chosen by itself if "
                "it is an id, constant, free text or mostly missing. To choose, give inputs=[…]."
            )
    prepared = prepare(table, outcome, chosen, task)
    notify(*prepared.notices)

    # The table holds labels as text. The sample keeps the frame's own, and their order.
    used = frame.iloc[prepared.rows]
    labelled = [name for name in prepared.inputs if table.column(name).kind == "text"]
    labels = {name: labels_in(used[name], name) for name in labelled}
    schema = Schema(
        {name: labels.get(name, ()) for name in prepared.inputs},
        {name: used[name].dtype for name in labelled},
    )
    y, classes = prepared.sample.y, prepared.sample.classes
    if classes and table.column(outcome).kind == "text":
        y, classes = used[outcome].to_numpy(object), labels_in(used[outcome], outcome)
        y = np.array([classes.index(label) for label in y])
    return Sample(schema.encoded(used), y, classes).named(schema, outcome, prepared.rows)


def with_text_names(frame: Any) -> pd.DataFrame:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"The table must be a pandas DataFrame, not {type(frame).__name__}.")
    names = pd.Index([str(name) for name in frame.columns])
    if not names.is_unique:
        raise InputError(
            f"Two columns are named {quoted(names[names.duplicated()][0])}. Rename one."
        )
    return frame.set_axis(names, axis="columns")


def column_name(name: Any, what: str) -> str:
    if not (isinstance(name, tuple) or np.isscalar(name)):
        raise InputError(f"{what} must be the name of a column, not a {type(name).__name__}.")
    return str(name)


def table_of(frame: pd.DataFrame, numeric: Container[object] = ()) -> Table:
    """Columns of true and false that are listed as `numeric` become 1 and 0."""
    series, columns = {}, []
    for place, name in enumerate(frame):
        values = frame[name].reset_index(drop=True)
        held = infer_dtype(values)
        is_number = held in NUMBERS or (held == "boolean" and name in numeric)
        if is_number:
            values = pd.Series(values.to_numpy(np.float64, na_value=np.nan))
        else:
            values = values.astype(object).map(str, na_action="ignore")
        series[name] = values
        kind: Any = "numeric" if is_number else "text"
        columns.append(
            describe(str(name), kind, values, first=place == 0, unnamed=False, is_date=False)
        )
    return Table(
        name="The DataFrame",
        frame=pd.DataFrame(series),
        columns=tuple(columns),
        lines=np.arange(1, len(frame) + 1),
        times={},
        format="DataFrame",
        encoding=None,
        separator=None,
        decimal=".",
        sheets=(),
        sheet=None,
        header_row=0,
        skipped=(),
        blank_lines=0,
        notices=(),
    )
