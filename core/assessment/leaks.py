"""What flatters random folds: rows of one subject, copies, time, and the outcome among the inputs.

Each is a sign, and no proof. `python -m benchmarks leaks` measures how often they err.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.assessment.dependence import Dependence, serial_correlation
from core.checks import Floats, Indices, InputError
from core.randomness import Stream, permutation
from core.tables.choices import MAX_CLASSES, SUGGESTED_CATEGORIES
from core.tables.prepare import Prepared, prepare
from core.tables.table import Column, Table
from core.wording import words_of

# Words in a column's name: for who was measured, for where, and for what sort of thing it was.
_SUBJECTS = words_of(
    "id pid subject subj participant respondent person patient volunteer donor individual student "
    "pupil child user customer worker employee athlete player speaker animal mouse rat plant"
)
_PLACES = words_of(
    "name household family school classroom firm company hospital clinic country site cluster batch"
)
_QUALITIES = words_of(
    "species type kind class category group treatment condition dose level grade variety breed "
    "region season sex gender age size"
)
_NAMES = words_of("name first last full given surname nickname")
_LABELS = words_of("id name no nr num number code")
_TIMES = words_of("t time timestamp date year quarter month week day period wave")
_SERIAL_LABEL = re.compile(r"\D{0,12}\d+")
_FEWEST_GROUPS, _MANY_GROUPS, _FEWEST_TIMES, _MANY_TIMES, _MOST_BLOCKS = 3, 8, 5, 20, 20
_MOST_LOOKED_AT = 20
# Two series that each remember this much, multiplied, have half the evidence that they seem to.
_LEAST_MEMORY = 0.3
_FEWEST_TO_GIVE_AWAY = 30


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
    columns = _copied_columns(prepared) or (prepared.outcome, *prepared.inputs)
    return Dependence("copies", prepared.groups(*columns), columns)


def grouped_by(prepared: Prepared, column: str) -> Dependence:
    return Dependence("groups", prepared.groups(column), (column,))


def ordered_by(prepared: Prepared, column: str | None) -> Dependence:
    """With no column, the rows' own order."""
    if column is None:
        return Dependence("time", np.arange(len(prepared.sample)))
    return Dependence("time", prepared.times(column), (column,))


def dependence_in(prepared: Prepared) -> Dependence:
    """What ties the rows together. Copies share their subject and their date, so those go first."""
    if grouping := subjects(prepared):
        return grouping
    order = _order(prepared)
    if not (order and order.columns) and _copied_columns(prepared):
        return copies(prepared)
    return order or Dependence.none(len(prepared.sample))


def subjects(prepared: Prepared) -> Dependence | None:
    """The groups whose outcomes are most alike, or larger ones that hold them whole."""
    rows, found = len(prepared.sample), []
    for column in prepared.table.columns:
        if column.distinct < _FEWEST_GROUPS or _is_time(column) or not can_group(prepared, column):
            continue
        grouping = grouped_by(prepared, column.name)
        groups, alike = grouping.most_folds, grouping.likeness(prepared.sample.targets).max()
        # By chance, that correlation has about this standard error.
        luck = np.sqrt(2 * groups / (rows * max(rows - groups, 1)))
        if groups >= _FEWEST_GROUPS and 1.1 * groups <= rows and alike > max(2 * luck, 0.1):
            found.append((alike, column, grouping))
    found.sort(key=lambda entry: -entry[0])
    likely = [g for _, column, g in found[:_MOST_LOOKED_AT] if _names_units(prepared, column, g)]
    whole = (
        grouping
        for grouping in likely
        if prepared.groups(*likely[0].columns, *grouping.columns).max() < likely[0].most_folds
    )
    return min(whole, key=lambda grouping: grouping.most_folds, default=next(iter(likely), None))


