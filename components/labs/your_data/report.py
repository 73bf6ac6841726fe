"""A comparison on screen: its findings, the curves and the league of families."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from math import nan

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.estimate import error_title, error_top, estimate_chart, estimate_path
from components.figures.path_chart import PathChart
from components.framework.ask import Ask
from components.framework.elements import Content, button, download_button, el, table
from components.framework.findings import Finding, Path, Quantity
from components.framework.picture import Card, Columns, Frames, Panel, Picture
from components.framework.settings import VIEW
from components.framework.wording import number, sentences
from components.labs.your_data import controls as c
from components.labs.your_data import downloads
from components.labs.your_data.advice import advice
from components.labs.your_data.code import comparison_code
from components.labs.your_data.comparison import Comparison
from components.labs.your_data.fit_figures import fit_cards
from components.labs.your_data.notes import about
from components.labs.your_data.source import Source
from components.teaching import sweeps
from components.teaching.scripts import script
from components.teaching.verdicts import beats_the_slider
from core.assessment.comparison import AREA_DECIMALS, Trial
from core.language import tr
from core.models.least_squares import COLLINEAR
from core.tables.prepare import Prepared


def models_view(ask: Ask, source: Source, prepared: Prepared) -> Picture | Frames:
    comparison = source.compared(prepared)
    if not comparison.finished:
        return unfinished(comparison)
    buttons = [
        download_button(tr("Curves as CSV"), downloads.CURVES),
        download_button(tr("Predictions as CSV"), downloads.PREDICTIONS),
    ]
    if comparison.final is not None:
        buttons.append(download_button(tr("Final test as CSV"), downloads.FINAL))
    if comparison.ranking.by_area or comparison.ranking.overlooked:
        buttons.append(button(tr("Set a threshold"), {VIEW.key: "threshold"}))
    elif comparison.flexibility.family.shows == "coefficients":
        buttons.append(button(tr("Coefficients"), {VIEW.key: "coefficients"}))
    card, notes = fit_cards(comparison), about(ask, source, prepared, comparison.notices, buttons)
    return Report(comparison).frames(lambda index: [card(index), notes])


class Report:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison, flexibility = comparison, comparison.flexibility
        self._sweep, entrant = sweeps.along(flexibility), comparison.entrant
        train, estimate, baseline = main_readouts(comparison.classes)
        title, decimals = flexibility.family.title, comparison.decimals
        self._baseline = replace(baseline, value=comparison.trial.baseline, decimals=decimals)
        paths = [
            Path(
                train.key,
                self._sweep,
                entrant.train,
                train.name,
                train.hint,
                colour=train.colour,
                code="error_curve(model, sample, sample).train[0]",
            ),
            replace(estimate_path(self._sweep, entrant.estimate), name=estimate.name),
        ]
        if (errors := comparison.shuffled_errors) is not None:
            other = Path(
                "other-estimate", self._sweep, errors, tr("Random folds"), tr("these leak")
            )
            paths.append(
                replace(
                    other, short=tr("Random"), colour=theme.BIAS, dash="dash", code="other.mean[0]"
                )
            )
        self._paths = [replace(path, model=title, decimals=decimals) for path in paths]

    def frames(self, left: Callable[[int], Sequence[Card]]) -> Picture | Frames:
        comparison, flexibility = self._comparison, self._comparison.flexibility
        (verdict, more), notices = advice(comparison), []
        if flexibility.family.shows == "coefficients":
            # A table's own note on collinearity says it better, by naming the columns.
            said = flexibility.model.fit(comparison.trial.sample).notices
            notices = [notice for notice in said if notice != COLLINEAR]
        if (error := comparison.final_error) is not None:
            winner = comparison.ranking.winner
            final = Quantity(
                "final-error", error, tr("Final test"), comparison.title(winner), answer="test"
            )
            more.append(
                replace(
                    final,
                    model=comparison.family(winner).title,
                    code="tested.test[0]",
                    decimals=comparison.decimals,
                )
            )

        def picture(index: int) -> Picture:
            def drawing() -> Columns:
                chart = self._chart
                curves = (
                    [chart.at(index) if flexibility.family.knob else chart.unmarked()]
                    if chart
                    else []
                )
                return [left(index), [*curves, self._league]]

            found = [
                path.at(index, hint=path.hint or flexibility.title_at(index))
                for path in self._paths
            ]
            found += [self._baseline, *more]
            typed = ""
            if (
                beats_the_slider(flexibility, index, comparison.entrant.estimate.mean)
                and not comparison.ranking.by_area
            ):
                typed = tr(
                    "The typed {level} beats the slider’s values.", level=flexibility.name_at(index)
                )
            code = script(comparison_code(comparison, index), found)
            files = downloads.downloads(comparison, index)
            return Picture(drawing, sentences(verdict, typed), found, notices, code, files)

        return flexibility.frames(picture)

    @cached_property
    def _league(self) -> Panel:
        return league(self._comparison)

    @cached_property
    def _chart(self) -> PathChart | None:
        """A family with no flexibility is a level line across the curve of one that has some."""
        comparison, family = self._comparison, self._comparison.flexibility.family
        drawn, sweep, names = comparison.entrant, self._sweep, family.title
        others = [
            path for path in self._paths[2:] if family.knob and not np.isnan(path.values).all()
        ]
        more: list[Finding] = [self._baseline, *others]
        if family.knob is None:
            curved = [e for e in comparison.entrants.values() if comparison.family(e).knob]
            if not curved:
                return None
            drawn, rival = curved[0], comparison.family(curved[0])
            sweep = sweeps.rigid_to_flexible(rival, drawn.estimate.levels)
            more.append(Quantity("level", comparison.shown.error, family.short_title))
            names = tr("{one} against {other}", one=family.title, other=rival.title)
        curves = [
            drawn.train,
            drawn.estimate.mean,
            *(p.values[~np.isnan(p.values)] for p in others),
        ]
        top = max(error_top(*curves), round_up(1.1 * comparison.shown.error))
        if self._baseline.value < 1.5 * top:  # any higher, and it would flatten the curves
            top = max(top, round_up(1.05 * self._baseline.value))
        return estimate_chart(
            sweep,
            drawn.train,
            drawn.estimate,
            classes=comparison.classes,
            more=more,
            top=top,
            title=_title(comparison.trial, names),
            click_also={c.MODEL.key: drawn.name},
        )


def main_readouts(classes: bool) -> list[Quantity]:
    """They show before there is anything to put in them, so that the figures keep their size."""
    guess = tr("guess the commonest class") if classes else tr("guess the mean")
    return [
        Quantity(
            "train-error",
            nan,
            tr("Training error"),
            error_title(classes).lower(),
            colour=theme.TRAIN,
        ),
        Quantity("estimate", nan, tr("Cross-validated"), tr("no model yet"), colour=theme.ESTIMATE),
        Quantity(
            "baseline", nan, tr("Baseline"), guess, colour=theme.MUTED, dash="dot", code="baseline"
        ),
    ]


def unfinished(comparison: Comparison, left: Card | None = None) -> Picture:
    text = tr("Each model is being fitted {folds} times over.", folds=comparison.whole.split.count)
    left = left or Panel("working", tr("Cross-validating"), [el("p", text, class_="big")])
    return Picture([left, league(comparison)], text, main_readouts(comparison.classes))


def league(comparison: Comparison) -> Panel:
    by_area, decimals = comparison.finished and comparison.ranking.by_area, comparison.decimals

    def row(name: str) -> list[Content]:
        if not comparison.finished:
            state = tr("done") if name in comparison.entrants else tr("working…")
            return [comparison.entries[name].family.title, state]
        best = comparison.ranking.standings[name]
        cells = [f"{number(best.error, decimals)} ± {number(best.spread, decimals)}"]
        *others, judged = [*cells, number(best.area, AREA_DECIMALS)] if by_area else cells
        return [
            button(comparison.title(best), {c.MODEL.key: name}, class_="link"),
            *others,
            el("strong", f"★ {judged}") if best is comparison.ranking.winner else judged,
        ]

    wider: Content = ""
    if comparison.ask[c.COMPARE] != c.WIDER and comparison.finished:
        changes = {c.COMPARE.key: c.WIDER}
        wider = button(tr("Try more models"), changes, class_="link", id="more-models")
    header = [wider, tr("Cross-validated error"), *([tr("Area under ROC")] if by_area else [])]
    body = table(header, map(row, comparison.entries), "compact")
    return Panel("families", tr("The best of each family"), [body])


def _title(trial: Trial, models: str) -> str:
    if trial.split.forward:
        return tr("{models}, forward in time", models=models)
    if trial.split.count == len(trial.sample):
        return tr("{models}, leaving one out", models=models)
    if trial.dependence.kind == "none":
        return tr("{models}, over {folds} folds", models=models, folds=trial.split.count)
    return tr("{models}, over {folds} folds of groups", models=models, folds=trial.split.count)
