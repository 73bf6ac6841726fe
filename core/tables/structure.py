"""Signs that a table's rows are copies, come in groups, or follow each other in time."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from core.assessment.dependence import Dependence, copies_in, serial_correlation
from core.checks import Floats, Indices
from core.randomness import Stream, uniforms
from core.tables.prepare import Prepared
from core.tables.table import Column
from core.wording import words_of

_GROUP_WORDS = words_of(
    "id pid subject subj participant respondent person patient student pupil user customer animal "
    "plant household family school classroom firm company hospital clinic country site cluster "
    "batch speaker"
)
_TIME_WORDS = words_of("t time timestamp date year quarter month week day period wave")
_SERIAL_LABEL = re.compile(r"\D{0,12}\d+")
_FEWEST_GROUPS, _MANY_GROUPS, _FEWEST_TIMES, _MOST_BLOCKS = 4, 8, 5, 20
_MOST_GROUPINGS = 2
_INPUTS_LOOKED_AT = 20
# Two series that each remember this much, multiplied, have half the evidence that they seem to.
_LEAST_MEMORY = 0.3


def can_group(prepared: Prepared, column: Column) -> bool:
    """Whether its values recur, and are labels or whole numbers."""
    values = prepared.frame[column.name]
    if column.kind != "text" and (np.floor(numbers := values.to_numpy()) < numbers).any():
        return False
    return column.name != prepared.outcome and 1 < values.nunique() < values.count()


def can_order(prepared: Prepared, column: Column) -> bool:
    timelike = column.is_date or column.kind == "numeric"
    return timelike and column.name != prepared.outcome and column.distinct > 2


def copies(prepared: Prepared) -> Dependence:
    return Dependence("copies", copies_in(prepared.sample))


def grouped_by(prepared: Prepared, column: str) -> Dependence:
    return Dependence("groups", prepared.groups(column), column)


def ordered_by(prepared: Prepared, column: str | None) -> Dependence:
    """With no column, the rows' own order."""
    times = np.arange(len(prepared.sample)) if column is None else prepared.times(column)
    return Dependence("time", times, column)


def suspects(prepared: Prepared) -> list[Dependence]:
    """What may let rows leak across random folds, the plainest explanation first."""
    return [*_copies(prepared), *_groupings(prepared), *_order(prepared)]


def _copies(prepared: Prepared) -> Iterator[Dependence]:
    """Coarse values repeat by chance, so rows must repeat far more than with columns shuffled.

    Columns that go together repeat more too, so it is surer where the whole row is a copy.
    """
    whole = [column.name for column in prepared.table.columns if not column.is_id]
    if _repeats(prepared.frame[[prepared.outcome, *prepared.inputs]], times_chance=5) or (
        whole and _repeats(prepared.frame[whole], times_chance=2)
    ):
        yield copies(prepared)


def _repeats(frame: pd.DataFrame, times_chance: float) -> bool:
    repeats = frame.duplicated().sum()
    if repeats < max(3, len(frame) / 20):
        return False
    orders = uniforms(0, Stream.REPEATS, *frame.shape).argsort(axis=0)
    shuffled = pd.DataFrame(np.take_along_axis(frame.to_numpy(), orders, axis=0))
    return bool(repeats > times_chance * shuffled.duplicated().sum())


def _groupings(prepared: Prepared) -> list[Dependence]:
    rows, found = len(prepared.sample), []
    for column in prepared.table.columns:
        if column.distinct < _FEWEST_GROUPS or not can_group(prepared, column):
            continue
        grouping = grouped_by(prepared, column.name)
        groups, alike = grouping.most_folds, grouping.likeness(prepared.sample.targets).max()
        # By chance, that correlation has about this standard error.
        luck = np.sqrt(2 * groups / (rows * max(rows - groups, 1)))
        if 1.1 * groups <= rows and alike > max(2 * luck, 0.1):
            found.append((alike / luck, column, grouping))
    found.sort(key=lambda entry: -entry[0])
    likely = (g for _, column, g in found[:_INPUTS_LOOKED_AT] if _names_units(prepared, column, g))
    return list(likely)[:_MOST_GROUPINGS]


