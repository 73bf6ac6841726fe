"""One point under the microscope: what the model makes of it, and a slice through it."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import boundary, class_colour, class_points, marker_size
from components.figures.traces import answer, line, points
from components.figures.trees import question, questions_fit
from components.framework.ask import Ask
from components.framework.elements import coloured, el, share_bar
from components.framework.findings import Answers, Quantity
from components.framework.picture import (
    Card,
    Column,
    Element,
    Figure,
    Frames,
    Panel,
    Picture,
    Pointer,
    Trace,
)
from components.framework.settings import steps
from components.framework.wording import listed, number, sentences
from components.labs.classification.classifiers import Classifier, Classifiers
from components.labs.classification.controls import MODEL, PROBE_X, PROBE_Y
from components.labs.classification.experiment import Experiment
from components.teaching.families import FAMILIES, families_for
from components.teaching.family import Family
from core.checks import Floats, Indices
from core.language import N_, tr, trn
from core.models.base import decide

ORANGE = 1
CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 97))
TRUE_ANSWER: Answers = ("truth", "bayes")  # the true probabilities give the Bayes boundary away
SLICE_STYLES = ((theme.TRAIN, "dashdot"), (theme.TEST, "dot"))


class Reasons(NamedTuple):
    """Why a fit says what it does at the probe."""

    marks: list[Trace]
    votes: Indices | None = None  # for each class, where training points decide
    voters: str = ""  # a heading for them
    cards: tuple[Card, ...] = ()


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
    cut, name = cache(lambda: Slice(experiment, path, point)), path.family.short_title
    crosshair = [
        line(window.x, [point[1]] * 2, theme.MUTED, width=1, dash="dot"),
        points(point[:1], point[1:], theme.INK, name=tr("probe"), symbol="x", size=11, keyed=True),
    ]
    here, code = tr("at the probe"), "population.truth(probe)[0, 1]"
    true = tr("True Pr(orange)")
    beside = [
        Quantity("true-probability", truth[ORANGE], true, here, answer=TRUE_ANSWER, code=code)
    ]
    also = ""
    if (chosen := FAMILIES.get(ask[MODEL])) is not path.family:
        other = experiment.classifier(ask[MODEL])
        scores = other.fit.predict(point[None])[0]
        also = tr(
            "{model} says {name}. The slider, the regions and the errors are {yardstick}’s.",
            model=other.name,
            name=classes[decide(scores)[0]],
            yardstick=name,
        )
        if chosen:
            beside.insert(0, _estimate("chosen-estimate", other, scores[0, ORANGE]))
            edge = boundary(window, other.scores(), theme.MUTED, other.name, dash="dashdot")
            crosshair.insert(0, edge)

    def picture(index: int) -> Picture:
        shown, reasons = path.at(index), _reasons(path, index, point)
        estimate = _estimate("estimate", shown, shares[index, ORANGE])
        found = [estimate, *beside, *experiment.errors(shown, shown.name), experiment.floor]
        winner = int(decide(shares[index][None])[0])
        return Picture(
            lambda: [
                experiment.figure(shown, [*experiment.regions(shown), *reasons.marks, *crosshair]),
                [
                    _vote_panel(classes, reasons, shares[index], truth, path.family),
                    *(reasons.cards or [cut().at(index)]),
                ],
            ],
            sentences(also, _verdict(name, classes, winner, truth)),
            [
                *found,
                *(
                    Quantity("true-" + c, p, c, answer=TRUE_ANSWER, shown=False)
                    for c, p in zip(classes, truth, strict=True)
                ),
            ],
            shown.fit.notices,
            experiment.code({"errors": shown}, found, f"probe = [{point.tolist()}]"),
            takeaway=experiment.takeaway({"": shown}, point.tolist()),
        )

    return path.flexibility.frames(picture)


def _estimate(key: str, shown: Classifier, value: float) -> Quantity:
    assert shown.family is not None
    said = (
        N_("{model}’s Pr(orange)") if shown.family.probabilities else N_("{model}’s orange score")
    )
    name, hint = tr(said, model=shown.family.short_title), tr("at the probe")
    code = f"{shown.source}.predict(train, probe)[0, 0, 1]"
    return Quantity(key, value, name, hint, model=shown.family.title, code=code)


def _reasons(path: Classifiers, index: int, point: Floats) -> Reasons:
    train = path.fit.train

    def voting(rows: Indices) -> tuple[list[Trace], Indices]:
        dots = class_points(train.subset(rows), size=1.1 * marker_size(len(train)))
        votes = np.bincount(train.y[rows], minlength=len(train.classes))
        return [it | {"name": tr("{name} voter", name=it["name"])} for it in dots], votes

    if (rows := path.fit.neighbours(point, index)) is not None:
        circle = complex(*point) + np.linalg.norm(train.x[rows[-1]] - point) * CIRCLE
        dots, votes = voting(rows)
        rim = line(circle.real, circle.imag, theme.INK, width=1.5)
        return Reasons([rim, *dots], votes, tr("The votes of the neighbours"))
    if tree := path.workings.tree(index):
        route = tree.route(point)
        (left, bottom), (right, top) = tree.boxes(np.full(2, -1e3), np.full(2, 1e3))[route[-1]]
        dots, votes = voting(tree.rows_in(route[-1], train.x))
        rim = line(
            [left, right, right, left, left], [bottom, bottom, top, top, bottom], theme.INK, width=3
        )
        cards = path.workings.cards(index, route)
        if not questions_fit(tree, route):
            asked = (
                tr(
                    N_("{question}? Yes") if tree.left[node] == child else N_("{question}? No"),
                    question=question(tree, node, path.workings.inputs, point),
                )
                for node, child in pairwise(route)
            )
            way = el("ol", *(el("li", it) for it in asked), style="columns:10rem;margin:0")
            cards = [Panel("tree", tr("The tree’s questions, on the way to the probe"), [way])]
        return Reasons([rim, *dots], votes, tr("The votes in the leaf"), tuple(cards))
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
        self._columns = [
            *map(Column, straight, straight.values()),
            Column("Truth", truth, TRUE_ANSWER),
        ]
        self._others = [
            line([point[0]] * 2, [-0.2, 1.2], theme.FAINT, width=1.5),
            *(self._curve(straight[n], n, *s) for n, s in zip(straight, SLICE_STYLES, strict=True)),
            *answer(TRUE_ANSWER, self._curve(truth, tr("Truth"), theme.TRUTH, "dash")),
        ]
        height = tr("Pr(orange)") if path.family.probabilities else tr("Pr(orange), or score")
        self._layout = layout(
            axis(tr("x₁, along the dotted line"), *experiment.window.x),
            axis(height, -0.15, 1.15, ticks=(0, 0.5, 1), grid=True),
        )

    def at(self, index: int) -> Figure:
        return Figure(
            "slice",
            tr("A slice"),
            tr(
                "The probability of orange along a level line through the probe: the truth, "
                "{model}, the least-squares line and the logistic S-curve.",
                model=self._name,
            ),
            [*self._others, self._curve(self._own[index], self._name, theme.INK, "solid")],
            self._layout,
            [Pointer(x=PROBE_X.key, drags=True)],
            table=lambda: [
                Column("x₁", self._x),
                Column(self._name, self._own[index]),
                *self._columns,
            ],
        )

    def _curve(self, values: Floats, name: str, colour: str, dash: str) -> Trace:
        return line(self._x, values, colour, name=name, dash=dash, width=2, keyed=True, hover=True)


def vote_rule(classes: tuple[str, ...], votes: Indices) -> str:
    """The vote written into the rule. The name of the winner follows it."""
    k = int(votes.sum())
    tied = np.count_nonzero(votes == votes.max()) > 1
    if len(classes) > 2:
        tally = listed([f"{count} {name}" for name, count in zip(classes, votes, strict=True)])
        said = N_("{tally}: a tie goes to the first class") if tied else N_("{tally}: the most win")
        return tr(said, tally=tally)
    orange = int(votes[ORANGE])
    # Two decimals would round a narrow vote among many neighbours to 0.50.
    share = number(orange / k, 2 if k < 100 else 3)
    test = f"{share} {'>' if 2 * orange > k else '<'} 0.5"
    if tied:
        test = tr("{share} is a tie, not above 0.5", share=share)
    return trn(
        "{count} of {k} is orange: {test}",
        "{count} of {k} are orange: {test}",
        orange,
        k=k,
        test=test,
    )


def _vote_panel(
    classes: tuple[str, ...], reasons: Reasons, shares: Floats, truth: Floats, family: Family
) -> Panel:
    def bar(heading: str, amounts: Floats | Indices, style: str, kind: Answers = None) -> Element:
        parts = [
            (f"{amounts[i]:{style}} {name}", amounts[i], class_colour(i))
            for i, name in enumerate(classes)
        ]
        return el("div", el("h3", heading), share_bar(parts, kind))

    winner = int(decide(shares[None])[0])
    if reasons.votes is not None:
        rule, own = vote_rule(classes, reasons.votes), bar(reasons.voters, reasons.votes, "d")
    elif family.probabilities:
        rule, own = tr("The highest probability wins"), bar(tr("Its probabilities"), shares, ".2f")
    else:
        rule, own = tr("The highest score wins"), bar(tr("Its scores"), shares, ".2f")
    true = bar(tr("The true probabilities"), truth, ".2f", TRUE_ANSWER)
    said = el("p", f"{rule} → ", coloured(classes[winner], class_colour(winner)), class_="big")
    title = tr("{model}’s answer at the probe", model=family.short_title)
    return Panel("vote", title, [said, el("div", own, true, class_="side-by-side")])


def _verdict(model: str, classes: tuple[str, ...], winner: int, truth: Floats) -> str:
    likeliest = int(decide(truth[None])[0])
    rival = max((at for at in range(len(classes)) if at != winner), key=lambda at: truth[at])
    if number(truth[winner]) == number(truth[rival]):
        said = N_(
            "{model} says {name}, and {rival} would do as well: each has a true probability of "
            "{chance} here."
        )
    elif winner == likeliest:
        said = N_(
            "{model} says {name}, as the Bayes classifier does: the true probability of {name} "
            "here is {chance}. Tap or drag to move the probe."
        )
    else:
        said = N_(
            "{model} says {name}, but {rival} is likelier here, with a true probability of "
            "{chance}."
        )
    chance = number(truth[likeliest])
    return tr(said, model=model, name=classes[winner], rival=classes[rival], chance=chance)
