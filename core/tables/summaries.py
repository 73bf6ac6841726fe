"""Find the rows that summarise others: totals, means, spreads and the like, in any language.

A row is a summary if its numbers are a statistic of the other rows, and luck can hardly explain
that. So each sign is weighed as the chance that a row of data would show it, and they multiply.
"""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from core.checks import LARGEST, Floats
from core.language import N_, tr
from core.tables.columns import Cells
from core.tables.grid import Row
from core.tables.numerals import is_word
from core.tables.remedies import Notice
from core.wording import quoted

Mask = NDArray[np.bool_]

_MOST_SUMMARIES = 20
_MOST_COLUMNS = 12
_CERTAIN, _DOUBTFUL = 1e-3, 0.03
_WORD_FOR_A_NUMBER, _AFTER_BLANK, _ODD_LABEL, _NO_LABEL = 2e-3, 0.01, 0.05, 1e4
# A row has about this many statistics to match by luck.
_TRIES = 12
_WEAK_MATCH, _MISMATCH = 1.5, 4
# A row of data can match these in every column at once: by a tie, or because it counts the rows.
_TIES = ("minimum", "maximum", "median", "quartile", "upper quartile")
_LEAST_CHANCE = dict.fromkeys(_TIES, 0.002) | {"range": 0.02, "count": 0.1}
_QUARTILES = ("25%", "50%", "75%")
_DECIMALS = re.compile(r"[.,](\d+)\D*$")
_DIGITS = re.compile(r"\d+")


def find_summaries(
    body: list[Row], columns: dict[int, Cells]
) -> tuple[dict[int, str], list[Notice]]:
    """The reason to skip each summary, by line, and notices of rows that only might be one."""
    if len(body) < 3:
        return {}, []
    below, above = _Evidence(body, columns, step=1), _Evidence(body, columns, step=-1)
    subtotals = _subtotals(below)
    reasons, notices = {body[at].line: tr("a subtotal") for at in subtotals}, []
    for evidence in (below, above):
        is_data = np.array([row.line not in reasons for row in evidence.body])
        chance, start, names = min(_last_rows(evidence, is_data), default=(1, 0, []))
        # In a ranking, the largest value is often about as large as all the others together.
        could_lead = evidence is above and set(names) <= {"total", ""}
        if chance < (_CERTAIN**2 if could_lead else _CERTAIN):
            for row, name in zip(evidence.body[start:], names, strict=True):
                reasons[row.line] = tr("the {statistic} of the other rows", statistic=_shown(name))
        elif chance < _DOUBTFUL and (len(names) > 1 or names[0] in ("total", "mean")):
            row = evidence.body[start]
            said = tr(
                "Line {line}, {text}, is read as data, but it could be the {statistic} of the "
                "other rows. If so, delete such lines.",
                line=row.line,
                text=quoted(row.text),
                statistic=_shown(names[0]),
            )
            notices.append(Notice(said))
    return reasons, notices


def _shown(statistic: str) -> str:
    return tr(statistic or N_("summary"))


class _Statistics:
    def __init__(self, values: Floats) -> None:
        """`values` are in rising order."""
        self._sorted = values
        count, spread = len(values), values.std(ddof=1)
        low, middle, high = np.interp(
            np.array([1, 2, 3]) * (count - 1) / 4, np.arange(count), values
        )
        self._named = (
            *((N_("total"), values.sum()), (N_("mean"), values.mean()), (N_("count"), count)),
            *((N_("standard deviation"), spread), ("standard deviation", values.std())),
            *((N_("variance"), spread**2), ("variance", values.var()), (N_("median"), middle)),
            *((N_("standard error"), spread / count**0.5), (N_("range"), values[-1] - values[0])),
            *((N_("minimum"), values[0]), (N_("maximum"), values[-1])),
            *((N_("quartile"), low), (N_("upper quartile"), high)),
        )

    def chances(self, value: float, rounding: float) -> dict[str, float]:
        """For each statistic that rounds to `value`, the chance that a value of the data would."""
        values, chances = self._sorted, {}
        largest = np.abs(values[[0, -1]]).max()
        for name, statistic in self._named:
            slack, rarity = rounding + 1e-9 * abs(statistic), 1.0
            if name == "total" and min(abs(statistic), abs(value)) > largest > 0:
                # A published total was added up before its parts were rounded.
                slack += min(rounding * len(values) ** 0.5, abs(statistic) / 200)
                rarity = (largest / statistic) ** 4 / _TRIES
                # A few small counts add up to a small number, which is no surprise in any row.
                rarity = max(rarity, (4 * rounding / statistic) ** 2)
            if abs(value - statistic) <= slack:
                near = np.searchsorted(values, [value - 1.01 * slack, value + 1.01 * slack])
                width = max(values[-1], value) - min(values[0], value)
                # Data crowd in the middle of their range.
                chances[name] = rarity * max(
                    np.ptp(near) / len(values), 4 * slack / max(width, 4 * slack)
                )
        return chances


