"""The class is the sampling distribution: each phone fits its own sample, and all land together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from components.classroom.choices_chart import OWN, choices_chart, own_mark
from components.classroom.error_path import ErrorPath, symbol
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
from components.figures.path_chart import rigid_to_flexible
from components.figures.traces import line, points
from components.framework.answers import ANSWERS
from components.framework.link import Link
from components.framework.picture import Figure, Picture, Readout
from components.labs.catalogue import LABS
from components.teaching.flexibility import knob_slider
from components.teaching.wording import number
from core.checks import InputError
from core.wording import counted

MOST_COMPARED = 4


class Fits(Activity):
    kind = "fits"

    @classmethod
    def offers(cls, situation: Situation) -> list[Offer]:
        if (link := simulated_link(situation)) is None:
            return []
        flexibility = Simulation(link).flexibility()
        name, knob = flexibility.family.title_at(flexibility.level), flexibility.family.knob
        detail = "Each phone has its own sample. The fits land together, with their average."
        about_variance = situation.link.lab.name == "bias-variance" and not situation.step
        offers = [Offer(cls.kind, f"Everyone fits: {name}", detail, suggested=about_variance)]
        if knob:
            label, detail = f"Everyone chooses {knob.symbol}", "The same, with a choice to make."
            offers.append(Offer(cls.kind, label, detail, {"free": "1"}))
        return offers

    @classmethod
    def prepare(cls, situation: Situation, options: Mapping[str, str]) -> tuple[Task, Plan]:
        if (link := simulated_link(situation)) is None:
            raise InputError("This view has no population from which each phone could draw.")
        flexibility = Simulation(link).flexibility()
        family, knob = flexibility.family, flexibility.family.knob
        keys = [knob.key] if knob and options.get("free") else []
        title = f"One method, many samples: {family.title_at(flexibility.level)}"
        how = "This sample is yours alone. Send its fit to the projector."
        if keys:
            title = f"Choose {symbol(keys[0])} for your own sample"
            how = "Move the slider until the fit looks right, and send it."
        plan = {
            "link": str(link),
            "name": family.name_at(flexibility.level),
            "truth": not keys and not situation.link.hidden & {"truth", "bayes"},
            "earlier": [] if keys else _earlier(situation, link),
        }
        view = locked(link, free=keys, hide=ANSWERS)
        return Task(title, how, view, keys, own_sample=True), plan

    @cached_property
    def _simulation(self) -> Simulation:
        return Simulation(Link.read(self.plan["link"], LABS))

    def mark(self, values: Mapping[str, str], member: int) -> Marked:
        simulation, seed = self._simulation, own_seed(self.class_id, member)
        flexibility = simulation.flexibility(seed)
        level, knob = flexibility.level, flexibility.family.knob
        if knob and self.task.keys:
            level = sent_value(flexibility.ask.slider(knob_slider(knob)), values)
        error, drawing = simulation.fitted(flexibility, level)
        numbers = {"Seed": seed, **({"Level": level} if knob else {}), "Test error": error}
        return Marked(flexibility.family.name_at(level), numbers, drawing)

    def picture(self, answers: Sequence[Answer], revealed: bool) -> Picture:
        room, truth = Room(self._simulation, answers), revealed or self.plan["truth"]
        said = "Each faint line is one student’s fit, to a sample that nobody else has."
        if len(answers) > 1 and truth:
            said = _verdict(room)
        figures = [room.figure(truth=truth), self._chart(room, revealed, truth)]
        return Picture(figures, said, _readouts(room, truth))

    def result(self, answers: Sequence[Answer]) -> Callable[[Answer | None], Picture]:
        room = Room(self._simulation, answers)

        def picture(own: Answer | None) -> Picture:
            figures = [room.figure(truth=True, own=own), self._chart(room, True, True, own)]
            readouts = _readouts(room, True)
            if own is None:
                return Picture(figures, "You sent no fit.", readouts)
            error = number(own.numbers["Test error"])
            said = (
                f"The orange line is your fit, with {own.choice}. Its test error is {error}; "
                f"the room’s fits average {number(float(room.errors.mean()))}."
            )
            yours = Readout("own-error", "Your test error", error, OWN)
            return Picture(figures, said, [yours, *readouts[:2]])

        return picture

    def _chart(self, room: Room, revealed: bool, truth: bool, own: Answer | None = None) -> Figure:
        return self._choices(room, revealed, own) if self.task.keys else self._parts(room, truth)

    def _parts(self, room: Room, truth: bool) -> Figure:
        """Beside those of the rounds just before, so that the room sees the trade-off."""
        bias2, variance = room.spread or (None, None)
        rounds = [*self.plan["earlier"], (self.plan["name"], bias2 if truth else None, variance)]

        def bar(name: str, value: float | None, colour: str) -> Bar:
            return Bar(name, value, number(value or 0), colour)

        groups = {
            name: [bar("Bias²", bias2, theme.BIAS), bar("Variance", variance, theme.VARIANCE)]
            for name, bias2, variance in rounds
        }
        top = round_up(1.15 * max(bar.value or 0 for bars in groups.values() for bar in bars))
        title, y_title = "This room’s bias² and variance", room.simulation.loss_name
        return replace(bar_chart("room-parts", title, y_title, groups, top), width=0.75)

    def _choices(self, room: Room, revealed: bool, own: Answer | None) -> Figure:
        flexibility, floor = room.simulation.flexibility(), room.simulation.floor
        sweep, ladder = (
            rigid_to_flexible(flexibility.family, flexibility.ladder),
            flexibility.ladder,
        )
        levels = [answer.numbers["Level"] for answer in room.answers]
        y_title, y_range, over = "Students", [], []
        if revealed and levels:
            top = round_up(max(2 * floor, 1.3 * float(np.quantile(room.errors, 0.9))))
            y_title, y_range, errors = "Test error", [0.0, top], np.minimum(room.errors, 0.98 * top)
            over = [
                line(
                    sweep.ends,
                    [floor] * 2,
                    theme.TRUTH,
                    name="The least possible",
                    dash="dash",
                    keyed=True,
                ),
                points(
                    levels,
                    errors,
                    theme.TEST,
                    name="One student’s fit",
                    size=9,
                    opacity=0.6,
                    keyed=True,
                ),
            ]
            if own:
                over.append(
                    own_mark(own.numbers["Level"], min(own.numbers["Test error"], 0.98 * top))
                )
        ticks = [(at, f"{at:g}") for at in sweep.ticks or ()]
        axes = sweep.title, sweep.ends, sweep.log, ticks, y_title, y_range
        path = ErrorPath(self.task.keys[0], ladder, ladder, (), "", False, *axes)
        title = "Each choice, and its true error" if over else "The choices"
        chart = choices_chart("room-choices", title, path, levels, revealed=False, over=over)
        return replace(chart, width=0.85)


def _earlier(situation: Situation, link: Link) -> list[Any]:
    """The parts of the last few rounds, if they differ from this one only in their flexibility."""
    activity, answers = situation.before() or (None, [])
    if not isinstance(activity, Fits) or activity.task.keys:
        return []
    simulation, flexibility = (
        Simulation(Link.read(activity.plan["link"], LABS)),
        Simulation(link).flexibility(),
    )
    knob, name = flexibility.family.knob, flexibility.family.name_at(flexibility.level)
    same = set(link.texts) - {"seed", knob.key if knob else ""}
    if link.only(same).texts != simulation.link.only(same).texts:
        return []
    spread = Room(simulation, answers).spread
    rounds = [*activity.plan["earlier"], *([(activity.plan["name"], *spread)] if spread else [])]
    return [parts for parts in rounds if parts[0] != name][1 - MOST_COMPARED :]


def _readouts(room: Room, truth: bool) -> list[Readout]:
    bias2, variance = map(number, room.spread) if room.spread else ("–", "–")
    error = number(float(room.errors.mean())) if room.answers else "–"
    hint = "misclassified, on new points" if room.simulation.classes else "bias² + variance + noise"
    return [
        Readout("room-bias2", "Bias²", bias2 if truth else "?", theme.BIAS, "the average’s miss"),
        Readout("room-variance", "Variance", variance, theme.VARIANCE, "how the fits differ"),
        Readout("room-error", "Average test error", error if truth else "?", theme.TEST, hint),
    ]


def _verdict(room: Room) -> str:
    assert room.spread is not None
    (bias2, variance), fits = room.spread, counted(len(room.answers), "fit")
    if bias2 > 2 * variance:
        return f"These {fits} agree with each other more than with the truth: that miss is bias."
    if variance > 2 * bias2:
        return (
            f"These {fits} differ from each other more than their average differs from the truth: "
            "that scatter is variance."
        )
    return f"These {fits} scatter about as much as their average misses the truth."
