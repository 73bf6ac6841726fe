"""A vote on a slider. Reveal lays the truth over the votes, and gives each its cost."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

import numpy as np

from components.classroom.choices_chart import CHOICE, OWN, choices_chart, own_mark
from components.classroom.choosing import cost_of, goal_path, level_name, shown_sliders, symbol
from components.classroom.live.activity import (
    Activity,
    Offer,
    Plan,
    Situation,
    Task,
    locked,
    sent_value,
)
from components.classroom.live.stored_path import StoredPath
from components.classroom.store.records import Answer, Marked
from components.figures import theme
from components.framework.findings import Path, Quantity, kinds_of
from components.framework.lab import Scene
from components.framework.link import Link
from components.framework.picture import Figure, Picture
from components.framework.settings import Slider
from components.framework.study import BATCH_SECONDS
from components.framework.wording import number, sentences
from components.labs.catalogue import LABS
from components.teaching.sweeps import along_slider
from core.checks import InputError
from core.language import ENGLISH, N_, language, tr

# Following a number along a slider takes a scene for each rung. Past this, votes stand alone.
MOST_SWEEP_SECONDS = 8


class Vote(Activity):
    kind = "vote"

    @classmethod
    def offers(cls, situation: Situation) -> list[Offer]:
        link, path = situation.link, goal_path(situation.scene)
        judged = path and path.along.key
        detail = tr("Reveal lays the curve over the votes, and tells each phone its choice’s cost.")
        return [
            Offer(
                cls.kind,
                tr("Vote: {slider}", slider=tr(slider.label)),
                detail if key == judged else "",
                {"key": key},
                suggested=key == judged and "test" in link.hidden,
            )
            for key, slider in shown_sliders(link, situation.scene).items()
        ]

    @classmethod
    def prepare(cls, situation: Situation, options: Mapping[str, str]) -> tuple[Task, Plan]:
        link, key, step = situation.link, str(options.get("key")), situation.step
        scene = situation.finished
        if (slider := shown_sliders(link, scene).get(key)) is None:
            raise InputError(tr("This view has no such slider to vote on."))
        title, followed = tr("Your vote: {slider}", slider=tr(slider.label)), _followed(scene, key)
        if followed.path and followed.path.along.key == key:
            training = scene.picture.paths.get("train-error")
            beside = training and training.along.levels == followed.path.along.levels
            stored = StoredPath.of(followed.path, training if beside else None)
            if stored.is_error:
                title = tr("Which {symbol} will do best on new data?", symbol=symbol(key))
        else:
            stored = StoredPath.of(_swept(link, scene, slider))
        if step and step.question and not step.choices:
            title = situation.plainly(step.question)
        secret = {"test", *kinds_of(followed.answer)[:1]} & set(scene.answers)
        view = locked(link, free=[key], hide=link.hidden | secret)
        plan = {"link": str(link.bare()), "path": asdict(stored)}
        plan |= {"ladder": slider.ladder, "most": slider.high}
        return Task(title, tr("Move the slider to your choice, and send it."), view, [key]), plan

    @cached_property
    def _stored(self) -> StoredPath:
        return StoredPath(**self.plan["path"])

    def mark(self, values: Mapping[str, str], member: int) -> Marked:
        stored, link = self._stored, Link.read(self.plan["link"], LABS)
        declared = link.settings[stored.key]
        assert isinstance(declared, Slider)
        slider = replace(declared, ladder=tuple(self.plan["ladder"]), most=self.plan["most"])
        level = sent_value(slider, values)
        value = dict(zip(stored.levels, stored.values, strict=False)).get(level)
        if value is None:  # it lies between the rungs, or there is no number to follow
            value = _value_at(link, slider, level) if stored.values else math.nan
        name = "Test error" if stored.is_error else "Result"
        numbers = {"Level": level, name: value, "Cost": cost_of(value, stored.path)}
        known = {name: it for name, it in numbers.items() if math.isfinite(it)}
        return Marked(level_name(stored.key, level), known)

    def picture(self, answers: Sequence[Answer], revealed: bool) -> Picture:
        ordered = sorted(answers, key=lambda answer: answer.numbers["Level"])
        middle = ordered[(len(ordered) - 1) // 2] if ordered else None
        level = middle.numbers["Level"] if middle else math.nan
        found = [
            _level("room-middle", level, tr("The middle vote"), tr("half lie each side"), CHOICE)
        ]
        chart = self._chart(answers, revealed)
        if not revealed:
            return Picture([chart], tr("Each bar counts the votes for one value."), found)
        found += self._best
        if middle is None:
            return Picture([chart], tr("Nobody voted."), found)
        said = [tr("The middle vote was {choice}.", choice=middle.choice), *self._verdict(middle)]
        if costs := [it.numbers["Cost"] for it in answers if "Cost" in it.numbers]:
            hint = tr("how far from the best")
            found.append(Quantity("room-cost", float(np.mean(costs)), tr("Average cost"), hint))
            score = N_("Votes that hit the best: {hits} of {votes}.")
            said.append(tr(score, hits=costs.count(0), votes=len(costs)))
        return Picture([chart], sentences(*said), found)

    def result(self, answers: Sequence[Answer]) -> Callable[[Answer | None], Picture]:
        def picture(own: Answer | None) -> Picture:
            chart = self._chart(answers, True, own)
            if own is None:
                return Picture([chart], tr("You sent no vote."), self._best)
            found = [
                _level("own-vote", own.numbers["Level"], tr("Your vote"), "", OWN),
                *self._best,
            ]
            if "Cost" in own.numbers:
                found.append(Quantity("own-cost", own.numbers["Cost"], tr("Its cost")))
            said = tr("Your vote was {choice}.", choice=own.choice)
            return Picture([chart], sentences(said, *self._verdict(own)), found)

        return picture

    def _chart(
        self, answers: Sequence[Answer], revealed: bool, own: Answer | None = None
    ) -> Figure:
        stored = self._stored
        level, value = (own.numbers["Level"], _value_in(own)) if own else (None, None)
        y_title = tr("Error") if stored.training else stored.y_title
        return choices_chart(
            "room-votes",
            tr("The votes, and the truth") if revealed and stored.values else tr("The votes"),
            stored.sweep,
            [answer.numbers["Level"] for answer in answers],
            y_title if stored.values else tr("Votes"),
            stored.y_range,
            curves=stored.curves(revealed),
            own=level,
            over=[] if level is None or value is None else [own_mark(level, value)],
        )

    @property
    def _best(self) -> list[Quantity]:
        stored, best = self._stored, self._stored.path.best
        if best is None:
            return []
        hint = f"{stored.y_title}: {number(stored.values[best])}"
        return [_level("room-best", stored.levels[best], tr("The best"), hint, theme.TEST)]

    def _verdict(self, answer: Answer) -> list[str]:
        path, value, cost = self._stored.path, _value_in(answer), answer.numbers.get("Cost")
        if value is None:
            return []
        said = tr("There, “{name}” is {value}.", name=self._stored.y_title, value=number(value))
        if cost is None or path.best is None:
            return [said]
        if cost == 0:
            judged = N_("No choice does better.")
        elif cost < 5e-4:
            judged = N_("That is less than 0.001 from the best, {best}.")
        elif path.better == "high":
            judged = N_("That is {cost} below the best, {best}.")
        else:
            judged = N_("That is {cost} above the best, {best}.")
        return [said, tr(judged, cost=number(cost), best=path.along.name_at(path.best))]


def _level(key: str, level: float, name: str, hint: str, colour: str) -> Quantity:
    return Quantity(key, level, name, hint, colour=colour, write="{:g}".format)


def _value_in(answer: Answer) -> float | None:
    return answer.numbers.get("Test error", answer.numbers.get("Result"))


def _followed(scene: Scene, key: str) -> Quantity:
    """What a vote on this slider is about. Where nothing has a direction, there is no best."""
    goal, found = scene.picture.goal, scene.picture.quantities.values()
    if goal is None:
        return next((it for it in found if it.shown), Quantity("", math.nan, ""))
    if goal.path and goal.path.along.key != key:
        # A model is judged by its ROC area, say, and not at one setting of another slider.
        overall = (it for it in found if it.better and it.answer == goal.answer and not it.path)
        return next(overall, goal)
    return goal


def _value_at(link: Link, slider: Slider[Any], level: float) -> float:
    with suppress(InputError):
        scene = link.changed({slider.key: slider.format(level)}).scene()
        return _followed(scene, slider.key).value
    return math.nan


def _swept(link: Link, scene: Scene, slider: Slider[Any]) -> Path:
    """The followed number along a slider that the view has no path for."""
    steps = np.diff(slider.ladder)
    log = slider.low > 0 and slider.high > 15 * slider.low and np.ptp(steps) > slider.low
    sweep = along_slider(scene.ask, slider, symbol(slider.key), log=bool(log))
    it = _followed(scene, slider.key)
    values, deadline = np.full(len(sweep.levels), np.nan), time.thread_time() + MOST_SWEEP_SECONDS
    for place, level in enumerate(sweep.levels):
        if language() is not ENGLISH:  # only the words are wanted; see `words.py`
            break
        if not it.key or scene.ask.study.seconds > BATCH_SECONDS or time.thread_time() > deadline:
            values[:] = np.nan
            break
        values[place] = _value_at(link, slider, level)
    return Path(it.key, sweep, values, it.name, better=it.better, answer=it.answer, short=it.short)
