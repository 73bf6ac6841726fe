"""A table's times to an event: Kaplan-Meier curves, the log-rank test and Cox's model."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.regression import p_phrase, p_text
from components.figures.survival import confidence_band, curve_traces, survival_layout
from components.figures.tables import long_table
from components.figures.traces import line
from components.framework.ask import Ask
from components.framework.elements import Content, button, el, table
from components.framework.findings import Quantity
from components.framework.picture import (
    Card,
    Column,
    Columns,
    Figure,
    Frames,
    Panel,
    Picture,
    Pointer,
)
from components.framework.takeaway import Step
from components.framework.wording import listed, number, sentences
from components.labs.your_data import controls as c
from components.labs.your_data.lifetimes import Chosen
from components.labs.your_data.notes import note
from components.labs.your_data.preview import preview
from components.labs.your_data.source import Source
from components.labs.your_data.survival_steps import cox_step, survival_steps
from components.teaching.scripts import script
from core.assessment.survival import Cox, KaplanMeier, expected_events, kaplan_meier
from core.checks import Indices, InputError
from core.language import tr, trn
from core.tables.doubts import spelling_doubts
from core.tables.lifetimes import Durations, design, label_of
from core.wording import quoted, shortened

LONGEST_NAME = 30
EVENTS_FOR_A_RATIO, ENOUGH_CLUSTERS = 10, 20


def survival_view(ask: Ask, source: Source) -> Picture | Frames:
    chosen = Chosen(ask, source)
    try:
        seen = chosen.durations()
    except InputError as error:
        ask.conceal(c.AT, c.ROWS)
        body = [el("p", str(error), class_="big"), *chosen.notes()]
        problem = Panel("problem", tr("Time to an event"), body)
        caption = tr(
            "A row whose event had not happened by its time is censored, and still counts."
        )
        return Picture([[problem, preview(ask, source.table)]], caption)
    assert chosen.time
    time_name, clusters, whole = chosen.time, chosen.clusters(), kaplan_meier(seen.time, seen.event)
    codes, labels = np.zeros(len(seen.rows), dtype=int), [tr("All rows")]
    if chosen.group:
        codes, levels = source.table.frame[chosen.group].iloc[seen.rows].factorize(sort=True)
        labels = [*map(label_of, levels)]
    curves = {
        label: kaplan_meier(seen.time[codes == at], seen.event[codes == at])
        for at, label in enumerate(labels)
    }
    test, verdict = _log_rank(seen, codes, clusters is not None)
    cox, cox_code, cox_steps = _cox(source, chosen, seen, clusters)
    found, code = [*_overall(seen, whole), *test], _code(source, chosen, bool(test)) + cox_code
    figure = _figure(curves, time_name, whole.end, clusters is None)
    about = _about(ask, source, chosen, seen, clusters)
    last = cox or [preview(ask, source.table)]
    said = tr("Half have had the event by time {median}.", median=found[1])
    if np.isnan(whole.median):
        said = tr("The curve of all rows never falls to a half, so there is no median time.")
    step = max(round_up(whole.end / 60), 1e-4)
    ladder = [round(step * at, 4) for at in range(max(int(whole.end / step), 1) + 1)]
    ask.offer(c.AT, ladder, ladder[int(np.median(seen.time) / step)])

    def picture(at: float) -> Picture:
        when = tr("at time {time}", time=c.AT.format(at))
        reading = f"curve.surv_prob[curve.surv_times <= {at}].min(initial=1)"
        survival = Quantity("survival", float(whole.at(at)), tr("Survival"), when, code=reading)
        findings = [survival, *found]

        def drawing() -> Columns:
            marker = line([at, at], [0, 1], theme.FAINT, width=1.5)
            groups = [_groups(curves, seen, codes, at)] if len(curves) > 1 else []
            cards: list[Card] = [about, *groups, *last]
            return [replace(figure, traces=[marker, *figure.traces]), cards]

        return Picture(
            drawing,
            sentences(said, verdict),
            findings,
            code=script(code, findings),
            takeaway=lambda: [*survival_steps(seen, codes, labels, at), *cox_steps()],
        )

    return ask.frames(c.AT, picture)


def _overall(seen: Durations, whole: KaplanMeier) -> list[Quantity]:
    rows = trn("in {count} row", "in {count} rows", len(seen.rows))
    decimals = max(0, 3 - int(np.floor(np.log10(whole.end))))
    return [
        Quantity("events", seen.event.sum(), tr("Events"), rows, decimals=0, code="event.sum()"),
        Quantity(
            "median", whole.median, tr("Median time"), decimals=decimals, code="np.mean(half)"
        ),
    ]


def _log_rank(seen: Durations, codes: Indices, tied: bool) -> tuple[list[Quantity], str]:
    from scipy.special import chdtrc
    from statsmodels.duration.survfunc import survdiff

    if not codes.any():
        return [], tr("Choose a group to compare curves.")
    if tied:
        return [], tr("The log-rank test needs independent rows, so read Cox’s intervals instead.")
    untestable = tr("These groups are too seldom at risk together for a log-rank test.")
    if not expected_events(seen.time, seen.event, codes).all():
        return [], untestable
    try:
        statistic = survdiff(seen.time, seen.event, codes)[0]
    except np.linalg.LinAlgError:
        return [], untestable
    p = chdtrc(codes.max(), statistic)
    found = [Quantity("log-rank", statistic, tr("Log-rank χ²"), p_phrase(p), code="statistic")]
    if p < 0.05:
        return found, tr("The groups’ curves differ significantly, at the 5% level.")
    return found, tr("The groups’ curves do not differ significantly, at the 5% level.")


def _cox(
    source: Source, chosen: Chosen, seen: Durations, clusters: Indices | None
) -> tuple[list[Panel], str, Callable[[], list[Step]]]:
    """Its panel and scripts. A gap in an input costs this model the row, but not the curves."""
    names, title = (
        [*dict.fromkeys(filter(None, [chosen.group, *chosen.covariates]))],
        tr("Cox’s model"),
    )
    if not names:
        return [], "", list
    kept = source.table.frame[names].iloc[seen.rows].notna().all(axis=1).to_numpy()
    rows, time, event = seen.rows[kept], seen.time[kept], seen.event[kept]
    units = None if clusters is None else clusters[kept]
    count = len(rows) if units is None else len(np.unique(units))
    try:
        if not event.any():
            raise InputError(tr("No row with an event has a value for every input. Untick one."))
        inputs = design(source.table, rows, names, chosen.group)
        if units is not None and count <= len(inputs.names) + 1:
            raise InputError(tr("The rows fall into too few independent sets to give intervals."))
        fit = Cox(time, event, inputs.x).fit(inputs.names, units)
    except InputError as error:
        return [Panel("cox", title, [el("p", str(error), class_="note urgent")])], "", list
    said = [
        tr("It assumes that each ratio holds at all times; curves that cross speak against that.")
    ]
    if inputs.references:
        against = listed([*map(quoted, inputs.references)])
        said.insert(0, tr("Labels are set against {labels}.", labels=against))
    if gaps := int((~kept).sum()):
        said.append(
            trn("It drops {count} row with a gap.", "It drops {count} rows with a gap.", gaps)
        )
    if event.sum() < EVENTS_FOR_A_RATIO * len(inputs.names):
        said.append(tr("With under ten events for each ratio, the intervals are rough."))
    elif units is not None and count < ENOUGH_CLUSTERS:
        said.append(tr("With so few independent sets of rows, the intervals may be too narrow."))
    header = [tr("Hazard ratio"), tr("95% interval"), tr("p-value")]
    lines = [
        [shortened(name, LONGEST_NAME), *_written(*ratios), p_text(p)]
        for name, ratios, p in zip(inputs.names, fit.ratios.T, fit.p, strict=True)
    ]
    saved = ("coefficient", "standard error", "hazard ratio", "from", "to", "p-value")
    columns = [
        Column("term", inputs.names),
        *map(Column, saved, np.vstack([*fit, fit.ratios, fit.p])),
    ]
    body = [table(["", *header], lines, "compact"), el("p", sentences(*said), class_="hint")]
    code = f"""rows = rows.dropna(subset={names!r})
{inputs.code}fit = sm.PHReg(time[rows.index], x, event[rows.index], ties="efron").fit()
print("Hazard ratios:", np.exp(fit.params))
"""
    code += 'print("Standard errors of their logarithms:", fit.bse)\n' if units is None else ""
    return (
        [Panel("cox", title, body, table=lambda: columns)],
        code,
        lambda: [cox_step(inputs, kept, clusters)],
    )


def _written(ratio: float, low: float, high: float) -> tuple[str, str]:
    """An input in small units has a narrow interval near 1, which needs more decimals."""
    decimals = int(np.clip(1 - np.floor(np.log10(high - low or 1)), 2, 8))

    def text(value: float) -> str:
        if not 1e-300 < value < 1e300:  # its exponent has been cut short
            return ">1e+300" if value > 1 else "<1e-300"
        return number(value, decimals) if 0.01 < value < 1000 else f"{value:.2g}"

    return text(ratio), f"{text(low)} – {text(high)}"


def _figure(curves: dict[str, KaplanMeier], name: str, end: float, banded: bool) -> Figure:
    traces = []
    for (label, curve), colour in zip(curves.items(), theme.CLASS_COLOURS, strict=False):
        if banded and len(curves) == 1:
            traces.append(confidence_band(curve, theme.GHOST))
        traces += curve_traces(curve, colour, shortened(label, LONGEST_NAME))

    def saved() -> list[Column]:
        blocks: list[tuple[Any, ...]] = [
            (
                None,
                label,
                it.times,
                it.at_risk,
                it.events,
                it.survival,
                *(it.band if banded else ()),
            )
            for label, it in curves.items()
        ]
        names = (
            "group",
            "time",
            "at risk",
            "events",
            "survival",
            *(("from", "to") if banded else ()),
        )
        return long_table(names, *blocks)

    alt = tr("The share with no event yet, against time. Rings mark the censored rows.")
    axes, drag = survival_layout(shortened(name, 60), end), [Pointer(x=c.AT.key, drags=True)]
    return Figure(
        "curves", tr("Kaplan-Meier; rings are censored"), alt, traces, axes, drag, 1.1, table=saved
    )


def _groups(curves: dict[str, KaplanMeier], seen: Durations, codes: Indices, at: float) -> Panel:
    header = [tr("Rows"), tr("Events"), tr("Median"), tr("At {time}", time=c.AT.format(at))]
    values: tuple[Iterable[Any], ...] = (
        np.bincount(codes),
        np.bincount(codes, seen.event),
        [it.median for it in curves.values()],
        [float(it.at(at)) for it in curves.values()],
    )
    rows = [
        [
            shortened(label, LONGEST_NAME),
            number(count, 0),
            number(events, 0),
            "–" if np.isnan(median) else f"{median:,.6g}",
            "–" if np.isnan(survival) else number(survival),
        ]
        for label, count, events, median, survival in zip(curves, *values, strict=True)
    ]
    columns = [Column("group", list(curves)), *map(Column, header, values)]
    body = [table(["", *header], rows, "compact")]
    return Panel("groups", tr("By group"), body, table=lambda: columns)


def _about(
    ask: Ask, source: Source, chosen: Chosen, seen: Durations, clusters: Indices | None
) -> Panel:
    body: list[Content] = [*chosen.notes()]
    if clusters is not None:
        tied = tr(
            "The rows are taken as {count} independent sets, such as subjects or copies. Cox’s "
            "intervals allow for that.",
            count=f"{len(np.unique(clusters)):,}",
        )
        denial = button(tr("They are independent"), {c.ROWS.key: c.INDEPENDENT}, class_="link")
        body.append(note(tied, denial, urgent=not ask.given(c.ROWS)))
    frame, said = source.table.frame, []
    if gaps := len(frame) - len(seen.rows):
        said.append(
            trn("Dropped {count} row with a gap.", "Dropped {count} rows with a gap.", gaps)
        )
    for name in filter(None, dict.fromkeys([chosen.group, *chosen.covariates])):
        said += spelling_doubts(name, frame[name].dropna())
    body += [el("p", sentences(*said), class_="hint")] if said else []
    title = trn(
        "{count} row of {name}", "{count} rows of {name}", len(seen.rows), name=source.table.name
    )
    return Panel("about", title, body)


def _code(source: Source, chosen: Chosen, tested: bool) -> str:
    needed = [*filter(None, [chosen.time, chosen.event, chosen.group])]
    test = f"statistic, p = sm.duration.survdiff(time, event, rows[{chosen.group!r}])\n"
    return f"""import statsmodels.api as sm
{source.table_code()}rows = table.dropna(subset={needed!r})
time, event = rows[{chosen.time!r}], rows[{chosen.event!r}].isin({chosen.events!r})
curve = sm.SurvfuncRight(time, event)
half = [t for by in (1e-9, -1e-9) for t in curve.surv_times[curve.surv_prob <= 0.5 + by][:1]]
{test if tested else ""}"""
