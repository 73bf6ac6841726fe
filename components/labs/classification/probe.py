"""One point under the microscope: what the model makes of it, and a slice through it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import boundary, class_colour, class_points, marker_size
from components.figures.traces import answer, line, points
from components.figures.trees import question
from components.framework.ask import Ask
from components.framework.elements import coloured, el, share_bar
from components.framework.picture import (
    Answers,
    Card,
    Figure,
    Frames,
    Panel,
    Picture,
    Pointer,
    Readout,
    Trace,
)
from components.framework.settings import steps
from components.labs.classification.classifiers import Classifiers
from components.labs.classification.controls import MODEL, PROBE_X, PROBE_Y
from components.labs.classification.experiment import Experiment
from components.teaching.families import FAMILIES, families_for
from components.teaching.wording import listed, number
from core.checks import Floats, Indices
from core.models.base import decide

ORANGE = 1
CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 97))
TRUE_ANSWER: Answers = ("truth", "bayes")  # the true probabilities give the Bayes boundary away
SLICE_STYLES = ((theme.TRAIN, "dashdot"), (theme.TEST, "dot"))


class Reasons(NamedTuple):
    """Why a fit says what it does at the probe."""

    marks: list[Trace]
    votes: Indices | None = None  # for each class, where training points decide
    voters: str = ""
    cards: tuple[Card, ...] = ()
    route: str = ""


def probe_view(ask: Ask) -> Picture | Frames:
    experiment = Experiment(ask)
    path, classes, window = experiment.path(), experiment.train.classes, experiment.window
    point = np.array(
        [
            ask.offer(slider, steps(np.ceil(low * 10) / 10, np.floor(high * 10) / 10, 0.1))
            for slider, (low, high) in ((PROBE_X, window.x), (PROBE_Y, window.y))
        ]
    )
    truth, shares = experiment.population.truth(point[None])[0], path.fit.predict(point[None])[:, 0]
    cut, name = Slice(experiment, path, point), path.family.short_title
    quantity = "Pr(orange)" if path.family.probabilities else "score for orange"
    crosshair = [
        line(window.x, [point[1]] * 2, theme.MUTED, width=1, dash="dot"),
        points(point[:1], point[1:], theme.INK, name="probe", symbol="x", size=11, keyed=True),
    ]
    true = number(truth[ORANGE])
    beside = [
        Readout(
            "true-probability", "True Pr(orange)", true, theme.TRUTH, "at the probe", TRUE_ANSWER
        )
    ]
    printed = {"True Pr(orange)": "population.truth(probe)[0, 1]"}
    also = ""
    if (chosen := FAMILIES.get(ask[MODEL], path.family)) is not path.family:
        other = experiment.classifier(ask[MODEL])
        scores = other.fit.predict(point[None])[0]
        value = number(scores[0, ORANGE])
        beside.insert(0, Readout("chosen-estimate", chosen.title, value, hint="for orange"))
        printed[chosen.title] = f"{other.source}.predict(train, probe)[0, 0, 1]"
        crosshair.insert(0, boundary(window, other.scores, theme.MUTED, other.name, dash="dashdot"))
        also = f"{chosen.title} says {classes[decide(scores)[0]]}. "

    def picture(index: int) -> Picture:
        shown, reasons = path.at(index), _reasons(path, index, point)
        estimate = Readout(
            "estimate", f"{name}’s {quantity}", number(shares[index, ORANGE]), hint="at the probe"
        )
        code = f"probe = [{point.tolist()}]\nscores = {shown.source}.predict(train, probe)[0, 0]"
        winner = int(decide(shares[index][None])[0])
        panel = _vote_panel(classes, reasons, shares[index], truth, path.family.probabilities)
        return Picture(
            [
                experiment.figure(shown, [*experiment.regions(shown), *reasons.marks, *crosshair]),
                [panel, *(reasons.cards or [cut.at(index)])],
            ],
            also + reasons.route + _verdict(name, classes, winner, truth, reasons.voters),
            [estimate, *beside, *experiment.readouts(shown, side=name), experiment.bayes_readout],
            shown.fit.notices,
            experiment.code({"errors": shown}, code, {estimate.label: "scores[1]", **printed}),
        )

    return path.flexibility.frames(picture)


def _reasons(path: Classifiers, index: int, point: Floats) -> Reasons:
    train = path.fit.train

    def voting(rows: Indices, role: str) -> tuple[list[Trace], Indices]:
        dots = class_points(train.subset(rows), size=1.1 * marker_size(len(train)))
        votes = np.bincount(train.y[rows], minlength=len(train.classes))
        return [trace | {"name": f"{trace['name']} {role}"} for trace in dots], votes

    if (rows := path.fit.neighbours(point, index)) is not None:
        circle = complex(*point) + np.linalg.norm(train.x[rows[-1]] - point) * CIRCLE
        dots, votes = voting(rows, "neighbour")
        rim = line(circle.real, circle.imag, theme.INK, width=1.5)
        return Reasons([rim, *dots], votes, "neighbours")
    if tree := path.workings.tree(index):
        route = tree.route(point)
        (left, bottom), (right, top) = tree.boxes(np.full(2, -1e3), np.full(2, 1e3))[route[-1]]
        dots, votes = voting(tree.rows_in(route[-1], train.x), "in the leaf")
        rim = line(
            [left, right, right, left, left], [bottom, bottom, top, top, bottom], theme.INK, width=3
        )
        asked = [
            question(tree, node, path.workings.inputs, point)
            + ("? Yes. " if tree.left[node] == child else "? No. ")
            for node, child in pairwise(route)
        ]
        said = "".join(asked if len(asked) <= 5 else [*asked[:2], "… ", *asked[-2:]])
        return Reasons(
            [rim, *dots],
            votes,
            "points in the leaf",
            tuple(path.workings.cards(index, route)),
            said,
        )
    return Reasons([])


class Slice:
    """Pr(orange) along the level line through the probe, beside the straight fits' own."""

    def __init__(self, experiment: Experiment, path: Classifiers, point: Floats) -> None:
        self._x, self._name = np.linspace(*experiment.window.x, 500), path.family.short_title
        along = np.column_stack([self._x, np.full_like(self._x, point[1])])
        self._own = path.fit.predict(along)[..., ORANGE]
        straight = {
            family.title: family.model().predict(experiment.train, along)[0, :, ORANGE]
            for family in families_for(classes=True, inputs=2).values()
            if family.straight
        }
        truth = experiment.population.truth(along)[:, ORANGE]
        self._others = [
            line([point[0]] * 2, [-0.2, 1.2], theme.FAINT, width=1.5),
            *(self._curve(straight[n], n, *s) for n, s in zip(straight, SLICE_STYLES, strict=True)),
            *answer(TRUE_ANSWER, self._curve(truth, "Truth", theme.TRUTH, "dash")),
        ]
        height = "Pr(orange)" if path.family.probabilities else "Pr(orange), or score"
        self._layout = layout(
            axis("x₁, along the dotted line", *experiment.window.x),
            axis(height, -0.15, 1.15, ticks=(0, 0.5, 1), grid=True),
        )

    def at(self, index: int) -> Figure:
        return Figure(
            "slice",
            "A slice",
            "The probability of orange along a level line through the probe: the truth, "
            f"{self._name}, the least-squares line and the logistic S-curve.",
            [*self._others, self._curve(self._own[index], self._name, theme.INK, "solid")],
            self._layout,
            [Pointer(x=PROBE_X.key, drags=True)],
        )

    def _curve(self, values: Floats, name: str, colour: str, dash: str) -> Trace:
        return line(self._x, values, colour, name=name, dash=dash, width=2, keyed=True, hover=True)


