"""A comparison on screen: the curves, the league of families and the readouts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.estimate import error_title, error_top, estimate_chart
from components.figures.path_chart import PathChart, Series, rigid_to_flexible
from components.framework.elements import Content, button, el, table
from components.framework.picture import Card, Panel, Picture, Readout
from components.labs.your_data import controls as c
from components.labs.your_data.advice import Advice, area, error_decimals
from components.labs.your_data.code import comparison_script
from components.labs.your_data.comparison import Comparison
from components.labs.your_data.downloads import Lines, downloads
from components.labs.your_data.rows import words_for
from components.teaching.wording import number
from core.models.least_squares import COLLINEAR

WAITING = "–"


class Origin(NamedTuple):
    """Where a sample came from."""

    code: str  # Python that makes `sample`, and any `groups`, `times` or `final`
    lines: Lines


class Report:
    def __init__(self, comparison: Comparison, origin: Origin) -> None:
        self._comparison, self._origin = comparison, origin
        self._advice, self._league = Advice(comparison), league(comparison)
        self._chart = self._curves()

    def picture(self, index: int, left: Sequence[Card]) -> Picture:
        comparison = self._comparison
        right: list[Card] = [self._league]
        if self._chart:
            has_knob = comparison.flexibility.family.knob
            right.insert(0, self._chart.at(index) if has_knob else self._chart.unmarked())
        return Picture(
            [left, right],
            self._advice.at(index),
            self._readouts(index),
            # A table's own note says it better, by naming the columns.
            [notice for notice in comparison.fit_notices if notice != COLLINEAR],
            comparison_script(comparison, self._origin.code, index),
            downloads(comparison, index, self._origin.lines),
        )

    def _curves(self) -> PathChart | None:
        """A family with no flexibility is a level line across the curve of one that has some."""
        comparison, baseline = self._comparison, self._comparison.trial.baseline
        shown, family = comparison.shown, comparison.flexibility.family
        drawn, train, estimate = shown.entrant, comparison.training_errors, comparison.estimate
        rivals, names = [], family.title
        top = max(error_top(train, estimate.mean), round_up(1.1 * shown.error))
        if family.knob is None:
            curved = [e for e in comparison.entrants.values() if comparison.family(e).knob]
            if not curved:
                return None
            drawn, rivals = curved[0], [Series(family.short_title, shown.error, theme.INK)]
            names = f"{names} against {comparison.family(drawn).title}"
            train, estimate = drawn.train, drawn.estimate
            top = max(error_top(train, estimate.mean), round_up(1.1 * shown.error))
        elif comparison.recheck and not np.isnan(other := comparison.other_errors).all():
            label = words_for(comparison.recheck.trial.dependence).label
            rivals = [Series(label, other, theme.BIAS, "dash")]
            top = max(top, error_top(other[~np.isnan(other)]))
        if baseline < 1.5 * top:  # any higher, and it would flatten the curves
            top = max(top, round_up(1.05 * baseline))
        return estimate_chart(
            comparison.flexibility
            if family.knob
            else rigid_to_flexible(comparison.family(drawn), estimate.levels),
            train,
            estimate,
            classes=comparison.classes,
            more=[Series("Baseline", baseline, theme.MUTED, "dot"), *rivals],
            top=top,
            title=f"{names}, {_method(comparison)}",
            click_also={c.MODEL.key: drawn.name},
        )

    def _readouts(self, index: int) -> list[Readout]:
        comparison, shown = self._comparison, self._advice.number
        train, estimate = comparison.training_errors[index], comparison.estimate.mean[index]
        readouts = main_readouts(
            comparison.classes,
            [shown(value) for value in (train, estimate, comparison.trial.baseline)],
            comparison.flexibility.title_at(index),
        )
        if comparison.recheck:
            others = comparison.other_errors
            words = words_for(comparison.recheck.trial.dependence)
            value = WAITING if np.isnan(others[index]) else shown(others[index])
            readouts.insert(
                2, Readout("other-estimate", words.label, value, theme.BIAS, words.hint)
            )
        if comparison.final_error is not None:
            final, hint = shown(comparison.final_error), comparison.title(comparison.ranking.winner)
            readouts.append(Readout("final-error", "Final test", final, theme.TEST, hint, "test"))
        return readouts


def main_readouts(
    classes: bool, values: Sequence[str] = (WAITING,) * 3, title: str = "no model yet"
) -> list[Readout]:
    """They show before there is anything to put in them, so that the figures keep their size."""
    train, estimate, baseline = values
    guess = "guess the commonest class" if classes else "guess the mean"
    return [
        Readout("train-error", "Training error", train, theme.TRAIN, error_title(classes).lower()),
        Readout("estimate", "Cross-validated", estimate, theme.ESTIMATE, title),
        Readout("baseline", "Baseline", baseline, theme.MUTED, guess),
    ]


def unfinished(comparison: Comparison, left: Sequence[Card]) -> Picture:
    caption = "The models are being cross-validated."
    return Picture([left, league(comparison)], caption, main_readouts(comparison.classes))


def league(comparison: Comparison) -> Panel:
    by_area = comparison.finished and comparison.ranking.by_area
    decimals = error_decimals(comparison)

    def row(name: str) -> list[Content]:
        if not comparison.finished:
            state = "done" if name in comparison.entrants else "working…"
            return [comparison.entries[name].family.title, state]
        best = comparison.ranking.standings[name]
        cells = [f"{number(best.error, decimals)} ± {number(best.spread, decimals)}"]
        *others, judged = cells + [area(best.area)] * by_area
        return [
            button(comparison.title(best), {c.MODEL.key: name}, class_="link"),
            *others,
            el("strong", f"★ {judged}") if best is comparison.ranking.winner else judged,
        ]

    wider: Content = ""
    is_narrow = comparison.ask[c.COMPARE] != c.WIDER
    if is_narrow and comparison.finished:
        changes = {c.COMPARE.key: c.WIDER}
        wider = button("Try more models", changes, class_="link", id="more-models")
    header = [wider, "Cross-validated error", *["Area under ROC"] * by_area]
    body = table(header, map(row, comparison.entries), "compact")
    return Panel("families", "The best of each family", [body])


def _method(comparison: Comparison) -> str:
    trial = comparison.trial
    if trial.split.forward:
        return "forward in time"
    if trial.split.count == len(trial.sample):
        return "leaving one out"
    return f"over {trial.split.count} folds" + " of groups" * (trial.dependence.kind != "none")
