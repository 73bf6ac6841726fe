"""What a user hands to `explore`, checked, and the links that show it."""

from dataclasses import dataclass
from os import PathLike
from typing import Any
from urllib.parse import urlencode

from core.checks import InputError
from core.language import tr
from core.models.base import Model
from core.models.estimator import Estimator, as_model
from core.populations.catalogue import named_curve, named_mixture
from core.sample import Sample
from core.tables import limits
from core.tables.dataframes import with_text_names
from core.tables.frames import column_name
from core.tables.reader import read_table
from core.wording import quoted

YOURS = "yours"  # the link value of the model, and of the table
TABLE_LAB = "your-data"
TRIAL_ROWS = 200


@dataclass(frozen=True)
class OwnTable:
    frame: Any
    outcome: str = ""  # with none, the lab suggests one, as it does the inputs
    inputs: tuple[str, ...] = ()
    classes: bool | None = None  # whether the outcome is a class, if that is settled


@dataclass(frozen=True)
class Exhibit:
    model: Model | None
    table: OwnTable | None
    tasks: tuple[bool, ...]  # True if the model takes classes, and False if it takes numbers

    @property
    def probabilities(self) -> bool:
        model = self.model
        if isinstance(model, Estimator):
            return all(hasattr(model.configured(at), "predict_proba") for at in model.levels)
        return True

    @property
    def links(self) -> dict[str, str]:
        """For each lab that can show these, its query. The first is the one to open."""
        links: dict[str, dict[str, str]] = {}
        model = {"model": YOURS} if self.model else {}
        if self.table:
            classes = self.tasks[0] if len(self.tasks) == 1 else self.table.classes
            task = {} if classes is None else {"task": _task(classes)}
            links[TABLE_LAB] = {"data": YOURS} | task | model
        if True in self.tasks:
            links["classification"] = links["thresholds"] = model
            links["bias-variance"] = model | {"view": "classes" if self.probabilities else "rates"}
            links["cross-validation"] = model | {"task": _task(True)}
        if False in self.tasks:
            links |= dict.fromkeys(("regression", "bias-variance", "cross-validation"), model)
        return {lab: f"?{urlencode(values)}" for lab, values in links.items()}

    @property
    def opening(self) -> str:
        lab, query = next(iter(self.links.items()), ("", ""))
        return lab.removeprefix("classification") + query


def exhibit_of(model: Any, data: Any, outcome: Any) -> Exhibit:
    if hasattr(model, "iloc") or isinstance(model, Sample | str | PathLike):
        raise InputError("The model comes first. For a table alone, write explore(data=…).")
    if data is None and outcome is not None:
        raise InputError("outcome names a column of data, so give data too.")
    own = None if model is None else as_model(model)
    tasks = tuple(classes for classes in (True, False) if own and _takes(own, classes))
    if own and not tasks:
        raise InputError(tr("{model} fits none of the labs’ populations.", model=own.name))
    table = None if data is None else _table(data, outcome)
    if own and isinstance(data, Sample):
        own.despite_gaps(own.supported, data)
    return Exhibit(own, table, tasks)


def trial_sample(classes: bool) -> Sample:
    """Like those that the simulated labs open on."""
    return (named_mixture() if classes else named_curve()).sample(TRIAL_ROWS, 1)


def _takes(model: Model, classes: bool) -> bool:
    """A user's estimator is not fitted here: it may be slow, and its faults belong on the page."""
    sample = trial_sample(classes)
    try:
        if isinstance(model, Estimator):
            model.require_support(sample)
        else:
            model.at([min(*model.levels, model.limit(sample))]).fit(sample)
    except InputError:
        return False
    return True


def _table(data: Any, outcome: Any) -> OwnTable:
    if isinstance(data, Sample):
        if outcome not in (None, data.outcome):
            raise InputError(f"This Sample’s outcome is {quoted(data.outcome)}, not {outcome!r}.")
        frame = with_text_names(data.to_frame())
        return OwnTable(frame, data.outcome, tuple(frame.columns[:-1]), bool(data.classes))
    is_file = isinstance(data, bytes | str | PathLike)
    frame = with_text_names(read_table(data, "table") if is_file else data)
    if frame.shape[1] > limits.MAX_COLUMNS or frame.empty:
        raise InputError(
            f"The table has {len(frame):,} rows and {frame.shape[1]:,} columns. "
            f"It needs some of each, and at most {limits.MAX_COLUMNS} columns."
        )
    name = "" if outcome is None else column_name(outcome, "outcome")
    if outcome is not None and name not in frame:
        raise InputError(
            f"The table has no column {quoted(name)}. It has {', '.join(map(quoted, frame))}."
        )
    return OwnTable(frame, name)


def _task(classes: bool) -> str:
    return "classification" if classes else "regression"
