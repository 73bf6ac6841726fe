"""Which view answers, and what the page says until there is a file and a sample."""

from components.framework.ask import Ask
from components.framework.elements import el
from components.framework.picture import Frames, Panel, Picture
from components.framework.settings import VIEW
from components.labs.your_data import controls as c
from components.labs.your_data.coefficients import coefficients_view
from components.labs.your_data.comparison import Unfittable
from components.labs.your_data.diagnostics import diagnostics_view
from components.labs.your_data.drawing import drawing_view
from components.labs.your_data.hierarchy import hierarchy_view
from components.labs.your_data.importance import importance_view
from components.labs.your_data.notes import reading_notes
from components.labs.your_data.preview import preview, reading_view
from components.labs.your_data.principal_components import components_view
from components.labs.your_data.report import models_view
from components.labs.your_data.shelf import OWN
from components.labs.your_data.source import Source
from components.labs.your_data.subsets import subsets_view
from components.labs.your_data.survival import survival_view
from components.labs.your_data.threshold import threshold_view
from core.language import tr
from core.tables import limits

OF_SAMPLE = {
    "models": models_view,
    "threshold": threshold_view,
    "importance": importance_view,
    "coefficients": coefficients_view,
    "diagnostics": diagnostics_view,
    "subsets": subsets_view,
    "components": components_view,
    "hierarchy": hierarchy_view,
}


def render(ask: Ask) -> Picture | Frames:
    if ask[VIEW] == "draw":
        return drawing_view(ask)
    if ask[c.DATA] == OWN and ask[c.FILE] is None:
        return _waiting(ask)
    if ask[VIEW] == "survival":
        return survival_view(ask, Source(ask, predicts=False))
    source = Source(ask)
    if ask[VIEW] not in OF_SAMPLE:
        return reading_view(ask, source)
    try:
        if source.prepared is None:
            ask.conceal(c.ROWS)
            raise Unfittable(source.problem)
        return OF_SAMPLE[ask[VIEW]](ask, source, source.prepared)
    except Unfittable as error:
        ask.conceal(c.MODEL, c.FOLDS, c.COMPARE, c.ALSO, c.THRESHOLD, c.SOUGHT, *c.knob_sliders())
        body = [el("p", str(error), class_="big"), *reading_notes(ask, source)]
        problem = Panel("problem", tr("Nothing can be fitted yet"), body)
        caption = tr(
            "Change a choice, or look under “Check the table”, and the models will follow."
        )
        return Picture([[problem, preview(ask, source.table)]], caption)


def _waiting(ask: Ask) -> Picture:
    ask.conceal(*(s for s in c.settings() if s.key not in (c.FILE.key, c.DATA.key)))
    invitation = tr(
        "Drop a file anywhere on this page, choose one, or paste cells from a spreadsheet."
    )
    formats = tr(
        "CSV, TSV or spaced text; Excel or OpenDocument; Stata, SPSS, R or ARFF. "
        "Up to {size}, {rows:,} rows and {columns} columns.",
        size=limits.SIZE_LIMIT,
        rows=limits.MAX_ROWS,
        columns=limits.MAX_COLUMNS,
    )
    body = [el("p", invitation, class_="big"), el("p", formats)]
    if any(map(ask.given, c.column_choices())):
        body.append(el("p", tr("This link’s outcome, inputs and model are kept for your file.")))
    caption = tr(
        "A table stays in this browser tab. No link holds it, so a reload asks for it again."
    )
    return Picture([Panel("no-table", tr("Bring your own table"), body)], caption)