def giveaways(prepared: Prepared) -> list[str]:
    """The inputs that are the outcome in another form: rescaled, transformed, cut or recoded."""
    y, classes = prepared.sample.y, prepared.sample.classes
    if len(y) < _FEWEST_TO_GIVE_AWAY:
        return []

    def gives_away(name: str) -> bool:
        codes, levels = prepared.frame[name].factorize(sort=True)
        x = np.asarray(codes if prepared.labels[name] else prepared.frame[name], dtype=float)
        if classes:
            return _is_cut(x, y)
        if len(levels) <= MAX_CLASSES and _is_cut(y, codes):
            return True
        return len(levels) > 2 and any(_rises(a, y) and _rises(y, a) for a in (x, -x))

    return list(filter(gives_away, prepared.inputs))


def safe_inputs(
    table: Table, outcome: str, inputs: Sequence[str], task: str, tied: bool
) -> tuple[list[str], list[str]]:
    """The inputs worth suggesting, and those that give the outcome away, unless all do.

    If rows may be `tied`, their subject's name is no input either: it says nothing of a new one.
    """
    try:
        prepared = prepare(table, outcome, inputs, task)
    except InputError:
        return list(inputs), []
    leaking, grouping = giveaways(prepared), subjects(prepared) if tied else None
    unsafe = [*leaking, *(grouping.columns if grouping else ())]
    if set(prepared.inputs) <= set(unsafe):
        return list(inputs), []
    return [name for name in inputs if name not in unsafe], leaking


def _rises(values: Floats, along: Floats) -> bool:
    """Rounding makes ties, but only a slip of the pen makes a fall."""
    steps = np.diff(values[np.lexsort((values, along))])
    return bool((steps < 0).sum() <= 0.02 * np.count_nonzero(steps))


def _is_cut(values: Floats, codes: Indices) -> bool:
    """Whether the codes are bands of these values, and not just groups that lie far apart."""
    bands = sorted((values[codes == code] for code in np.unique(codes)), key=np.mean)
    lows, highs = np.array([band.min() for band in bands]), np.array([band.max() for band in bands])
    if sorted(map(len, bands))[-2] < _FEWEST_TO_GIVE_AWAY // 3 or (highs[:-1] > lows[1:]).any():
        return False
    # A rounded copy leaves a few rows on the border, in both bands.
    if np.isin(values, lows[1:][highs[:-1] == lows[1:]]).mean() >= 0.02:
        return False
    feet, heads = np.array([np.quantile(band, [0.1, 0.9]) for band in bands]).T
    spread = np.sqrt(sum(band.var() * len(band) for band in bands) / len(values))
    is_coded = min(len(np.unique(band)) for band in bands if len(band) >= 10) <= 5
    return bool(is_coded or (feet[1:] - heads[:-1]).max() < 1.5 * spread)


def _copied_columns(prepared: Prepared) -> tuple[str, ...]:
    """The chosen columns if rows repeat in them beyond chance, or else the table's, or none."""
    table = [column.name for column in prepared.table.columns if not column.is_id]
    chosen = (prepared.outcome, *prepared.inputs)
    tried = dict.fromkeys([chosen, tuple(dict.fromkeys([*chosen, *table]))])
    return next((names for names in tried if _are_copied(prepared, names)), ())


def _are_copied(prepared: Prepared, names: Sequence[str]) -> bool:
    """Different people can share coarse values. But then some column is free of the others, and
    shuffling it leaves about as many repeats. In copies, every column follows the rest."""
    rows = len(prepared.sample)
    # A row is the sum of its cells' hashes, so one column is swapped by a subtraction.
    cells = [
        np.random.PCG64(place).random_raw(rows)[prepared.frame[name].factorize()[0]]
        for place, name in enumerate(names)
    ]
    whole = np.sum(cells, axis=0)

    def repeats(keys: NDArray[np.uint64]) -> int:
        return rows - _runs(np.sort(keys))

    found, repeated = repeats(whole), (np.unique(whole, return_counts=True)[1] > 1).sum()
    if repeated < max(3, (rows - found) / 50):
        return False
    orders = [permutation(place, Stream.REPEATS, rows) for place in range(len(cells))]
    shuffled = [cell[order] for cell, order in zip(cells, orders, strict=True)]
    for cell, other in zip(cells, shuffled, strict=True):
        chance, most = repeats(whole - cell + other), repeats(whole - cell)
        if found < min(3 * chance, (chance + most) / 2):
            return False
    return found > 2 * repeats(np.sum(shuffled, axis=0))


