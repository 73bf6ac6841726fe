"""A comparison on screen: its findings, the curves and the league of families."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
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
from components.labs.your_data.code import comparison_code, comparison_steps
from components.labs.your_data.comparison import Comparison
from components.labs.your_data.fit_figures import fit_cards
from components.labs.your_data.notes import about
from components.labs.your_data.source import Source
from components.teaching import sweeps
from components.teaching.families import FAMILIES
from components.teaching.scripts import script
from components.teaching.verdicts import beats_the_slider
from core.assessment.comparison import AREA_DECIMALS, Trial
from core.language import N_, tr
from core.models.least_squares import COLLINEAR
from core.tables.prepare import Prepared

TRAIN = "error_curve(model, sample, sample).train[0]"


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
    return report(comparison, lambda index: [card(index), notes])


def report(comparison: Comparison, left: Callable[[int], Sequence[Card]]) -> Picture | Frames:
    flexibility, paths = comparison.flexibility, _paths(comparison)
    value, decimals = comparison.trial.baseline, comparison.decimals
    baseline = replace(main_readouts(comparison.classes)[2], value=value, decimals=decimals)
    (verdict, more), notices = advice(comparison), []
    if flexibility.family.shows == "coefficients":
        # A table's own note on collinearity says it better, by naming the columns.
        said = flexibility.model.fit(comparison.trial.sample).notices
        notices = [notice for notice in said if notice != COLLINEAR]
    if (error := comparison.final_error) is not None:
        title = comparison.title(comparison.ranking.winner)
        final = Quantity("final-error", error, tr("Final test"), title, code="tested.test[0]")
        more.append(replace(final, answer="test", decimals=decimals))
    chart, ranks = cache(lambda: _chart(comparison, baseline, paths)), league(comparison)

    def drawing(index: int) -> Columns:
        if (made := chart()) is None:
            return [left(index), ranks]
        curves = made.at(index) if flexibility.family.knob else made.unmarked()
        return [left(index), [curves, ranks]]

    def picture(index: int) -> Picture:
        title, caption = flexibility.title_at(index), verdict
        found = [*(path.at(index, hint=path.hint or title) for path in paths), baseline, *more]
        if beats_the_slider(flexibility, index, paths[1].values) and not comparison.ranking.by_area:
            typed = N_("The typed {level} beats the slider’s values.")
            caption = sentences(verdict, tr(typed, level=flexibility.name_at(index)))
        code = script(comparison_code(comparison, index), found)
        files = downloads.downloads(comparison, index)
        return Picture(
            partial(drawing, index),
            caption,
            found,
            notices,
            code,
            files,
            takeaway=partial(comparison_steps, comparison, index),
        )

    return flexibility.frames(picture)


def _paths(comparison: Comparison) -> list[Path]:
    """Training error, the estimate and, where rows are tied, what random folds would claim."""
    sweep, entrant = sweeps.along(comparison.flexibility), comparison.entrant
    train, estimate, _ = main_readouts(comparison.classes)
    paths = [
        Path(train.key, sweep, entrant.train, train.name, train.hint, colour=train.ink, code=TRAIN),
        replace(estimate_path(sweep, entrant.estimate), name=estimate.name),
    ]
    if (errors := comparison.shuffled_errors) is not None:
        other = Path("other-estimate", sweep, errors, tr("Random folds"), tr("which leak"))
        paths.append(replace(other, colour=theme.BIAS, dash="dash", code="other.mean[0]"))
    title = comparison.flexibility.family.title
    return [replace(path, model=title, decimals=comparison.decimals) for path in paths]


def _chart(comparison: Comparison, baseline: Quantity, paths: list[Path]) -> PathChart | None:
    """A family with no flexibility is a level line across the curve of one that has some."""
    family, drawn, sweep = comparison.flexibility.family, comparison.entrant, paths[0].along
    others = [path for path in paths[2:] if family.knob and not np.isnan(path.values).all()]
    more, names = list[Finding]([baseline, *others]), family.title
    if family.knob is None:
        curved = [e for e in comparison.entrants.values() if comparison.family(e).knob]
        if not curved:
            return None
        drawn, rival = curved[0], comparison.family(curved[0])
        sweep = sweeps.rigid_to_flexible(rival, drawn.estimate.levels)
        more.append(Quantity("level", comparison.shown.error, family.short_title))
        names = tr("{one} against {other}", one=family.title, other=rival.title)
    top = max(error_top(drawn.train, drawn.estimate.mean), round_up(1.1 * comparison.shown.error))
    if baseline.value < 1.5 * top:  # any higher, and it would flatten the curves
        top = max(top, round_up(1.05 * baseline.value))
    chart = partial(estimate_chart, sweep, drawn.train, drawn.estimate, classes=comparison.classes)
    title, click = _title(comparison.trial, names), {c.MODEL.key: drawn.name}
    return chart(more=more, top=top, title=title, click_also=click)


def main_readouts(classes: bool) -> list[Quantity]:
    """They show before there is anything to put in them, so that the figures keep their size."""
    guess = tr("guess the commonest class") if classes else tr("guess the mean")
    baseline, loss = Quantity("baseline", nan, tr("Baseline"), guess), error_title(classes).lower()
    return [
        Quantity("train-error", nan, tr("Training error"), loss, colour=theme.TRAIN),
        Quantity("estimate", nan, tr("Cross-validated"), tr("no model yet"), colour=theme.ESTIMATE),
        replace(baseline, colour=theme.MUTED, dash="dot", code="baseline"),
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
            return [FAMILIES[name].title, state]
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