def _names_units(prepared: Prepared, column: Column, grouping: Dependence) -> bool:
    """Whether it names the things that were measured, rather than one of their qualities."""
    if words_of(column.name) & _GROUP_WORDS or column.is_id:
        return True
    sizes, is_input = np.bincount(grouping.values), column.name in prepared.inputs
    if len(sizes) < _MANY_GROUPS or _is_time(column):
        return False
    if column.kind == "text":
        labels = prepared.frame[column.name].dropna().unique()
        if not is_input or all(map(_SERIAL_LABEL.fullmatch, labels)):
            return True
    if np.median(sizes) < 2:  # as any count repeats now and then
        return False
    others = np.flatnonzero(np.array(prepared.sources) != column.name)[:_INPUTS_LOOKED_AT]
    inputs = prepared.sample.x[:, others]
    if column.kind == "numeric":  # what merely rises with it, as with any measurement, is no sign
        trend = np.vander(prepared.frame[column.name].rank(pct=True).fillna(0).to_numpy(), 2)
        inputs = inputs - trend @ np.linalg.lstsq(trend, inputs)[0]
    alike = np.median(grouping.likeness(inputs)) if len(others) else 0
    planned = _runs(grouping.values) == len(sizes) or not np.ptp(sizes)
    # A measured input that others follow along a curve is no label either.
    return bool(planned or alike > (0.95 if is_input and column.kind == "numeric" else 0.7))


def _order(prepared: Prepared) -> Iterator[Dependence]:
    columns = [
        column.name
        for column in prepared.table.columns
        if _is_time(column) and can_order(prepared, column) and column.distinct >= _FEWEST_TIMES
    ]
    # A date is preferred to the rows' own order, unless it explains much less.
    memories = {name: _memory(prepared, name) for name in columns[:4]}
    if max(memories.values(), default=0) > max(_LEAST_MEMORY, 0.8 * _memory(prepared, None)):
        yield ordered_by(prepared, max(memories, key=memories.__getitem__))
    elif _memory(prepared, None) > _LEAST_MEMORY:
        yield ordered_by(prepared, None)


def _memory(prepared: Prepared, column: str | None) -> float:
    """How much the outcome, times how much an input, resembles its last value in this order."""
    order = np.argsort(ordered_by(prepared, column).values, kind="stable")
    x, y = prepared.sample.x[order], prepared.sample.targets[order]
    outcome, steps = serial_correlation(y).max(), np.diff(x, axis=0)
    if outcome < _LEAST_MEMORY:
        return 0.0
    in_order = (steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)
    for place in np.flatnonzero(in_order):
        counts_rows = (steps[:, place] == 1).all() and _wanders(y)
        if counts_rows or _is_time(prepared.table.column(prepared.sources[place])):
            return float(outcome)  # time itself is an input
    # A table that is merely sorted has neighbours alike too, but only in what it is sorted by.
    sorted_by = [np.ones((len(x), 1)), y, x[:, in_order]]
    if column is None:
        sorted_by += [np.eye(codes.max() + 1)[codes] for codes in _blocks(prepared)]
    known = np.hstack(sorted_by)
    known /= np.maximum(np.abs(known).max(axis=0), 1e-300)
    free = x[:, ~in_order & ((x != 0) & (x != 1)).any(axis=0)]  # labels come in stretches anyway
    left = free - known @ np.linalg.lstsq(known, free)[0]
    varies = left.std(axis=0) > 1e-6 * free.std(axis=0)
    return float(outcome * serial_correlation(left[:, varies]).max(initial=0))


def _blocks(prepared: Prepared) -> list[Indices]:
    """The codes of columns with a few values, each of which fills one stretch of the table."""
    few = (column for column in prepared.table.columns if 1 < column.distinct <= _MOST_BLOCKS)
    codes = (pd.factorize(prepared.frame[column.name])[0] + 1 for column in few)
    return [found for found in codes if _runs(found) == len(np.unique(found))][:4]


def _wanders(y: Floats) -> bool:
    """Noise around a curve undoes each step with the next. A wandering series does not."""
    steps = np.diff(y[:, 0])
    steps -= steps.mean()
    return bool(-0.3 * (steps @ steps) < steps[1:] @ steps[:-1] < 0.8 * (steps @ steps))


def _is_time(column: Column) -> bool:
    words = words_of(column.name) - {"of", "no", "index", "step", "number"}
    named = bool(words) and words <= _TIME_WORDS and column.name != "T"  # a temperature
    return column.is_date or (column.kind == "numeric" and named)


def _runs(codes: Indices) -> int:
    return int(np.count_nonzero(np.diff(codes))) + 1
