"""The views of a table: which model predicts it best, and how it was read."""

from collections.abc import Callable
from functools import partial

from components.framework.ask import Ask
from components.framework.elements import button, download_button, el
from components.framework.picture import Element, Frames, Panel, Picture
from components.framework.settings import VIEW
from components.labs.your_data import controls as c
from components.labs.your_data import downloads
from components.labs.your_data.comparison import Comparison, Rows, Unfittable
from components.labs.your_data.fit_figures import fit_cards
from components.labs.your_data.notes import about, encoding_notes, marked_codes, suspicion
from components.labs.your_data.preview import preview
from components.labs.your_data.report import Origin, Report, unfinished
from components.labs.your_data.rows import chosen_dependence
from components.labs.your_data.shelf import OWN
from components.labs.your_data.source import Source
from components.teaching.families import LECTURES
from components.teaching.scripts import script
from core.tables import limits
from core.tables.prepare import Prepared
from core.tables.structure import suspects

MEND = "Change a choice, or look under “Check the table”, and the models will follow."
Render = Callable[[Ask], Picture | Frames]
SampleView = Callable[[Ask, Source, Prepared], Picture | Frames]


def of_sample(view: SampleView) -> Render:
    """A view that needs a sample. Until there is one, the page says what is lacking."""

    def render(ask: Ask) -> Picture | Frames:
        if _lacks_file(ask):
            return _waiting(ask)
        source = Source(ask)
        try:
            if source.prepared is None:
                ask.conceal(c.ROWS)
                raise Unfittable(source.problem)
            return view(ask, source, source.prepared)
        except Unfittable as error:
            ask.conceal(c.MODEL, c.FOLDS, c.COMPARE, c.THRESHOLD, c.SOUGHT, *c.knob_sliders())
            body = [el("p", str(error), class_="big"), *marked_codes(ask, source)]
            body += encoding_notes(ask, source)
            problem = Panel("problem", "Nothing can be fitted yet", body)
            return Picture([[problem, preview(ask, source)[0]]], MEND)

    return render


def reading_view(ask: Ask) -> Picture:
    if _lacks_file(ask):
        return _waiting(ask)
    source = Source(ask)
    caption = "Press a column’s kind to correct it. Text is one-hot encoded: "
    caption += "each label becomes an input that is 0 or 1."
    return Picture(
        [preview(ask, source)], caption, code=script(f"{source.code()}print(sample)", {})
    )


def models_view(ask: Ask, source: Source, prepared: Prepared) -> Picture | Frames:
    comparison = compared(ask, source, prepared)
    if not comparison.finished:
        return still_working(source, prepared, comparison)
    report = Report(comparison, origin(source, prepared, comparison))
    card = fit_cards(comparison, prepared.features, prepared.outcome)
    buttons = [
        download_button("Curves as CSV", downloads.CURVES),
        download_button("Predictions as CSV", downloads.PREDICTIONS),
    ]
    if comparison.final is not None:
        buttons.append(download_button("Final test as CSV", downloads.FINAL))
    if comparison.ranking.by_area:
        buttons.append(button("Set a threshold", {VIEW.key: "threshold"}))
    elif comparison.flexibility.family.shows == "coefficients":
        buttons.append(button("Coefficients", {VIEW.key: "coefficients"}))
    notes = about(ask, source, prepared, comparison.notices, leaks(comparison, prepared), buttons)
    return comparison.flexibility.frames(lambda index: report.picture(index, [card(index), notes]))


def compared(ask: Ask, source: Source, prepared: Prepared) -> Comparison:
    dependence, test = chosen_dependence(ask, prepared), source.test
    rows = Rows(
        prepared.sample,
        dependence,
        partial(suspects, prepared) if ask[c.ROWS] == c.ROWS.default else tuple,
        test.sample if test else None,
        ask[c.HOLD_OUT],
    )
    if test:
        ask.conceal(c.HOLD_OUT)

    def standardise(name: str) -> bool:
        # With one input, scaling changes no neighbour, and would only cost the shortcut.
        return ask[c.STANDARDISE] and (prepared.sample.inputs > 1 or name not in LECTURES)

    return Comparison(ask, rows, standardise)


def origin(source: Source, prepared: Prepared, comparison: Comparison) -> Origin:
    trials = [comparison.trial, *([comparison.recheck.trial] if comparison.recheck else [])]
    in_full = bool(source.test) or any(trial.dependence.column for trial in trials)
    test_lines = source.test.lines if source.test else None
    return Origin(
        source.code(in_full), downloads.Lines(prepared.outcome, prepared.lines, test_lines)
    )


def leaks(comparison: Comparison, prepared: Prepared) -> list[Element]:
    recheck = comparison.recheck
    if recheck is None or recheck.trial.dependence.kind == "none":
        return []
    holds = recheck.lead == "clear" or comparison.ranking.lead != "clear"
    return [suspicion(recheck.trial.dependence, prepared, holds and not recheck.is_much_worse)]


def still_working(source: Source, prepared: Prepared, comparison: Comparison) -> Picture:
    size = f"{len(prepared.sample):,} rows and {prepared.sample.inputs:,} inputs"
    text = f"Each model is being fitted {comparison.trial.split.count} times over, to {size}."
    return unfinished(
        comparison, [Panel("working", source.table.name, [el("p", text, class_="big")])]
    )


def _lacks_file(ask: Ask) -> bool:
    return ask[c.DATA] == OWN and ask[c.FILE] is None


def _waiting(ask: Ask) -> Picture:
    ask.conceal(*(s for s in c.settings() if s.key not in (c.FILE.key, c.DATA.key)))
    lines = [
        "CSV, TSV or spaced text; Excel or OpenDocument; Stata, SPSS, R or ARFF. "
        f"Up to {limits.SIZE_LIMIT}, {limits.MAX_ROWS:,} rows and {limits.MAX_COLUMNS} columns."
    ]
    if any(map(ask.given, c.column_choices())):
        lines.append("This link’s outcome, inputs and model are kept for the file that you choose.")
    invitation = "Drop a file anywhere on this page, choose one, or paste cells from a spreadsheet."
    body = [el("p", invitation, class_="big"), *(el("p", line) for line in lines)]
    caption = "A table stays in this browser tab. No link holds it, so a reload asks for it again."
    return Picture([Panel("no-table", "Bring your own table", body)], caption)