def vote_rule(classes: tuple[str, ...], votes: Indices) -> str:
    """The vote written into the rule, up to the name of the winner."""
    k = int(votes.sum())
    tied = np.count_nonzero(votes == votes.max()) > 1
    if len(classes) > 2:
        tally = listed([f"{count} {name}" for name, count in zip(classes, votes, strict=True)])
        return f"{tally}: {'a tie goes to the first class' if tied else 'the most votes win'}, so "
    orange = int(votes[ORANGE])
    # Two decimals would round a narrow vote among many neighbours to 0.50.
    share = f"{orange / k:.{2 if k < 100 else 3}f}"
    test = "is a tie, not above" if tied else ">" if 2 * orange > k else "<"
    return f"{orange} of {k} {'is' if orange == 1 else 'are'} orange: {share} {test} 0.5, so "


def _vote_panel(
    classes: tuple[str, ...], reasons: Reasons, shares: Floats, truth: Floats, probabilities: bool
) -> Panel:
    def bar(amounts: Floats | Indices, style: str) -> list[tuple[str, float, str]]:
        return [
            (f"{amounts[i]:{style}} {name}", amounts[i], class_colour(i))
            for i, name in enumerate(classes)
        ]

    winner = int(decide(shares[None])[0])
    if reasons.votes is None:
        kind = "probability" if probabilities else "score"
        title, rule = "The answer at the probe", f"The highest {kind} wins, so "
        heading, own = (
            f"The fit’s {'probabilities' if probabilities else 'scores'}",
            bar(shares, ".2f"),
        )
    else:
        title, rule = "The vote at the probe", vote_rule(classes, reasons.votes)
        heading, own = f"The votes of the {reasons.voters}", bar(reasons.votes, "d")
    bars = el(
        "div",
        el("div", el("h3", heading), share_bar(own)),
        el("div", el("h3", "The true probabilities"), share_bar(bar(truth, ".2f"), TRUE_ANSWER)),
        class_="side-by-side",
    )
    said = el("p", rule, coloured(classes[winner], class_colour(winner)), class_="big")
    return Panel("vote", title, [said, bars])


def _verdict(name: str, classes: tuple[str, ...], winner: int, truth: Floats, voters: str) -> str:
    likeliest = int(decide(truth[None])[0])
    rival = max((at for at in range(len(classes)) if at != winner), key=lambda at: truth[at])
    if number(truth[winner]) == number(truth[rival]):
        return (
            f"{name} says {classes[winner]}, and {classes[rival]} would do as well: each has "
            f"a true probability of {number(truth[winner])} here."
        )
    if winner == likeliest:
        return (
            f"{name} says {classes[winner]}, as the Bayes classifier does: the true probability of "
            f"{classes[winner]} here is {number(truth[winner])}. Tap or drag to move the probe."
        )
    return (
        f"{name} says {classes[winner]}, but {classes[likeliest]} is likelier here, with a true "
        f"probability of {number(truth[likeliest])}{f': the {voters} mislead it' * bool(voters)}."
    )
