"""The class is the sampling distribution: each phone fits its own sample, and all land together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from components.classroom.choices_chart import OWN, choices_chart, own_mark
from components.classroom.live.activity import (
    Activity,
    Offer,
    Plan,
    Situation,
    Task,
    locked,
    sent_value,
)
from components.classroom.live.members import own_seed
from components.classroom.live.room import Room, Simulation
from components.classroom.live.simulation import simulated_link
from components.classroom.store.records import Answer, Marked
from components.figures import theme
from components.figures.axes import round_up
from components.figures.bar_chart import Bar, bar_chart
from components.figures.traces import points
from components.framework.answers import ANSWERS
from components.framework.findings import Quantity
from components.framework.link import Link
from components.framework.picture import Column, Figure, Picture
from components.framework.wording import number
from components.labs.catalogue import LABS
from components.teaching.errors import error_floor
from components.teaching.flexibility import Flexibility, knob_slider
from core.checks import InputError
from core.language import N_, tr

MOST_COMPARED = 4
BIAS2, VARIANCE = N_("Bias²"), N_("Variance")


class Fits(Activity):
    kind = "fits"

    @classmethod
    def offers(cls, situation: Situation) -> list[Offer]:
        if (link := simulated_link(situation)) is None:
            return []
        flexibility = Simulation(link).flexibility()
        name, knob = flexibility.family.title_at(flexibility.level), flexibility.family.knob
        label = tr("Everyone fits: {model}", model=name)
        detail = tr("Each phone has its own sample. The fits land together, with their average.")
        about_variance = situation.link.lab.name == "bias-variance" and not situation.step
        offers = [Offer(cls.kind, label, detail, suggested=about_variance)]
        if knob:
            label = tr("Everyone chooses {symbol}", symbol=knob.symbol)
            detail = tr("The same, with a choice to make.")
            offers.append(Offer(cls.kind, label, detail, {"free": "1"}))
        return offers

    @classmethod
    def prepare(cls, situation: Situation, options: Mapping[str, str]) -> tuple[Task, Plan]:
        if (link := simulated_link(situation)) is None:
            raise InputError(tr("This view has no population from which each phone could draw."))
        flexibility = Simulation(link).flexibility()
        family, knob, keys = flexibility.family, flexibility.family.knob, []
        title = tr("One method, many samples: {model}", model=family.title_at(flexibility.level))
        how = tr("This sample is yours alone. Send its fit to the projector.")
        if knob and options.get("free"):
            title, keys = tr("Choose {symbol} for your own sample", symbol=knob.symbol), [knob.key]
            how = tr("Move the slider until the fit looks right, and send it.")
        plan = {
            "link": str(link),
            "name": family.name_at(flexibility.level),
            "truth": not keys and not situation.link.hidden & {"truth", "bayes"},
            "earlier": [] if keys else _earlier(situation, link, flexibility),
        }
        view = locked(link, free=keys, hide=ANSWERS)
        return Task(title, how, view, keys, own_sample=True), plan

    @cached_property
    def simulation(self) -> Simulation:
        return Simulation(Link.read(self.plan["link"], LABS))

    def mark(self, values: Mapping[str, str], member: int) -> Marked:
        simulation, seed = self.simulation, own_seed(self.class_id, member)
        flexibility = simulation.flexibility(seed)
        level, knob = flexibility.level, flexibility.family.knob
        if knob and self.task.keys:
            level = sent_value(flexibility.ask.slider(knob_slider(knob)), values)
        error, drawing = simulation.fitted(flexibility, level)
        numbers = {"Seed": seed, **({"Level": level} if knob else {}), "Test error": error}
        return Marked(flexibility.family.name_at(level), numbers, drawing)

    def picture(self, answers: Sequence[Answer], revealed: bool) -> Picture:
        room, truth = Room(self.simulation, answers), revealed or self.plan["truth"]
        said = tr("Each faint line is one student’s fit, to a sample that nobody else has.")
        figures = [room.figure(truth=truth), self._chart(room, revealed, truth)]
        found = _findings(room, truth)
        return Picture(figures, _verdict(room) if len(answers) > 1 and truth else said, found)

    def result(self, answers: Sequence[Answer]) -> Callable[[Answer | None], Picture]:
        room = Room(self.simulation, answers)
        bias2, variance, average = _findings(room, True)

        def picture(own: Answer | None) -> Picture:
            figures = [room.figure(truth=True, own=own), self._chart(room, True, True, own)]
            if own is None:
                return Picture(figures, tr("You sent no fit."), [bias2, variance, average])
            error = own.numbers["Test error"]
            yours = Quantity("own-error", error, tr("Your test error"), colour=OWN)
            said = tr(
                "The orange line is your fit, with {choice}. Its test error is {error}; "
                "the room’s fits average {average}.",
                choice=own.choice,
                error=yours,
                average=average,
            )
            return Picture(figures, said, [yours, bias2, variance])

        return picture

    def _chart(self, room: Room, revealed: bool, truth: bool, own: Answer | None = None) -> Figure:
        if self.task.keys:
            return replace(_choices(room, revealed, own), width=0.85)
        # Beside the parts of the rounds just before, so that the room sees the trade-off.
        bias2, variance = room.spread or (None, None)
        rounds = [*self.plan["earlier"], (self.plan["name"], bias2 if truth else None, variance)]

        def bar(name: str, value: float | None, colour: str) -> Bar:
            return Bar(tr(name), value, number(value or 0), colour)

        groups = {
            name: [bar(BIAS2, bias2, theme.BIAS), bar(VARIANCE, variance, theme.VARIANCE)]
            for name, bias2, variance in rounds
        }
        top = round_up(1.15 * max(bar.value or 0 for bars in groups.values() for bar in bars))
        title, y_title = tr("This room’s bias² and variance"), room.simulation.loss_name
        return replace(bar_chart("room-parts", title, y_title, groups, top), width=0.75)


def _choices(room: Room, revealed: bool, own: Answer | None) -> Figure:
    sweep = room.simulation.sweep
    levels = [answer.numbers["Level"] for answer in room.answers]
    if not (revealed and levels):
        return choices_chart("room-choices", tr("The choices"), sweep, levels, tr("Students"))
    floor, name = error_floor(room.simulation.population), tr("One student’s fit")
    top = round_up(max(2 * floor.value, 1.3 * float(np.quantile(room.errors, 0.9))))
    heights = np.minimum(room.errors, 0.98 * top)
    over = [points(levels, heights, theme.TEST, name=name, size=9, opacity=0.6, keyed=True)]
    if own:
        over.append(own_mark(own.numbers["Level"], min(own.numbers["Test error"], 0.98 * top)))
    title, y_title = tr("Each choice, and its true error"), tr("Test error")
    chart = choices_chart(
        "room-choices", title, sweep, levels, y_title, (0, top), curves=[floor], over=over
    )
    return replace(
        chart, table=lambda: [Column(sweep.column, levels), Column(y_title, room.errors)]
    )


def _earlier(situation: Situation, link: Link, flexibility: Flexibility) -> list[Any]:
    """The parts of the last few rounds, if they differ from this one only in their flexibility."""
    activity, answers = situation.before() or (None, [])
    if not isinstance(activity, Fits) or activity.task.keys:
        return []
    knob, name = flexibility.family.knob, flexibility.family.name_at(flexibility.level)
    same = set(link.texts) - {"seed", knob.key if knob else ""}
    if link.only(same).texts != activity.simulation.link.only(same).texts:
        return []
    spread = Room(activity.simulation, answers).spread
    rounds = [*activity.plan["earlier"], *([(activity.plan["name"], *spread)] if spread else [])]
    return [parts for parts in rounds if parts[0] != name][1 - MOST_COMPARED :]


def _findings(room: Room, truth: bool) -> list[Quantity]:
    bias2, variance = room.spread or (np.nan, np.nan)
    error = float(room.errors.mean()) if room.answers else np.nan
    classes = room.simulation.classes
    hint = tr("error rate, on new points") if classes else tr("bias² + variance + noise")
    bias, spread, average = (
        Quantity("room-bias2", bias2, tr(BIAS2), tr("of the average fit"), colour=theme.BIAS),
        Quantity("room-variance", variance, tr(VARIANCE), tr("of the fits"), colour=theme.VARIANCE),
        Quantity("room-error", error, tr("Average test error"), hint, colour=theme.TEST),
    )
    if not truth:
        bias, average = (replace(it, value=np.nan, withheld=True) for it in (bias, average))
    return [bias, spread, average]


def _verdict(room: Room) -> str:
    assert room.spread is not None
    bias2, variance = room.spread
    said = N_("These {count} fits scatter about as much as their average differs from the truth.")
    if bias2 > 2 * variance:
        said = N_(
            "These {count} fits agree with each other more than with the truth: that is bias."
        )
    elif variance > 2 * bias2:
        said = N_(
            "These {count} fits differ from each other more than their average differs from the "
            "truth: that scatter is variance."
        )
    return tr(said, count=len(room.answers))
