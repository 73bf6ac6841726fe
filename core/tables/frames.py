"""A user's DataFrame → a Sample that holds it as it is."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from core.checks import InputError
from core.given import as_pandas
from core.language import tr
from core.reporting import notify, reporting
from core.sample import Sample, class_labels, dropped_rows
from core.schema import Schema, holds_labels, labels_in, places_among
from core.tables.choices import TASKS, default_inputs, guess_task
from core.tables.dataframes import table_of, with_text_names
from core.tables.doubts import spelling_doubts
from core.tables.table import Table
from core.wording import quoted


@reporting
def sample_from(frame: Any, outcome: Any, inputs: Any = None, task: str | None = None) -> Sample:
    """Every row of a pandas or polars DataFrame that has an outcome, with any gaps in its inputs.

    `inputs` defaults to every other usable column. `task` is "regression" or "classification".
    """
    own, frame = frame, with_text_names(frame)
    if inputs is not None:
        inputs = [inputs] if isinstance(inputs, str) or not np.iterable(inputs) else inputs
    outcome = column_name(outcome, "outcome")
    chosen = None if inputs is None else [column_name(name, "An input") for name in inputs]
    wanted = frame if chosen is None else frame.filter(list(dict.fromkeys([outcome, *chosen])))
    is_share = task == "regression" and infer_dtype(frame.get(outcome, [])) == "boolean"
    table = table_of(wanted, {outcome: "numeric"} if is_share else {})
    if chosen is None:
        chosen = list(default_inputs(table, outcome))
        if left_out := [name for name in frame if name not in (outcome, *chosen)]:
            notify(
                tr(
                    "Left out {names}: an input is not chosen by itself if it is an id, constant, "
                    "free text or mostly missing. To choose, give inputs=[…].",
                    names=", ".join(map(quoted, left_out)),
                )
            )
    chosen = list(dict.fromkeys(chosen))
    classify = _checked_task(table, outcome, chosen, task)
    rows = np.flatnonzero(frame[outcome].notna())
    if lost := len(frame) - len(rows):
        notify(dropped_rows(lost, quoted(outcome), f"{lost:,}"))
    text = [name for name in (outcome, *chosen) if table.column(name).kind == "text"]
    for name in text:
        notify(*spelling_doubts(name, table.frame[name].dropna()))

    x = frame[chosen].iloc[rows]
    if isinstance(own, pd.DataFrame):
        given_x, given_y = x, frame[outcome].iloc[rows].infer_objects()
    else:
        given_x, given_y = own[chosen][rows], own[outcome][rows]
    y, labels = as_pandas(given_y), None
    classes: tuple[Any, ...] = ()
    if classify:
        found = labels_in(y, outcome) if outcome in text else tuple(np.unique(y).tolist())
        y, labels = places_among(y, found, outcome), class_labels(found)
        classes = found if outcome in text else tuple(map(_spelling, found))
    sample = Sample(given_x, np.asarray(y, dtype=float), classes, Schema.of(x, text))
    sample.outcome, sample.rows, sample.labels = outcome, rows, labels
    sample.keep_outcomes(given_y)
    return sample


def with_types_of(frame: Any, sample: Sample) -> Sample:
    """A table's sample holds floats and text. A Pipeline wants the frame's values and types."""
    if sample.schema is None or frame is None:
        return sample
    labels, dtypes = dict(sample.schema.labels), {}
    for name, texts in labels.items():
        if name in frame and (own := _own_labels(frame[name], texts)) is not None:
            labels[name], dtypes[name] = own, frame[name].dtype
    other = sample.named(Schema(labels, dtypes), sample.outcome, sample.rows)
    if sample.outcome in frame and (own := _own_labels(frame[sample.outcome], sample.classes)):
        other.labels = class_labels(own)
    return other


def _own_labels(column: Any, texts: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """The values that these spell; None if the column was read as another kind."""
    if not (texts and holds_labels(column)):
        return None if texts else ()
    own = {str(label): label for label in labels_in(column.dropna(), column.name)}
    return tuple(own[text] for text in texts) if set(texts) <= set(own) else None


def _checked_task(table: Table, outcome: str, inputs: list[str], task: str | None) -> bool:
    """Whether it is classification."""
    for name in (outcome, *inputs):
        if table.column(name).distinct == 0:
            raise InputError(tr("{name} has no values. Choose another column.", name=quoted(name)))
    column, name = table.column(outcome), quoted(outcome)
    if outcome in inputs:
        said = tr("{name} is the outcome, so it cannot also be an input.", name=name)
    elif not inputs:
        said = tr("Choose at least one input: another column to predict the outcome from.")
    elif task not in (None, *TASKS):
        said = tr("The task must be regression or classification, not {task}.", task=quoted(task))
    elif column.distinct == 1:
        said = tr("{name} is constant, so there is nothing to predict.", name=name)
    elif task == "regression" and column.kind == "text":
        said = tr("Regression predicts numbers, but {name} holds text.", name=name)
    else:
        return (task or guess_task(table, outcome)) == "classification"
    raise InputError(said)


def _spelling(number: Any) -> str:
    return repr(float(number) + 0.0).removesuffix(".0")


def column_name(name: Any, what: str) -> str:
    if not (isinstance(name, tuple) or np.isscalar(name)):
        raise InputError(f"{what} must be the name of a column, not a {type(name).__name__}.")
    return str(name)
