"""A table's times to an event: a first guess at their columns and codes, and the rows to use."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core.checks import LARGEST, Flags, Floats, Indices, InputError
from core.language import tr
from core.tables.table import Column, Table
from core.wording import quoted, words_of

MOST_CODES, MOST_GROUPS, MOST_COEFFICIENTS = 12, 8, 40
# Words in a column's name, the surest first.
_TIME_NAMES = (
    words_of("time futime duration tenure followup survtime lenfol tiempo"),
    words_of("days weeks months years week survival"),
)
_EVENTS = words_of(
    "event events dead died death deceased failed failure fail relapse relapsed recurrence "
    "recurred progressed progression arrest arrested churn churned observed uncensored"
)
_CENSORED = words_of("censored alive living survived")
# Published tables use 1 under these names both for an event and for censoring.
_EITHER = words_of("cens censor censors censoring cnsr surv survival")
_EVENT_NAMES = (words_of("event status fustat fstat") | _EVENTS, _CENSORED, _EITHER)
_YES, _NO = words_of("yes y true t"), words_of("no n false f not non none without free")


class Durations(NamedTuple):
    rows: Indices  # of the table
    time: Floats
    event: Flags


def can_code_events(column: Column) -> bool:
    return 0 < column.distinct <= MOST_CODES


def guess_columns(table: Table) -> tuple[str | None, str | None]:
    """The time and the event, by their names alone."""

    def first(columns: list[Column], names: Sequence[set[str]]) -> str | None:
        return next((c.name for words in names for c in columns if words_of(c.name) & words), None)

    amounts = [it for it in table.columns if it.kind == "numeric" and it.distinct > 2]
    time = first([it for it in amounts if "age" not in words_of(it.name)], _TIME_NAMES)
    coded = [it for it in table.columns if can_code_events(it) and it.name != time]
    # "marital_status" is no event, so a name with no other words goes first.
    known = set[str]().union(*_EVENT_NAMES)
    coded.sort(key=lambda it: (not words_of(it.name) <= known, it.distinct > 2))
    plain = [it for it in coded if words_of(it.name) <= known]
    return time, first(plain, _EVENT_NAMES) or first(coded, _EVENT_NAMES)


def levels_of(values: pd.Series) -> list[Any]:
    return sorted(values.dropna().unique().tolist())


def guess_events(name: str, levels: Sequence[Any]) -> list[Any] | None:
    """The values that mean the event, or None if the table does not settle that."""
    words = words_of(name)
    if all(isinstance(it, str) for it in levels):
        said = {it: words_of(it) for it in levels}
        if not all(len(it) == 1 and it <= _YES | _NO for it in said.values()):
            return _by_meaning(said)
        positive = [it for it in levels if said[it] <= _YES]
    elif set(levels) <= {0, 1} or set(levels) <= {1, 2}:
        if 2 in levels and words & _CENSORED:  # 1 = yes and 2 = no, or the other way round
            return None
        positive = [it for it in levels if it == max(1, *levels)]
    else:
        return None
    if words & _CENSORED:
        return None if words & _EVENTS else [it for it in levels if it not in positive]
    return None if words & _EITHER and not words & (_EVENTS | {"status"}) else positive


def _by_meaning(said: dict[str, set[str]]) -> list[Any] | None:
    def is_event(words: set[str]) -> bool | None:
        if bool(words & _EVENTS) == bool(words & (_CENSORED | {"lost"})):
            return None
        return bool(words & _EVENTS) != bool(words & _NO - {"n", "f"})

    meanings = {label: is_event(words) for label, words in said.items()}
    known = set(meanings.values())
    if None not in known:
        return [label for label, it in meanings.items() if it]
    if len(said) == len(known) == 2:  # the other of two is the opposite
        return [label for label, it in meanings.items() if it or (it is None and False in known)]
    return None


def durations(
    table: Table, time: str, event: str, events: Sequence[Any], group: str | None
) -> Durations:
    """The rows with a time, a status and any group. `events` are the values that mean the event."""
    frame = table.frame
    if table.column(time).kind != "numeric":
        raise InputError(
            tr(
                "{name} holds text or dates. The time must be a number, such as the days from the "
                "start to the event.",
                name=quoted(time),
            )
        )
    if time == event:
        raise InputError(tr("The time and the event must be two different columns."))
    rows = np.flatnonzero(frame[[time, event, *filter(None, [group])]].notna().all(axis=1))
    if not len(rows):
        raise InputError(tr("No row has a value in every one of the chosen columns."))
    times = _numbers(table, time, rows)
    if (times < 0).any():
        raise InputError(
            tr(
                "{name} is negative ({value}) on line {line}, and a time to an event cannot be. "
                "Correct it, or replace it with NA if it means “missing”.",
                name=quoted(time),
                value=f"{times[times < 0][0]:g}",
                line=table.lines[rows[times < 0][0]],
            )
        )
    if not times.any():
        raise InputError(tr("{name} is 0 in every row, so no time passes.", name=quoted(time)))
    happened = frame[event].iloc[rows].isin(events).to_numpy()
    if not happened.any():
        raise InputError(
            tr(
                "There is no event in {name}: every row counts as censored, so survival cannot be "
                "estimated. Check which value means the event.",
                name=quoted(event),
            )
        )
    return Durations(rows, times, happened)


def label_of(value: Any) -> str:
    return value if isinstance(value, str) else f"{value:.10g}"


class Design(NamedTuple):
    x: Floats
    names: list[str]
    references: list[str]  # the label that each labelled column is set against
    code: str  # Python that makes `x` from `rows`


def design(table: Table, rows: Indices, names: Sequence[str], group: str | None) -> Design:
    """Text, and the group, give a 0/1 column for each label but the first."""
    columns, terms, references, code = [], [], [], []
    for name in names:
        values = table.frame[name].iloc[rows]
        if values.nunique() < 2:
            said = tr("{name} does not vary in the complete rows. Leave it out.", name=quoted(name))
            raise InputError(said)
        if name != group and table.column(name).kind == "numeric":
            columns.append(_numbers(table, name, rows))
            terms.append(name)
            code.append(f"rows[{name!r}]")
            continue
        first, *others = levels_of(values)
        references.append(f"{name} = {label_of(first)}")
        for level in others[: MOST_COEFFICIENTS + 1]:
            columns.append((values == level).to_numpy(float))
            terms.append(f"{name} = {label_of(level)}")
            code.append(f"rows[{name!r}] == {level!r}")
    if len(terms) > MOST_COEFFICIENTS:
        raise InputError(
            tr(
                "These inputs and their labels need more than {most} hazard ratios. Untick some.",
                most=MOST_COEFFICIENTS,
            )
        )
    stacked = f"x = np.column_stack([{', '.join(code)}]).astype(float)\n"
    return Design(np.column_stack(columns), terms, references, stacked)


def _numbers(table: Table, name: str, rows: Indices) -> Floats:
    values = table.frame[name].to_numpy(float)[rows]
    if (wild := np.abs(values) >= LARGEST).any():
        raise InputError(
            tr(
                "{name} is infinite or too large on line {line}. Replace it with NA.",
                name=quoted(name),
                line=table.lines[rows[wild][0]],
            )
        )
    return values