class _Evidence:
    """About the last rows; with a `step` of -1, the table is upside down."""

    def __init__(self, body: list[Row], columns: dict[int, Cells], step: int) -> None:
        self.body, self.columns = body[::step], columns
        self.is_lone = {place: cells.is_lone[::step] for place, cells in columns.items()}
        self.gaps = [False, *[row.after_blank for row in body[1:]][::step], False]
        self.numbers = {
            place: np.where(np.abs(values) < LARGEST, values, np.nan)[::step]
            for place, cells in columns.items()
            if (values := cells.likely_values()) is not None
        }
        known = [
            (place, x, count)
            for place, x in self.numbers.items()
            if (count := np.isfinite(x).sum()) > 1
        ]
        self._rising = {place: x.argsort()[:count] for place, x, count in known[-_MOST_COLUMNS:]}

    def labels(self, at: int) -> list[int]:
        """The columns in which a row has a word of its own, and not one of a series like S1, S2."""
        row = self.body[at]
        return [
            place
            for place in self.columns
            if self.is_lone[place][at]
            and (is_word(cell := row.cell(place)) or self._names_a_quartile(cell, place))
            and _DIGITS.sub("0", cell) != self._series(place)
        ]

    def _names_a_quartile(self, cell: str, place: int) -> bool:
        return cell in _QUARTILES and not any("%" in row.cell(place) for row in self.body[:3])

    def _series(self, place: int) -> str | None:
        """The shape that the labels of a column share, if they are numbered."""
        rows = self.body[1], self.body[len(self.body) // 3]
        one, other = (_DIGITS.sub("0", row.cell(place)) for row in rows)
        return one if one == other and "0" in one else None

    def of_form(self, at: int) -> float:
        """The chance that a row of data would be labelled as this one is."""
        labels = self.labels(at)
        if (first := min(self.columns)) in labels and first in self.numbers:
            return _WORD_FOR_A_NUMBER
        if any(self.columns[place].labels_recur or self._series(place) for place in labels):
            return _ODD_LABEL
        if labels:
            return 1
        has_a_gap = not self.body[at].cell(first) and self.is_lone[first][at]
        return 1 if has_a_gap else _NO_LABEL

    def is_set_apart(self, at: int) -> bool:
        return self.gaps[at] and not any(self.gaps[max(at - _MOST_SUMMARIES, 1) : at])

    def statistics(self, rows: Mask) -> dict[int, _Statistics]:
        columns = {place: self.numbers[place][at[rows[at]]] for place, at in self._rising.items()}
        return {place: _Statistics(values) for place, values in columns.items() if len(values) > 1}

    def of_values(self, at: int, statistics: dict[int, _Statistics]) -> tuple[float, str]:
        """The chance that a row of data would match a statistic this well, and which one."""
        cells = [
            column.chances(value, _rounding(self.body[at].cell(place)))
            for place, column in statistics.items()
            if not np.isnan(value := self.numbers[place][at])
        ]
        matches = []
        for name in {name for cell in cells for name in cell}:
            chances = [cell[name] for cell in cells if name in cell]
            # Beside its totals, a row may hold rates, which are weighted and match nothing.
            misses = len(cells) - len(chances)
            if name == "total" or misses <= len(chances):
                chance = float(np.prod(chances)) * _MISMATCH ** min(misses, 3)
                matches.append((_TRIES * max(chance, _LEAST_CHANCE.get(name, 0)), name))
        return min(matches, default=(1, ""))


def _last_rows(evidence: _Evidence, is_data: Mask) -> Iterator[tuple[float, int, list[str]]]:
    """Each run of last rows that could be summaries: its chance, its start and its statistics."""
    end, unlabelled = len(evidence.body), 0
    for start in range(end - 1, max(end - _MOST_SUMMARIES, 2) - 1, -1):
        unlabelled += not evidence.labels(start)
        if not is_data[start] or unlabelled > 5:
            return
        statistics = evidence.statistics(is_data & (np.arange(end) < start))
        apart = evidence.is_set_apart(start)
        total, names = _AFTER_BLANK if apart else 1.0, []
        for at in range(start, end):
            chance, name = evidence.of_values(at, statistics)
            form = evidence.of_form(at)
            form = min(form, 1) if apart else form
            if name and chance < 1 and chance * form < _MISMATCH:
                total *= chance * form
            elif name and form <= 1 and (apart or not evidence.is_set_apart(at + 1)):
                # A weak match, such as a minimum of 0, stands or falls with the rows around it.
                total *= _WEAK_MATCH * (max(form, _ODD_LABEL) if at > start else 1)
            elif evidence.labels(at) and (apart or at > start):
                total, name = total * _MISMATCH, ""  # a statistic that we do not know
            else:
                break
            names.append(name)
        else:
            known = sum(map(bool, names))
            if any(
                names.count(name) > 1
                for name in names
                if name not in ("", "total", "standard deviation")
            ):
                continue  # rows of data that tie
            if "minimum" in names and "maximum" in names:
                total /= _TRIES**1.5  # luck would scatter over the statistics, not pick this pair
            # Against a few rows much could pass for a statistic, but hardly for five of them.
            in_proportion = len(names) <= start / 2 or (known >= 5 and total < _CERTAIN**2)
            if 2 * known >= len(names) and (apart or in_proportion or form < _ODD_LABEL):
                yield total, start, names


def _subtotals(evidence: _Evidence) -> list[int]:
    """The rows that cut the whole table into runs, each the sum of the run above it."""
    if len(evidence.numbers) == len(evidence.columns):
        return []
    for values in evidence.numbers.values():
        found, total, largest = [], 0.0, 0.0
        for at, value in enumerate(np.nan_to_num(values).tolist()):
            if value > largest > 0 and abs(value - total) <= 1e-9 * value:
                found.append(at)
                total = largest = 0.0
            else:
                total, largest = total + value, max(largest, value)
        labelled = (
            evidence.of_form(at) <= 1 or evidence.body[at].filled < evidence.body[at - 1].filled
            for at in found
        )
        if len(found) > 1 and found[-1] >= len(values) - 2 > 6 and all(labelled):
            return found
    return []


def _rounding(cell: str) -> float:
    decimals = _DECIMALS.search(cell)
    return 0.5 * 0.1 ** len(decimals[1][:20]) if decimals else 0.5