def _names_units(prepared: Prepared, column: Column, grouping: Dependence) -> bool:
    """Whether it names the things that were measured, rather than one of their qualities."""
    words, sizes = words_of(column.name), np.bincount(grouping.values)
    # "patient_id" names patients, and "patient_age" does not.
    about = words - _LABELS or words
    if column.is_id or about <= _SUBJECTS:
        return True
    if about & _QUALITIES:
        return False
    alike = _likeness_of_measures(prepared, column, grouping)
    if sizes @ sizes < 2 * sizes.sum():  # most rows are alone, as when two cars share a name
        return bool(alike.mean() > 0.9)
    is_text, is_many = column.kind == "text", len(sizes) >= _MANY_GROUPS
    is_named = about <= _PLACES or bool(words & {"id", "name"})
    labels = prepared.frame[column.name].dropna().unique()
    is_serial = is_text and all(map(_SERIAL_LABEL.fullmatch, labels))
    if is_text and (len(sizes) > SUGGESTED_CATEGORIES or (is_many and (is_named or is_serial))):
        return True
    # A label that all but settles the outcome is learned by heart, whatever else was measured.
    settles = grouping.likeness(prepared.sample.targets).min() > 0.9
    if (is_text and about <= _NAMES) or (settles and (is_named or (is_text and is_many))):
        return True
    is_planned = _runs(grouping.values) == len(sizes) or not np.ptp(sizes)
    if is_many and is_named and (is_planned or words & _LABELS or np.median(alike) > 0.1):
        return True
    # Otherwise the measurements must tell the groups apart, as they do one person from another.
    if is_named or is_serial or (is_planned and is_many):
        return bool(np.median(alike) > 0.3)
    least = 0.5 if is_text or is_planned else 0.7
    return len(sizes) > _FEWEST_GROUPS and bool(np.median(alike) > least)


