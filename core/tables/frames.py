"""A user's DataFrame → a Sample, by the rules for a file."""

from typing import Any

import numpy as np
from pandas.api.types import infer_dtype

from core.checks import InputError
from core.reporting import notify, reporting
from core.sample import Sample
from core.schema import Schema, labels_in
from core.tables.choices import default_inputs
from core.tables.dataframes import table_of, with_text_names
from core.tables.prepare import prepare
from core.wording import quoted


@reporting
def sample_from(frame: Any, outcome: Any, inputs: Any = None, task: str | None = None) -> Sample:
    frame = with_text_names(frame)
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


def column_name(name: Any, what: str) -> str:
    if not (isinstance(name, tuple) or np.isscalar(name)):
        raise InputError(f"{what} must be the name of a column, not a {type(name).__name__}.")
    return str(name)
