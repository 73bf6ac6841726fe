"""The boundary with its error curve, two fits side by side, and a fit's mistakes."""

from collections.abc import Callable

import numpy as np

from components.figures import theme
from components.figures.classes import boundary
from components.figures.confusion import confusion_table
from components.figures.path_chart import PathChart, Series
from components.framework.elements import el
from components.framework.picture import Figure, Panel, Picture
from components.labs.classification.controls import MODEL, OTHER_K, OTHER_MODEL, OVERLAY, SAMPLED
from components.labs.classification.experiment import Classifier, Experiment
from components.teaching.verdicts import path_verdict
from components.teaching.wording import number
from core.assessment.cross_validation import lowest
from core.assessment.errors import confusion
from core.checks import Indices
from core.models.catalogue import FAMILIES
from core.sample import Sample
from core.wording import counted

# Two test errors closer than this are within the accuracy of the integral.
LEVEL_PEGGING = 0.003
View = Callable[[int], Picture]


class MainFit:
    """The chosen model. KNN follows the K slider; any other is drawn once, with KNN over it."""

    def __init__(self, experiment: Experiment, overlay: bool) -> None:
        self._experiment, self._overlay = experiment, overlay
        name = experiment.ask[MODEL]
        self.fixed = None if name == "knn" else experiment.classifier(name)
        self._fixed_traces = experiment.regions(self.fixed) if self.fixed else []

    def at(self, index: int) -> tuple[Classifier, Figure]:
        experiment = self._experiment
        knn = experiment.knn_at(index)
        if self.fixed is None:
            return knn, experiment.figure(knn, experiment.regions(knn))
        traces = list(self._fixed_traces)
        if self._overlay:
            traces.append(
                boundary(experiment.window, knn.scores, theme.MUTED, knn.name, dash="dot")
            )
        return self.fixed, experiment.figure(self.fixed, traces)


def boundary_view(experiment: Experiment) -> View:
    ask, knn = experiment.ask, experiment.knn
    main = MainFit(experiment, ask[OVERLAY])
    floor = experiment.population.irreducible_error
    series = [
        Series("Bayes", floor, theme.TRUTH, "dash", "bayes"),
        Series("Training", experiment.knn_train, theme.TRAIN),
        Series("Test", experiment.knn_test, theme.TEST, answer="test", mark_best=True),
    ]
    if main.fixed and ask[MODEL] != "bayes":
        short = FAMILIES[ask[MODEL]].short_title
        series.append(Series(f"{short} test", main.fixed.test_error, theme.INK, answer="test"))
    guessing = 1 - 1 / len(experiment.train.classes)
    chart = PathChart(knn, series, "Error rate", guessing + 0.03, title="KNN’s error at every K")

    def picture(index: int) -> Picture:
        shown, figure = main.at(index)
        if main.fixed:
            caption = _against_knn(experiment, shown)
        else:
            caption = path_verdict(knn, index, experiment.knn_train, experiment.knn_test, floor)
        if ask[SAMPLED] and shown.test_error < floor:
            caption += " Only the luck of these test points puts it below the Bayes rate."
        return Picture(
            [figure, chart.at(index)],
            caption,
            [*experiment.readouts(shown), experiment.bayes_readout],
            shown.fit.notices,
            experiment.code({"errors": shown}),
        )

    return picture


def compare_view(experiment: Experiment) -> View:
    ask = experiment.ask
    main = MainFit(experiment, overlay=False)
    right = experiment.classifier(ask[OTHER_MODEL], ask.limit(OTHER_K, len(experiment.train)))
    right_figure = experiment.figure(right, experiment.regions(right), "boundary-2")

    def picture(index: int) -> Picture:
        left, figure = main.at(index)
        readouts = [
            *experiment.readouts(left, side=f"left: {left.name}"),
            experiment.bayes_readout,
            *experiment.readouts(right, "-2", f"right: {right.name}"),
        ]
        notices = list(dict.fromkeys(left.fit.notices + right.fit.notices))
        code = experiment.code({"left": left, "right": right})
        return Picture([figure, right_figure], _comparison(left, right), readouts, notices, code)

    return picture


def mistakes_view(experiment: Experiment) -> View:
    main = MainFit(experiment, experiment.ask[OVERLAY])
    train, test = experiment.train, experiment.test_points
    test_guesses = (main.fixed.fit if main.fixed else experiment.knn_fit).guess(test.x)

    def picture(index: int) -> Picture:
        shown, figure = main.at(index)
        on_train = confusion(train, shown.guesses)
        on_test = confusion(test, test_guesses[shown.level])
        body = [
            el("h3", f"On the {len(train):,} training points"),
            confusion_table(train, on_train),
            el("h3", f"On {len(test):,} new points"),
            confusion_table(test, on_test, "test"),
        ]
        return Picture(
            [figure, Panel("confusion", "Confusion matrix: which class is taken for which", body)],
            _mistakes(shown, train, on_train),
            [*experiment.readouts(shown), experiment.bayes_readout],
            shown.fit.notices,
            experiment.code({"errors": shown}),
        )

    return picture


def _against_knn(experiment: Experiment, shown: Classifier) -> str:
    error, best = number(shown.test_error), lowest(experiment.knn_test)
    knn = f"KNN’s best, {number(experiment.knn_test[best])} at {experiment.knn.name_at(best)}"
    if experiment.ask[MODEL] == "bayes":
        story = f"and still errs at a rate of {error}, because the classes overlap"
        if not float(error):
            story = "and next to never errs, because these classes barely overlap"
        return f"The Bayes classifier knows the true probabilities {story}. Compare {knn}."
    gap = shown.test_error - experiment.knn_test[best]
    if gap > LEVEL_PEGGING:
        return f"A straight boundary loses here: its test error of {error} is above {knn}."
    if gap < -LEVEL_PEGGING:
        return f"A straight boundary wins here: its test error of {error} is below {knn}."
    return f"A straight boundary is enough here: its test error of {error} is level with {knn}."


def _comparison(left: Classifier, right: Classifier) -> str:
    better, worse = sorted([left, right], key=lambda classifier: classifier.test_error)
    errors = f"{number(better.test_error)} against {number(worse.test_error)}"
    if worse.test_error - better.test_error <= LEVEL_PEGGING:
        return f"On new points, these two fits do about equally well: {errors}."
    twist = ", though it makes more training mistakes" * bool(
        better.train_error > worse.train_error
    )
    side = "left" if better is left else "right"
    return f"On new points, the fit on the {side} ({better.name}) does better, {errors}{twist}."


def _mistakes(shown: Classifier, train: Sample, counts: Indices) -> str:
    wrong = counts - np.diag(np.diag(counts))
    if not wrong.any():
        return (
            f"{shown.name} makes no training mistakes, "
            f"and its error on new points is {number(shown.test_error)}."
        )
    true, guess = np.unravel_index(wrong.argmax(), wrong.shape)
    return (
        f"{shown.name} gets {wrong.sum():,} of {len(train):,} training points wrong, among them "
        f"{counted(wrong.max(), f'{train.classes[true]} point')} taken for {train.classes[guess]}."
    )
