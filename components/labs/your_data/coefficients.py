"""A linear or logistic fit's coefficients, with intervals, and what those leave out."""

import numpy as np

from components.figures.intervals import intervals
from components.figures.tables import from_rows
from components.framework.ask import Ask
from components.framework.elements import Content, download_button, el, table
from components.framework.picture import Card, Figure, Panel, Picture
from components.labs.your_data import controls as c
from components.labs.your_data.notes import about, note
from components.labs.your_data.rows import chosen_dependence, words_for
from components.labs.your_data.source import Source
from components.teaching.families import families_for
from components.teaching.scripts import script
from core.assessment.coefficients import has_intervals
from core.assessment.effects import Effects, effects
from core.tables.prepare import Prepared
from core.tables.structure import suspects
from core.wording import counted, quoted, shortened

FILE = "coefficients.csv"
MOST_DRAWN = 15
LONGEST_NAME = 36
CAVEAT = (
    "Intervals ignore the choice of model: if you picked these inputs after looking at results, "
    "they are too narrow."
)


def coefficients_view(ask: Ask, source: Source, prepared: Prepared) -> Picture:
    places, classes = prepared.contrasts, prepared.sample.classes
    sample, names = (
        prepared.sample.columns(np.array(places)),
        [prepared.features[i] for i in places],
    )
    families = families_for(classes=bool(classes), inputs=sample.inputs).values()
    family = next(family for family in families if has_intervals(family.model(), sample))
    model = family.model()
    if not model.is_affordable(sample):
        reason = f"With so many inputs and classes, {family.title} would take too long."
        body = [el("p", f"{reason} Untick some inputs.", class_="big")]
        return Picture([Panel("problem", "Nothing is fitted yet", body)], reason)
    found = effects(model, sample)
    outcomes = [f"{name} against {classes[0]}" for name in classes[1:]] or [prepared.outcome]
    rows = [
        (outcome, name, *(values[place, column] for values in found.columns))
        for column, outcome in enumerate(outcomes)
        for place, name in enumerate(["Intercept", *names])
    ]
    header = ["outcome", "input", "coefficient", "standard error", "95% from", "95% to"]
    dependence = chosen_dependence(ask, prepared)
    tied = [dependence] if dependence.kind != "none" else []
    tied = suspects(prepared)[:1] if ask[c.ROWS] == c.ROWS.default else tied
    warnings = [
        note(f"These intervals need independent rows, but {words_for(one).sign}.", urgent=True)
        for one in tied
    ]
    buttons = [download_button("Coefficients as CSV", FILE)]
    notes = about(ask, source, prepared, _references(prepared), warnings, buttons)
    title = f"{family.title}: {'log-odds of ' * bool(classes)}{prepared.outcome}"
    tables = _tables(found, names, outcomes, bool(classes))
    left: list[Card] = [Panel("coefficients", title, tables, 1.25)]
    right: list[Card] = [notes]
    if not found.lacking:
        right.insert(0, _figure(found, names, outcomes, bool(classes)))
    return Picture(
        [left, right],
        found.lacking or _caption(found, bool(classes)),
        code=_script(source, prepared, repr(model), found),
        downloads={FILE: lambda: from_rows(header, rows)},
    )


def _tables(found: Effects, names: list[str], outcomes: list[str], classes: bool) -> list[Content]:
    def row(place: int, column: int, name: str) -> list[Content]:
        estimate, error, low, high = (values[place, column] for values in found.columns)
        if found.lacking:
            return [name, _digits(estimate, abs(estimate) / 10)]
        shown = _digits(estimate, error)
        interval = f"{_digits(low, error)} to {_digits(high, error)}"
        clear = place and found.is_clear[place - 1, column]
        return [name, el("strong", shown) if clear else shown, _digits(error, error), interval]

    header = ["", "Coefficient", *["Standard error", "95% interval"] * (not found.lacking)]
    labels = ["Intercept", *(shortened(name, LONGEST_NAME) for name in names)]
    body: list[Content] = []
    for column, outcome in enumerate(outcomes):
        body += [el("h3", outcome)] * classes
        body.append(table(header, (row(i, column, n) for i, n in enumerate(labels)), "compact"))
    return body


def _figure(found: Effects, names: list[str], outcomes: list[str], classes: bool) -> Figure:
    """On one scale, the largest at the top."""
    estimate, low, high = found.standardised
    order = np.argsort(-np.abs(estimate).max(axis=1), kind="stable")[:MOST_DRAWN]
    across = "Change for one standard deviation of the input"
    drawn = [names[at] for at in order]
    traces, axes = intervals(
        estimate[order], low[order], high[order], drawn, outcomes, across, classes
    )
    rows = [
        (outcome, names[at], *(values[at, column] for values in (estimate, low, high)))
        for column, outcome in enumerate(outcomes)
        for at in order
    ]
    header = ["outcome", "input", "change for one standard deviation", "95% from", "95% to"]
    title = "On one scale" + f": the largest {MOST_DRAWN}" * (len(names) > MOST_DRAWN)
    alt = "Each coefficient and its 95% interval, for one standard deviation of its input."
    return Figure("effects", title, alt, traces, axes, table=lambda: from_rows(header, rows))


def _caption(found: Effects, classes: bool) -> str:
    clear, count = int(found.is_clear.sum()), found.is_clear.size
    change = "the log-odds change" if classes else "the prediction changes"
    return (
        f"A coefficient is how much {change} when its input rises by 1 and the others stay put. "
        f"Zero lies outside {clear} of {counted(count, 'interval')}. {CAVEAT}"
    )


def _references(prepared: Prepared) -> list[str]:
    return [
        f"The labels of {quoted(name)} are set against {quoted(labels[0])}."
        for name, labels in prepared.labels.items()
        if labels
    ]


def _script(source: Source, prepared: Prepared, model: str, found: Effects) -> str:
    code = source.code()
    if len(prepared.contrasts) < len(prepared.features):
        code += f"kept = {prepared.contrasts}  # all but each text column’s first label\n"
        code += "sample = Sample(sample.x[:, kept], sample.y, sample.classes)\n"
    if found.lacking:
        return script(f"{code}print({model}.fit(sample).coefficients)", {})
    code += f"found = coefficient_intervals({model}, sample)\n"
    return script(f"{code}print(found.estimate, found.low, found.high, sep='\\n')", {})


def _digits(value: float, error: float) -> str:
    """To the second figure of its standard error, which is as far as it means anything."""
    size = max(error, abs(value) * 1e-6, 1e-12)
    decimals = max(0, 1 - int(np.floor(np.log10(size))))
    return f"{value:z,.{decimals}f}".replace("-", "−")
