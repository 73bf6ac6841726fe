"""The two views of a table: how it was read, and which model predicts it best."""

from components.framework.ask import Ask
from components.framework.elements import button, download_button, el
from components.framework.picture import Frames, Panel, Picture
from components.framework.settings import VIEW
from components.labs.your_data import controls as c
from components.labs.your_data.comparison import Comparison
from components.labs.your_data.fit_figures import fit_cards
from components.labs.your_data.preview import preview
from components.labs.your_data.report import Report
from components.labs.your_data.source import Source
from components.teaching.scripts import script
from core.checks import InputError
from core.tables.prepare import Prepared
from core.wording import counted

NO_TRUTH = "Real data has no known truth, so there is no Bayes boundary or bias to show."


def table_view(ask: Ask) -> Picture | Frames:
    if ask[c.DATA] == c.OWN and ask[c.FILE] is None:
        return _waiting(ask)
    source = Source(ask)
    if ask[VIEW] == "table":
        caption = "Press a column’s kind to correct it. Text is one-hot encoded: "
        caption += "each label becomes an input that is 0 or 1."
        return Picture(
            [preview(ask, source)], caption, code=script(f"{source.code()}print(sample)", {})
        )
    try:
        prepared = source.prepared()
    except InputError as error:  # the table is fine, and the user may be between two choices
        ask.conceal(c.MODEL, c.FOLDS, *c.KNOB_SLIDERS)
        problem = Panel("problem", "Nothing can be fitted yet", [el("p", str(error), class_="big")])
        return Picture([[problem, preview(ask, source)[0]]], "Change the choices on the left.")
    return _results(ask, source, prepared)


def _waiting(ask: Ask) -> Picture:
    ask.conceal(*(s for s in c.settings() if s not in (c.FILE, c.DATA)))
    body = [
        el(
            "p",
            "Drop a file anywhere on this page, choose one, or paste cells from a spreadsheet.",
            class_="big",
        ),
        el(
            "p",
            "CSV, TSV, spaced text or .xlsx; up to 20 MB, 100,000 rows and 200 columns.",
        ),
    ]
    caption = "A table stays in this browser tab. No link holds it, so a reload asks for it again."
    return Picture([Panel("welcome", "Bring your own table", body)], caption)


def _results(ask: Ask, source: Source, prepared: Prepared) -> Picture | Frames:
    comparison = Comparison(ask, prepared.sample, ask[c.STANDARDISE], ask[c.HOLD_OUT])
    report = Report(comparison, source.code())
    card = fit_cards(comparison, prepared.features, prepared.outcome)
    about = _about(source, prepared, comparison)

    def picture(index: int) -> Picture:
        downloads = report.downloads(index, prepared.lines, prepared.outcome)
        return report.picture(index, [card(index), about], downloads)

    return comparison.flexibility.frames(picture)


def _about(source: Source, prepared: Prepared, comparison: Comparison) -> Panel:
    read = source.table
    facts = [*prepared.notices, *comparison.notices]
    facts += [
        f"“{code.column}” is {code.value:g} in {counted(code.rows, 'row')}, far from the rest. "
        "If that means “missing”, replace it with NA."
        for code in prepared.codes
    ]
    if len(prepared.features) > len(prepared.inputs):
        facts.append(f"One-hot encoding the text makes {len(prepared.features)} inputs.")
    if doubts := len(read.notices) + len(read.skipped):
        check = button(
            f"Check {counted(doubts, 'note')} on the reading.", {VIEW.key: "table"}, class_="link"
        )
    body = el("p", " ".join([*facts, NO_TRUTH, ""]), *([check] if doubts else []), class_="hint")
    saves = [
        download_button("Curves as CSV", "curves.csv"),
        download_button("Predictions as CSV", "predictions.csv"),
    ]
    title = f"{counted(len(prepared.sample), 'row')} of {read.name}"
    return Panel("about", title, [body, el("div", *saves, class_="buttons roomy")])
