"""Beat least squares together: everyone's line through the same points, and a leaderboard."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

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
from components.figures.tables import from_rows
from components.figures.traces import line, lines
from components.framework.ask import Ask
from components.framework.elements import el, table
from components.framework.findings import Quantity
from components.framework.link import Link
from components.framework.picture import Card, Figure, Panel, Picture
from components.framework.wording import line_equation, number, sentences
from components.labs import regression
from components.labs.catalogue import LABS
from components.labs.regression.controls import LEFT, RIGHT, simulation
from core.assessment.errors import losses
from core.checks import Floats, InputError
from core.language import tr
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
        detail = tr(
            "Everyone drags a line through the same points. The lowest sum of squares leads."
        )
        waiting = texts.get("view") == "beat" and "reveal" not in texts
        return [Offer(cls.kind, tr("Beat least squares together"), detail, suggested=waiting)]

    @classmethod
    def prepare(cls, situation: Situation, options: Mapping[str, str]) -> tuple[Task, Plan]:
        link = simulated_link(situation)
        if not (link and link.lab is regression.LAB):
            raise InputError(tr("A line needs a view with one input and a number as its outcome."))
        link, keys = link.only(SAME_POINTS).changed({"view": "beat"}), [LEFT.key, RIGHT.key]
        how = tr("Drag the ends of your line to make its RSS small, and send it.")
        view = locked(link, free=keys, hide=())
        return Task(tr("Who can beat least squares?"), how, view, keys), {"link": str(link)}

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
        leader = ranked[0] if ranked else None
        rss, hint = leader.numbers["RSS"] if leader else np.nan, tr("residual sum of squares")
        found = [
            Quantity("room-rss", rss, tr("The room’s lowest RSS"), hint, decimals=1, colour=OWN)
        ]
        said = tr("Each faint line is one student’s. Send again to climb the table.")
        if revealed:
            found.append(self._least_rss)
            said = tr("Nobody can beat least squares: it is the line with the least RSS.")
        if revealed and leader:
            closest = tr("{name} came closest.", name=self.name_of(leader))
            said = sentences(closest, _gap(leader), said)
        figure = self._figure(ranked, revealed, leader, tr("The leader"))
        return Picture([figure, self._leaderboard(ranked)], said, found)

    def result(self, answers: Sequence[Answer]) -> Callable[[Answer | None], Picture]:
        ranked = _ranked(answers)
        leaderboard, places = self._leaderboard(ranked), _places(ranked)

        def picture(own: Answer | None) -> Picture:
            columns: list[Card] = [self._figure(ranked, True, own, tr("Yours")), leaderboard]
            if own is None:
                return Picture(columns, tr("You sent no line."), [self._least_rss])
            yours = Quantity("own-rss", own.numbers["RSS"], tr("Your RSS"), decimals=1, colour=OWN)
            place = tr(
                "You are number {place} of {all}.", place=places[own.member], all=len(ranked)
            )
            return Picture(columns, sentences(place, _gap(own)), [yours, self._least_rss])

        return picture

    @property
    def _least_rss(self) -> Quantity:
        name, hint = tr("The least RSS"), tr("least squares")
        return Quantity("room-least", self._least[1], name, hint, decimals=1)

    def _figure(
        self, answers: Sequence[Answer], revealed: bool, picked: Answer | None, name: str
    ) -> Figure:
        def ends(answer: Answer) -> list[float]:
            return [answer.numbers["Left end"], answer.numbers["Right end"]]

        traces, rows = sample_points(self._train), list(map(ends, answers))
        if rows:
            traces.insert(0, lines([0, 1], rows, theme.GHOST, name=tr("One student"), keyed=True))
        if picked:
            traces.append(line([0, 1], ends(picked), OWN, name=name, width=3, keyed=True))
        if revealed:
            traces += fitted_curve(self._least[0], tr("Least squares"))
        title, alt = tr("The room’s lines"), tr("The training points, with each student’s line.")
        table = partial(from_rows, [tr("Left end"), tr("Right end")], rows)
        return Figure("room-lines", title, alt, traces, CURVE_LAYOUT, width=1.6, table=table)

    def _leaderboard(self, ranked: Sequence[Answer]) -> Panel:
        places = _places(ranked)
        rows = [
            [f"{places[it.member]}. {self.name_of(it)}", number(it.numbers["RSS"], 1)]
            for it in ranked[:LEADERS]
        ]
        waiting = el("p", tr("No line yet."), class_="hint")
        body = table([tr("Student"), tr("RSS")], rows) if rows else waiting
        return Panel("room-leaders", tr("Leaderboard"), [body])


def _gap(answer: Answer) -> str:
    if (gap := answer.numbers["Cost"]) < 0.05:
        return tr("That line’s RSS is within 0.1 of the least.")
    return tr("That line’s RSS is {gap} above the least.", gap=number(gap, 1))


def _ranked(answers: Sequence[Answer]) -> list[Answer]:
    return sorted(answers, key=lambda answer: answer.numbers["RSS"])


def _places(ranked: Sequence[Answer]) -> dict[int, int]:
    """By member. Equal lines share a place."""
    first: dict[float, int] = {}
    return {it.member: first.setdefault(it.numbers["RSS"], at) for at, it in enumerate(ranked, 1)}
