"""One point under the microscope: its neighbours, their vote, and a slice through it."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import class_colour, class_points, marker_size
from components.figures.traces import answer, line, points
from components.framework.elements import coloured, el, share_bar
from components.framework.picture import Figure, Panel, Picture, Pointer, Readout, Trace
from components.framework.settings import steps
from components.labs.classification.controls import PROBE_X, PROBE_Y
from components.labs.classification.experiment import Experiment
from components.labs.classification.views import View
from components.teaching.wording import listed, number
from core.checks import Floats, Indices
from core.models.base import decide
from core.models.least_squares import LeastSquares
from core.models.logistic import Logistic

ORANGE = 1
CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 97))


def probe_view(experiment: Experiment) -> View:
    train, window = experiment.train, experiment.window
    point = np.array(
        [
            experiment.ask.offer(
                slider, steps(np.ceil(low * 10) / 10, np.floor(high * 10) / 10, 0.1)
            )
            for slider, (low, high) in ((PROBE_X, window.x), (PROBE_Y, window.y))
        ]
    )
    truth = experiment.population.truth(point[None])[0]
    shares = experiment.knn_fit.predict(point[None])[:, 0]
    cut = Slice(experiment, point)
    crosshair = [
        line(window.x, [point[1]] * 2, theme.MUTED, width=1, dash="dot"),
        points(point[:1], point[1:], theme.INK, name="probe", symbol="x", size=11, keyed=True),
    ]

    def picture(index: int) -> Picture:
        shown = experiment.knn_at(index)
        rows = experiment.knn_fit.neighbours(point, index)
        assert rows is not None
        circle = complex(*point) + np.linalg.norm(train.x[rows[-1]] - point) * CIRCLE
        voters = class_points(train.subset(rows), size=1.1 * marker_size(len(train)))
        marks = [
            line(circle.real, circle.imag, theme.INK, width=1.5),
            *(dots | {"name": f"{dots['name']} neighbour"} for dots in voters),
            *crosshair,
        ]
        votes = np.bincount(train.y[rows], minlength=len(train.classes))
        estimate, true = number(shares[index, ORANGE]), number(truth[ORANGE])
        readouts = [
            Readout("estimate", "KNN’s Pr(orange)", estimate, hint="at the probe"),
            Readout(
                "true-probability", "True Pr(orange)", true, theme.TRUTH, "at the probe", "truth"
            ),
            *experiment.readouts(shown),
            experiment.bayes_readout,
        ]
        results = {
            "KNN’s Pr(orange)": f"{shown.source}.predict(train, probe)[0, 0, 1]",
            "True Pr(orange)": "population.truth(probe)[0, 1]",
        }
        return Picture(
            [
                experiment.figure(shown, [*experiment.regions(shown), *marks]),
                [_vote_panel(train.classes, votes, truth), cut.at(index)],
            ],
            _verdict(train.classes, int(decide(votes[None])[0]), truth),
            readouts,
            code=experiment.code({"errors": shown}, f"probe = [{point.tolist()}]", results),
        )

    return picture


class Slice:
    """Each model's probability of orange along the level line through the probe."""

    def __init__(self, experiment: Experiment, point: Floats) -> None:
        self._experiment, self._point = experiment, point
        self._x = np.linspace(*experiment.window.x, 500)
        along = np.column_stack([self._x, np.full_like(self._x, point[1])])
        self._knn = experiment.knn_fit.predict(along)[..., ORANGE]
        straight, curved = (
            model.predict(experiment.train, along)[0, :, ORANGE]
            for model in (LeastSquares(), Logistic())
        )
        truth = experiment.population.truth(along)[:, ORANGE]
        self._others = [
            line([point[0]] * 2, [-0.2, 1.2], theme.FAINT, width=1.5),
            self._curve(straight, theme.TRAIN, "Least squares", "dashdot"),
            self._curve(curved, theme.TEST, "Logistic", "dot"),
            *answer("truth", self._curve(truth, theme.TRUTH, "Truth", "dash")),
        ]
        self._layout = layout(
            axis("x₁, along the dotted line", *experiment.window.x),
            axis("Pr(orange)", -0.15, 1.15, ticks=(0, 0.5, 1), grid=True),
        )

    def at(self, index: int) -> Figure:
        return Figure(
            "slice",
            "A slice",
            "The probability of orange along a level line through the probe: the truth, KNN’s "
            "steps, the least-squares line and the logistic S-curve.",
            [*self._others, self._curve(self._knn[index], theme.INK, "KNN", "solid")],
            self._layout,
            [Pointer(x=PROBE_X.key, drags=True)],
        )

    def _curve(self, values: Floats, colour: str, name: str, dash: str) -> Trace:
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


def _vote_panel(classes: tuple[str, ...], votes: Indices, truth: Floats) -> Panel:
    winner = int(decide(votes[None])[0])
    rule = el(
        "p",
        vote_rule(classes, votes),
        coloured(classes[winner], class_colour(winner)),
        class_="big",
    )
    voted = [(f"{votes[i]} {name}", votes[i], class_colour(i)) for i, name in enumerate(classes)]
    true = [(f"{truth[i]:.2f} {name}", truth[i], class_colour(i)) for i, name in enumerate(classes)]
    bars = el(
        "div",
        el("div", el("h3", "The neighbours’ votes"), share_bar(voted)),
        el("div", el("h3", "The true probabilities"), share_bar(true, "truth")),
        class_="side-by-side",
    )
    return Panel("vote", "The vote at the probe", [rule, bars])


def _verdict(classes: tuple[str, ...], winner: int, truth: Floats) -> str:
    likeliest = int(decide(truth[None])[0])
    if winner == likeliest:
        return (
            f"KNN says {classes[winner]}, as the Bayes classifier does: the true probability of "
            f"{classes[winner]} here is {truth[winner]:.2f}. Tap or drag to move the probe."
        )
    return (
        f"KNN says {classes[winner]}, but {classes[likeliest]} is likelier here, with a true "
        f"probability of {truth[likeliest]:.2f}: these neighbours mislead it."
    )
