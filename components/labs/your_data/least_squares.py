"""What the views that fit least squares to a table share."""

from components.framework.ask import Ask
from components.framework.elements import button, el
from components.framework.picture import Panel, Picture
from components.labs.your_data import controls as c
from components.labs.your_data.preview import preview
from components.labs.your_data.source import Source
from core.language import tr
from core.sample import Sample
from core.tables.prepare import Prepared
from core.wording import quoted, shortened

MOST_OFFERED, LONGEST_NAME = 12, 30


def needs_a_number(ask: Ask, source: Source) -> Picture:
    """In place of a view that cannot take a class as its outcome."""
    numeric = [
        it.name
        for it in source.table.columns
        if it.kind != "text" and it.distinct > 2 and not it.is_id
    ]
    buttons = [
        button(
            shortened(name, LONGEST_NAME),
            {c.OUTCOME.key: source.numbers[name], c.TASK.key: "regression"},
        )
        for name in numeric[:MOST_OFFERED]
    ]
    said = tr("This view predicts a number, but {name} is a class.", name=quoted(source.outcome))
    body = [el("p", said, class_="big"), el("div", *buttons, class_="buttons roomy")]
    problem = Panel("problem", tr("Choose a number to predict"), body)
    caption = tr("Choose a numeric column to predict, and the fit will follow.")
    return Picture([[problem, preview(ask, source.table)]], caption)


def contrasts_code(prepared: Prepared, contrasted: Sample) -> str:
    """Python that narrows `sample` to the inputs of `contrasted`."""
    kept = [place for place, name in enumerate(prepared.features) if name in contrasted.names]
    if len(kept) == len(prepared.features):
        return ""
    return (
        f"kept = {kept}  # all but each text column’s first label\n"
        "sample = Sample(sample.x[:, kept], sample.y, sample.classes)\n"
    )
