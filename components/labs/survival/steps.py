"""The Kaplan-Meier curve, built death by death beside the patients' timelines."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.survival import curve_traces
from components.figures.traces import line, points, segments
from components.framework.ask import Ask
from components.framework.elements import table
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Panel, Picture
from components.framework.wording import number, sentences
from components.labs.simulations import SEED
from components.labs.survival import takeaway
from components.labs.survival.controls import DEATH, DROPOUT, FEW, N
from components.labs.survival.shared import MONTHS, cohort_code, curves_figure
from components.teaching.scripts import seeded_script
from core.assessment.survival import KaplanMeier, kaplan_meier
from core.language import tr, trn
from core.populations.lifetimes import END, Cohort, Lifetimes, luck

ROWS_SHOWN = 3


def steps_view(ask: Ask) -> Frames:
    n, seed, population = ask.offer(N, FEW, 20), ask[SEED], Lifetimes(ask[DROPOUT] / 100)
    cohort = population.observed(luck(n, seed))
    curve = kaplan_meier(cohort.time, cohort.event)
    total = len(curve.times)
    ask.offer(DEATH, range(max(total, 1) + 1), min(DEATH.default, total))
    months, survival = np.append(0, curve.times), np.append(1, curve.survival)
    at_risk, truths = np.append(n, curve.at_risk), {tr("Truth"): population.survival(MONTHS)}

    def picture(asked: int) -> Picture:
        deaths, name = min(asked, total), tr("Kaplan-Meier")
        now = float(months[deaths])
        found = [
            Quantity("month", now, tr("Month"), decimals=1, code="month"),
            Quantity(
                "at-risk",
                at_risk[deaths],
                tr("At risk"),
                tr("just before"),
                decimals=0,
                code="np.sum(time >= month)",
            ),
            Quantity("estimate", survival[deaths], name, tr("survival"), code="survival"),
            Quantity(
                "true-survival",
                float(population.survival(now)),
                tr("True survival"),
                answer="truth",
                code="0.5 ** (month / 24) ** 1.5",
            ),
        ]
        code = cohort_code(population, n) + "month, survival = 0, 1\n"
        if deaths:
            code = cohort_code(population, n) + (
                "curve = sm.SurvfuncRight(time, event)\n"
                f"month, survival = curve.surv_times[{deaths - 1}], curve.surv_prob[{deaths - 1}]"
            )

        def drawing() -> Columns:
            traces = curve_traces(curve, theme.FIT, name, until=END if deaths == total else now)
            traces.append(points([now], [survival[deaths]], theme.TEST, size=10))
            drawn = {name: (months[: deaths + 1], survival[: deaths + 1])}
            figure = curves_figure(tr("The curve so far"), traces, drawn, truths)
            return [timelines(cohort, now), [figure, _product(curve, deaths)]]

        said = tr("At the start, all {count} patients are alive and at risk.", count=n)
        if deaths:
            said = trn(
                "At month {month}, the only patient at risk dies, so the curve falls to "
                "{estimate}.",
                "At month {month}, one of the {count} patients at risk dies, so the curve is "
                "multiplied by {left}/{count} and falls to {estimate}.",
                int(at_risk[deaths]),
                month=found[0],
                left=at_risk[deaths] - 1,
                estimate=found[2],
            )
        moral = tr("A censored patient counts as at risk until leaving, and makes no step.")
        return Picture(
            drawing,
            sentences(said, moral),
            found,
            code=seeded_script(seed, code, found),
            takeaway=lambda: takeaway.curve(cohort, deaths),
        )

    return ask.frames(DEATH, picture)


def timelines(cohort: Cohort, now: float | None = None) -> Figure:
    """With `now`, those who are at risk then stand out."""
    time, event, rows = cohort.time, cohort.event, np.arange(1, len(cohort.time) + 1)
    traces = [segments(0, rows, time, rows, theme.FAINT, width=1.6)]
    if now is not None:
        here, name = time >= now, tr("At risk")
        traces += [
            segments(0, rows[here], time[here], rows[here], theme.BIAS, name=name, keyed=True),
            line([now, now], [0, len(rows) + 1], theme.TEST, width=1.4),
        ]
    for which, name, symbol in (
        (event, tr("Died"), "circle"),
        (~event, tr("Censored"), "circle-open"),
    ):
        traces.append(
            points(
                time[which], rows[which], theme.INK, name=name, size=8, symbol=symbol, keyed=True
            )
        )
    up = axis(tr("Patient"), len(rows) + 1, 0, ticks=(1, *range(5, len(rows) + 1, 5)))
    axes = layout(axis(tr("Months"), 0, 1.03 * END, grid=True), up, left=44)
    columns = [Column("patient", rows), Column("month", time), Column("died", event.astype(int))]
    alt = tr("A line for each patient, which ends in a death or in censoring.")
    return Figure("patients", tr("Each patient’s time"), alt, traces, axes, table=lambda: columns)


def _product(curve: KaplanMeier, deaths: int) -> Panel:
    """Always as many rows, so that the figure above it holds still."""
    header = [tr("Month"), tr("At risk"), tr("Share who live on"), tr("Survival")]
    times, at_risk, survival = (it[:deaths] for it in (curve.times, curve.at_risk, curve.survival))
    rows = [
        [number(month, 1), str(count), f"× {count - 1}/{count}", number(value)]
        for month, count, value in zip(times, at_risk, survival, strict=True)
    ]
    rows = [["0", "", "", "1"], *rows][-ROWS_SHOWN:]
    rows += [["…", "", "", ""]] * (ROWS_SHOWN - len(rows))
    columns = list(map(Column, header, (times, at_risk, 1 - 1 / at_risk, survival)))
    body = [table(header, rows, "compact")]
    return Panel("product", tr("The latest steps"), body, table=lambda: columns)