def _likeness_of_measures(prepared: Prepared, column: Column, grouping: Dependence) -> Floats:
    """The intraclass correlation of each of the table's other numeric columns."""
    names = [
        other.name
        for other in prepared.table.columns
        if other.kind == "numeric"
        and other.name not in (column.name, prepared.outcome)
        and not (other.is_id or _is_time(other) or other.distinct < 2)
    ]
    ranks = prepared.frame[names[:_MOST_LOOKED_AT]].rank(pct=True).fillna(0.5).to_numpy()
    if not names:
        return np.zeros(1)
    if column.kind == "numeric":  # what merely follows it, as with any measurement, is no sign
        own = np.asarray(prepared.frame[column.name].rank(pct=True).fillna(0), dtype=np.float64)
        ranks = _residuals(ranks, np.vander(own, min(max(grouping.most_folds // 3, 2), 6)))
    return grouping.likeness(ranks)


def _order(prepared: Prepared) -> Dependence | None:
    columns = [column.name for column in prepared.table.columns if _is_clock(prepared, column)]
    # A date is preferred to the rows' own order, unless it explains much less.
    memories = {name: _memory(prepared, name) for name in columns[:4]}
    as_listed = _memory(prepared, None)
    if max(memories.values(), default=0) > max(_LEAST_MEMORY, 0.8 * as_listed):
        return ordered_by(prepared, max(memories, key=memories.__getitem__))
    return ordered_by(prepared, None) if as_listed > _LEAST_MEMORY else None


def _memory(prepared: Prepared, column: str | None) -> float:
    """How much the outcome, times how much an input, resembles its last value in this order."""
    sample = prepared.sample
    order = np.lexsort((sample.tie_rank, ordered_by(prepared, column).values))
    x, y = sample.x[order], sample.targets[order]
    if serial_correlation(y).max() < _LEAST_MEMORY:
        return 0.0
    # A table that is merely sorted has neighbours alike too, but only in what it is sorted by.
    blocks = [] if column else _blocks(prepared)
    outcome = serial_correlation(_varying(_residuals(y, *blocks), y)).max(initial=0)
    steps = np.sign(np.diff(x, axis=0))
    in_order = np.abs(steps.sum(axis=0)) > 0.8 * np.abs(steps).sum(axis=0)
    for place in np.flatnonzero(in_order):
        counts_rows = (np.diff(x[:, place]) == 1).all() and _wanders(y)
        if counts_rows or _is_clock(prepared, prepared.table.column(prepared.sources[place])):
            return float(outcome)  # time itself is an input
    is_free = ~in_order & ((x != 0) & (x != 1)).any(axis=0)  # labels come in stretches anyway
    # As ranks, or a few wild values in a row would decide.
    ranks = np.column_stack([np.searchsorted(np.sort(one), one) for one in x.T]).astype(float)
    free = ranks[:, is_free]
    left = _varying(_residuals(free, y, ranks[:, in_order], *blocks), free)
    inputs = serial_correlation(left) if left.size else np.zeros(1)
    is_sorted = (
        _runs(sample.y) <= 3 * len(sample.classes)
        if sample.classes
        else abs(np.sign(np.diff(sample.y)).mean()) > 0.8
    )
    # Listed class by class, rows are often alike in batches. A series wanders in most inputs.
    if is_sorted and not column and np.median(inputs) < 0.7:
        return 0.0
    return float(outcome * inputs.max())


def _blocks(prepared: Prepared) -> list[Floats]:
    """Indicators of columns with a few values, each of which fills one stretch of the table."""
    few = (c for c in prepared.table.columns if 1 < c.distinct <= _MOST_BLOCKS)
    codes = (prepared.frame[c.name].factorize()[0] + 1 for c in few if c.name != prepared.outcome)
    listed = [found for found in codes if _runs(found) == len(np.unique(found))]
    return [np.eye(found.max() + 1)[found] for found in listed[:4]]


def _residuals(columns: Floats, *known: Floats) -> Floats:
    design = np.hstack([np.ones((len(columns), 1)), *known])
    design /= np.maximum(np.abs(design).max(axis=0), 1e-300)
    return np.asarray(columns - design @ np.linalg.lstsq(design, columns)[0])


def _varying(left: Floats, whole: Floats) -> Floats:
    return left[:, left.std(axis=0) > 1e-6 * whole.std(axis=0)]


def _wanders(y: Floats) -> bool:
    """Noise around a curve undoes each step with the next. A wandering series does not."""
    steps = np.diff(y[:, 0])
    steps -= steps.mean()
    return bool(-0.3 * (steps @ steps) < steps[1:] @ steps[:-1] < 0.8 * (steps @ steps))


def _is_clock(prepared: Prepared, column: Column) -> bool:
    """Many rows in each of a few years are a survey that was repeated, and no series."""
    fewest = np.clip(len(prepared.sample) / 5, _FEWEST_TIMES, _MANY_TIMES)
    return _is_time(column) and can_order(prepared, column) and column.distinct >= fewest


def _is_time(column: Column) -> bool:
    words = words_of(column.name) - {"of", "no", "index", "step", "number"}
    named = bool(words) and words <= _TIMES and column.name != "T"  # a temperature
    return column.is_date or (column.kind == "numeric" and named)


def _runs(codes: NDArray[np.integer]) -> int:
    return int(np.count_nonzero(np.diff(codes))) + 1
