"""A vote on a slider. Reveal lays the truth over the votes, and gives each its cost."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

import numpy as np

from components.classroom.choices_chart import CHOICE, OWN, choices_chart, own_mark
from components.classroom.error_path import (
    ErrorPath,
    charted_paths,
    is_test_error,
    leading_readout,
    level_name,
    readout_value,
    symbol,
)
from components.classroom.live.activity import (
    Activity,
    Offer,
    Plan,
    Situation,
    Task,
    locked,
    sent_value,
)
from components.classroom.shown import shown_sliders
from components.classroom.store.records import Answer, Marked
from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import padded
from components.framework.lab import Scene
from components.framework.link import Link
from components.framework.picture import Figure, Picture, Readout
from components.framework.settings import Slider
from components.labs.catalogue import LABS
from components.teaching.wording import number
from core.checks import InputError
from core.wording import counted

MOST_RUNGS = 25
# Following a number along a slider takes a scene for each rung. Past this, votes stand alone.
MOST_SWEEP_SECONDS = 6


class Vote(Activity):
    kind = "vote"

    @classmethod
    def offers(cls, situation: Situation) -> list[Offer]:
        link, charted = situation.link, charted_paths(situation.scene)
        return [
            Offer(
                cls.kind,
                f"Vote: {slider.label}",
                "Reveal lays the U over the votes, and tells each phone what its choice cost."
                if key in charted
                else "",
                {"key": key},
                suggested=key in charted and "test" in link.hidden,
            )
            for key, slider in shown_sliders(link, situation.scene).items()
        ]

    @classmethod
    def prepare(cls, situation: Situation, options: Mapping[str, str]) -> tuple[Task, Plan]:
        link, key, step = situation.link, str(options.get("key")), situation.step
        scene = situation.finished
        if (slider := shown_sliders(link, scene).get(key)) is None:
            raise InputError("This view has no such slider to vote on.")
        charted = charted_paths(scene).get(key)
        path = charted or _swept(link, scene, slider)
        title = f"Your vote: {slider.label}"
        if charted:
            title = f"Which {symbol(key)} will do best on new data?"
        if step and step.question and not step.choices:
            title = situation.plainly(step.question)
        hide = link.hidden | ({"test"} & set(scene.answers))
        view = locked(link, free=[key], hide=hide)
        plan = {"link": str(link.bare()), "path": asdict(path), "most": slider.high}
        plan |= {"ladder": slider.ladder, "charted": bool(charted)}
        return Task(title, "Move the slider to your choice, and send it.", view, [key]), plan

    @cached_property
    def _path(self) -> ErrorPath:
        return ErrorPath(**self.plan["path"])

    def mark(self, values: Mapping[str, str], member: int) -> Marked:
        path, link = self._path, Link.read(self.plan["link"], LABS)
        declared = link.settings[path.key]
        assert isinstance(declared, Slider)
        slider = replace(declared, ladder=tuple(self.plan["ladder"]), most=self.plan["most"])
        level = sent_value(slider, values)
        numbers, value = {"Level": level}, path.value_at(level)
        if value is None and path.values:  # it lies between the rungs
            scene = link.changed({path.key: slider.format(level)}).scene()
            charted = charted_paths(scene).get(path.key) if self.plan["charted"] else None
            value = charted.value_at(level) if charted else _followed(scene)
        if value is not None:
            numbers["Test error" if path.is_error else "Result"] = value
        if value is not None and path.is_error:
            numbers["Cost"] = max(value - path.values[path.best], 0)
        return Marked(level_name(path.key, level), numbers)

    def picture(self, answers: Sequence[Answer], revealed: bool) -> Picture:
        chart, middle = self._chart(answers, revealed), _middle(answers)
        chosen = f"{middle.numbers['Level']:g}" if middle else "–"
        readouts = [Readout("room-middle", "The middle vote", chosen, CHOICE, "half lie each side")]
        if not revealed:
            return Picture([chart], "Each bar counts the votes for one value.", readouts)
        said = self._verdict("The middle vote", middle) if middle else "Nobody voted."
        if self._path.is_error:
            readouts.append(self._best_readout())
            if costs := [it.numbers["Cost"] for it in answers if "Cost" in it.numbers]:
                cost, hint = number(float(np.mean(costs))), "test error above the best"
                readouts.append(Readout("room-cost", "Average cost", cost, hint=hint))
                said += f" {counted(costs.count(0), 'vote')} of {len(costs)} hit the best."
        return Picture([chart], said, readouts)

    def result(self, answers: Sequence[Answer]) -> Callable[[Answer | None], Picture]:
        def picture(own: Answer | None) -> Picture:
            chart = self._chart(answers, True, own)
            readouts = [self._best_readout()] if self._path.is_error else []
            if own is None:
                return Picture([chart], "You sent no vote.", readouts)
            readouts.insert(0, Readout("own-vote", "Your vote", f"{own.numbers['Level']:g}", OWN))
            if "Cost" in own.numbers:
                readouts.append(Readout("own-cost", "Its cost", number(own.numbers["Cost"])))
            return Picture([chart], self._verdict("Your vote", own), readouts)

        return picture

    def _chart(
        self, answers: Sequence[Answer], revealed: bool, own: Answer | None = None
    ) -> Figure:
        level = own.numbers["Level"] if own else None
        value = own.numbers.get("Test error", own.numbers.get("Result")) if own else None
        over = [] if level is None or value is None else [own_mark(level, value)]
        title = "The votes, and the truth" if revealed and self._path.values else "The votes"
        chosen = [answer.numbers["Level"] for answer in answers]
        return choices_chart(
            "room-votes", title, self._path, chosen, revealed=revealed, own=level, over=over
        )

    def _best_readout(self) -> Readout:
        path = self._path
        hint = f"test error {number(path.values[path.best])}"
        return Readout("room-best", "The best", f"{path.levels[path.best]:g}", theme.TEST, hint)

    def _verdict(self, whose: str, answer: Answer) -> str:
        path, numbers = self._path, answer.numbers
        if "Result" in numbers:
            return f"{whose} was {answer.choice}. There, “{path.y_title}” is {numbers['Result']:g}."
        if "Cost" not in numbers:
            return f"{whose} was {answer.choice}."
        said = f"{whose}, {answer.choice}, has a test error of {number(numbers['Test error'])}"
        if not numbers["Cost"]:
            return f"{said}: no choice does better."
        cost = number(numbers["Cost"]) if numbers["Cost"] >= 5e-4 else "less than 0.001"
        return f"{said}: {cost} above the best, {level_name(path.key, path.levels[path.best])}."


def _middle(answers: Sequence[Answer]) -> Answer | None:
    ordered = sorted(answers, key=lambda answer: answer.numbers["Level"])
    return ordered[(len(ordered) - 1) // 2] if ordered else None


def _followed(scene: Scene) -> float | None:
    readout = leading_readout(scene)
    return readout_value(readout) if readout else None


def _swept(link: Link, scene: Scene, slider: Slider[Any]) -> ErrorPath:
    """The view's leading number along a slider that it has no chart for."""
    places = np.unique(np.linspace(0, len(slider.ladder) - 1, MOST_RUNGS).round().astype(int))
    levels = [slider.ladder[place] for place in places]
    readout, deadline = leading_readout(scene), time.thread_time() + MOST_SWEEP_SECONDS
    values: list[float] = []
    for level in levels if readout and not scene.ask.study.progress else ():
        other = link.changed({slider.key: slider.format(level)}).scene()
        if (value := _followed(other)) is None or time.thread_time() > deadline:
            values = []
            break
        values.append(value)
    log = slider.low > 0 and slider.high > 15 * slider.low and np.ptp(np.diff(levels)) > slider.low
    is_error = bool(values and readout and is_test_error(readout))
    return ErrorPath(
        slider.key,
        levels,
        levels,
        values,
        "Test" if is_error else "Result",
        is_error,
        slider.label,
        padded(levels[0], levels[-1], log),
        bool(log),
        [(level, f"{level:,g}") for level in levels[::4]] if log else [],
        readout.label if values and readout else "Votes",
        [min(0, 1.1 * min(values)), round_up(1.1 * max(values))] if values else [],
    )
