"""Beat least squares together: everyone's line through the same points, and a leaderboard."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from components.classroom.choices_chart import OWN
from components.classroom.live.activity import (
    Activity,
    Offer,
    Plan,
    Situation,
    Task,
    locked,
    sent_value,
)
from components.classroom.live.simulation import simulated_link
from components.classroom.store.records import Answer, Marked
from components.figures import theme
from components.figures.curves import CURVE_GRID, CURVE_LAYOUT, fitted_curve, sample_points
from components.figures.traces import line, lines
from components.framework.ask import Ask
from components.framework.elements import el, table
from components.framework.link import Link
from components.framework.picture import Card, Figure, Panel, Picture, Readout
from components.labs import regression
from components.labs.catalogue import LABS
from components.labs.regression.controls import LEFT, RIGHT, simulation
from components.teaching.wording import line_equation, number
from core.assessment.errors import losses
from core.checks import Floats, InputError
from core.models.least_squares import LeastSquares
from core.sample import Sample

LEADERS = 8
SAME_POINTS = ("data", "noise", "n", "seed")


class Lines(Activity):
    kind = "lines"

    @classmethod
    def offers(cls, situation: Situation) -> list[Offer]:
        link, texts = simulated_link(situation), situation.link.texts
        if not (link and link.lab is regression.LAB):
            return []
        detail = "Everyone drags a line through the same points. The lowest sum of squares leads."
        waiting = texts.get("view") == "beat" and "reveal" not in texts
        return [Offer(cls.kind, "Beat least squares together", detail, suggested=waiting)]

    @classmethod
    def prepare(cls, situation: Situation, options: Mapping[str, str]) -> tuple[Task, Plan]:
        link = simulated_link(situation)
        if not (link and link.lab is regression.LAB):
            raise InputError("A line needs a view with one input and a number as its outcome.")
        link, keys = link.only(SAME_POINTS).changed({"view": "beat"}), [LEFT.key, RIGHT.key]
        how = "Drag the ends of your line to make its RSS small, and send it."
        view = locked(link, free=keys, hide=())
        return Task("Who can beat least squares?", how, view, keys), {"link": str(link)}

    @cached_property
    def _train(self) -> Sample:
        link = Link.read(self.plan["link"], LABS)
        return simulation(Ask(link.lab.settings, link.texts))[1]

    @cached_property
    def _least(self) -> tuple[Floats, float]:
        """The least-squares line on the grid, and its RSS."""
        fit = LeastSquares().fit(self._train)
        return fit.predict(CURVE_GRID)[0], float(losses(fit.fitted(), self._train).sum())

    def mark(self, values: Mapping[str, str], member: int) -> Marked:
        left, right = (sent_value(slider, values) for slider in (LEFT, RIGHT))
        guesses = np.interp(self._train.x[:, 0], [0, 1], [left, right])
        rss = float(losses(guesses, self._train).sum())
        numbers = {"Left end": left, "Right end": right, "RSS": rss, "Cost": rss - self._least[1]}
        return Marked(line_equation(left, right - left), numbers)

    def picture(self, answers: Sequence[Answer], revealed: bool) -> Picture:
        ranked = _ranked(answers)
        best = number(ranked[0].numbers["RSS"], 1) if ranked else "–"
        readouts = [
            Readout("room-rss", "The room’s lowest RSS", best, OWN, "sticks, squared and summed")
        ]
        said = "Each faint line is one student’s. Send again to climb the table."
        if revealed:
            readouts.append(self._least_readout())
            said = (
                "Nobody can beat least squares: it is, by definition, the line with the least RSS."
            )
            if ranked:
                gap = number(ranked[0].numbers["Cost"], 1)
                said = f"{self.name_of(ranked[0])} came closest, {gap} above the least. {said}"
        leader = ranked[0] if ranked else None
        figure = self._figure(ranked, revealed, leader, "The leader")
        return Picture([figure, self._leaderboard(ranked)], said, readouts)

    def result(self, answers: Sequence[Answer]) -> Callable[[Answer | None], Picture]:
        ranked = _ranked(answers)
        leaderboard, places = self._leaderboard(ranked), _places(ranked)

        def picture(own: Answer | None) -> Picture:
            columns: list[Card] = [self._figure(ranked, True, own, "Yours"), leaderboard]
            if own is None:
                return Picture(columns, "You sent no line.", [self._least_readout()])
            yours = Readout("own-rss", "Your RSS", number(own.numbers["RSS"], 1), OWN)
            said = (
                f"You are number {places[own.member]} of {len(ranked)}. Your RSS is "
                f"{number(own.numbers['Cost'], 1)} above the least possible."
            )
            return Picture(columns, said, [yours, self._least_readout()])

        return picture

    def _least_readout(self) -> Readout:
        return Readout(
            "room-least", "The least RSS", number(self._least[1], 1), hint="least squares"
        )

    def _figure(
        self, answers: Sequence[Answer], revealed: bool, picked: Answer | None, name: str
    ) -> Figure:
        def ends(answer: Answer) -> list[float]:
            return [answer.numbers["Left end"], answer.numbers["Right end"]]

        traces = sample_points(self._train)
        if answers:
            rows = list(map(ends, answers))
            traces.insert(0, lines([0, 1], rows, theme.GHOST, name="One student", keyed=True))
        if picked:
            traces.append(line([0, 1], ends(picked), OWN, name=name, width=3, keyed=True))
        if revealed:
            traces += fitted_curve(self._least[0], "Least squares")
        alt = f"The training points, with the lines of {len(answers)} students."
        return Figure("room-lines", "The room’s lines", alt, traces, CURVE_LAYOUT, width=1.6)

    def _leaderboard(self, ranked: Sequence[Answer]) -> Panel:
        places = _places(ranked)
        rows = [
            [f"{places[it.member]}. {self.name_of(it)}", number(it.numbers["RSS"], 1)]
            for it in ranked[:LEADERS]
        ]
        body = table(["Student", "RSS"], rows) if rows else el("p", "No line yet.", class_="hint")
        return Panel("room-leaders", "Leaderboard", [body])


def _ranked(answers: Sequence[Answer]) -> list[Answer]:
    return sorted(answers, key=lambda answer: answer.numbers["RSS"])


def _places(ranked: Sequence[Answer]) -> dict[int, int]:
    """By member. Equal lines share a place."""
    first: dict[float, int] = {}
    return {it.member: first.setdefault(it.numbers["RSS"], at) for at, it in enumerate(ranked, 1)}
