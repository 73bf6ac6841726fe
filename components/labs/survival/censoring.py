"""What censoring does to two shortcuts, and when it misleads Kaplan-Meier too."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from components.figures import theme
from components.figures.path_chart import PathChart
from components.figures.survival import curve_traces
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity, Sweep
from components.framework.picture import Columns, Frames, Picture
from components.framework.settings import Number, Slider
from components.framework.wording import sentences
from components.labs.simulations import SEED
from components.labs.survival import takeaway
from components.labs.survival.controls import DROPOUT, FRAILTY, N
from components.labs.survival.shared import MONTHS, cohort_code, curves_figure
from components.teaching.scripts import seeded_script
from components.teaching.sweeps import along_slider
from core.assessment.survival import KaplanMeier, kaplan_meier
from core.language import N_, tr
from core.populations.lifetimes import MEDIAN, Cohort, Lifetimes, luck


class Way(NamedTuple):
    key: str
    name: str
    short: str
    colour: str
    curve: Callable[[Cohort], KaplanMeier]
    code: str


WAYS = (
    Way(
        "estimate",
        N_("Kaplan-Meier"),
        N_("Kaplan-Meier"),
        theme.FIT,
        lambda it: kaplan_meier(it.time, it.event),
        "survival",
    ),
    Way(
        "dropped",
        N_("Censored dropped"),
        N_("Dropped"),
        theme.BIAS,
        lambda it: kaplan_meier(it.time[it.event], it.event[it.event]),
        f"np.mean(time[event] > {MEDIAN})",
    ),
    Way(
        "as-deaths",
        N_("Taken as dead"),
        N_("As dead"),
        theme.VARIANCE,
        lambda it: kaplan_meier(it.time, np.ones_like(it.event)),
        f"np.mean(time > {MEDIAN})",
    ),
)
READING = f"""curve = sm.SurvfuncRight(time, event)
survival = curve.surv_prob[curve.surv_times <= {MEDIAN}].min(initial=1)"""


def censoring_view(ask: Ask) -> Frames:
    def moral(dropout: int) -> str:
        if not dropout:
            return tr("With no drop-out, only those who outlive the study are censored.")
        return tr("Both shortcuts tend to be too low: the censored lived longer than was seen.")

    sweep = along_slider(ask, DROPOUT, tr("drop-out"))
    return _view(ask, DROPOUT, sweep, lambda dropout: (dropout, 0.0), WAYS, moral)


def informative_view(ask: Ask) -> Frames:
    def moral(frailty: float) -> str:
        if not (frailty and ask[DROPOUT]):
            return tr("Leaving says nothing of a patient’s health, as Kaplan-Meier assumes.")
        if frailty > 0:
            return tr("The frail leave before their deaths are seen, so it tends to be too high.")
        return tr("The healthy leave and the frail stay, so it tends to be too low.")

    sweep = along_slider(ask, FRAILTY, tr("who leaves"))
    sweep = replace(sweep, title=tr("← the healthy leave      the frail leave →"))
    return _view(ask, FRAILTY, sweep, lambda frailty: (ask[DROPOUT], frailty), WAYS[:1], moral)


def _view(
    ask: Ask,
    slider: Slider[Number],
    sweep: Sweep,
    leaving: Callable[[Number], tuple[int, float]],
    ways: Sequence[Way],
    moral: Callable[[Number], str],
) -> Frames:
    """`leaving` gives the drop-out and the frailty at a level of the slider."""
    n, seed, levels = ask[N], ask[SEED], ask.levels(slider)
    cohorts = [
        Lifetimes(dropout / 100).observed(luck(n, seed, frailty=frailty))
        for dropout, frailty in map(leaving, levels)
    ]
    curves, hint = [[way.curve(it) for it in cohorts] for way in ways], tr("alive at 24 months")
    paths: list[Path] = [
        Path(
            way.key,
            sweep,
            np.array([curve.at(MEDIAN) for curve in its]),
            tr(way.name),
            hint,
            short=tr(way.short),
            colour=way.colour,
            code=way.code,
        )
        for way, its in zip(ways, curves, strict=True)
    ]
    truth = Quantity(
        "true-survival", 0.5, tr("Truth"), hint, answer="truth", dash="dash", code="0.5"
    )
    title = tr("The estimate at 24 months")
    chart = PathChart(sweep, [truth, *paths], tr("Survival"), 1.02, id="two-years", title=title)
    truths = {tr("Truth"): Lifetimes(0).survival(MONTHS)}

    def picture(level: Number) -> Picture:
        index: int = levels.index(level)
        dropout, frailty = leaving(level)
        count, of = (~cohorts[index].event).sum(), tr("of {count} patients", count=n)
        censored = Quantity(
            "censored", count, tr("Censored"), of, decimals=0, code="np.sum(~event)"
        )
        found = [*(path.at(index) for path in paths), truth, censored]
        code = cohort_code(Lifetimes(dropout / 100), n, frailty) + READING

        def drawing() -> Columns:
            shown = [(way, its[index]) for way, its in zip(ways, curves, strict=True)]
            traces = [
                trace
                for way, curve in shown
                for trace in curve_traces(curve, way.colour, tr(way.name), marks=False)
            ]
            drawn = {tr(way.name): (curve.times, curve.survival) for way, curve in shown}
            return [curves_figure(tr("Estimated survival"), traces, drawn, truths), chart.at(index)]

        said = tr(
            "Half of the population lives beyond 24 months, and Kaplan-Meier says {estimate}.",
            estimate=found[0],
        )
        if np.isnan(found[0].value):
            said = tr("Nobody was followed for 24 months, so Kaplan-Meier’s curve stops short.")
        caption = sentences(said, moral(level))
        return Picture(
            drawing,
            caption,
            found,
            code=seeded_script(seed, code, found),
            takeaway=lambda: takeaway.shortcuts(cohorts[index]),
        )

    return ask.frames(slider, picture)
