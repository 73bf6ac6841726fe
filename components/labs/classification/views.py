"""The boundary with its error curve, two fits side by side, and a fit's mistakes."""

import numpy as np

from components.figures import theme
from components.figures.classes import boundary
from components.figures.confusion import confusion_table
from components.figures.path_chart import PathChart, Series
from components.figures.placing import HALF_HEIGHT
from components.framework.ask import Ask
from components.framework.elements import el
from components.framework.picture import Figure, Frames, Panel, Picture
from components.labs.classification.classifiers import Classifier, Classifiers
from components.labs.classification.controls import (
    MODEL,
    OTHER_MODEL,
    OVERLAY,
    SAMPLED,
    has_knob,
)
from components.labs.classification.experiment import Experiment
from components.labs.workings import class_coefficients
from components.teaching.families import FAMILIES, LECTURES
from components.teaching.flexibility import SECOND, knob_slider
from components.teaching.verdicts import flattering, gap, path_verdict, worse_than_guessing
from components.teaching.wording import number
from core.assessment.errors import confusion
from core.checks import Indices
from core.sample import Sample
from core.wording import counted

# Two test errors closer than this are within the accuracy of the integral.
LEVEL_PEGGING = 0.003


class MainFit:
    """The chosen model. One with no knob is drawn once, with the slider's family over it."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment, self.path = experiment, experiment.path()
        name = experiment.ask[MODEL]
        self.fixed = None if has_knob(name) else experiment.classifier(name)
        self._fixed_traces = experiment.regions(self.fixed) if self.fixed else []

    def at(self, index: int) -> tuple[Classifier, Figure]:
        experiment, moving = self._experiment, self.path.at(index)
        if self.fixed is None:
            return moving, experiment.figure(moving, experiment.regions(moving))
        traces = list(self._fixed_traces)
        if experiment.ask[OVERLAY]:
            window = experiment.window
            traces.append(boundary(window, moving.scores, theme.MUTED, moving.name, dash="dot"))
        return self.fixed, experiment.figure(self.fixed, traces)


def boundary_view(ask: Ask) -> Picture | Frames:
    experiment = Experiment(ask)
    main, floor = MainFit(experiment), experiment.population.irreducible_error
    path, flexibility = main.path, main.path.flexibility
    series = [
        Series("Bayes", floor, theme.TRUTH, "dash", "bayes"),
        Series("Training", path.train, theme.TRAIN),
        *path.workings.series(),
        Series("Test", path.test, theme.TEST, answer="test", mark_best=True),
    ]
    if main.fixed and main.fixed.family:
        short = main.fixed.family.short_title
        name = f"{short} test" if len(short) < 6 else short
        series.append(Series(name, main.fixed.test_error, theme.INK, answer="test"))
    guessing = 1 - 1 / len(experiment.train.classes)
    beneath = class_coefficients(main.fixed.family, main.fixed.fit) if main.fixed else []
    title, height = _chart_title(path), HALF_HEIGHT if beneath else path.workings.chart_height
    chart = PathChart(
        flexibility, series, "Error rate", guessing + 0.03, title=title, height=height
    )

    def picture(index: int) -> Picture:
        shown, figure = main.at(index)
        if main.fixed:
            caption = _against_path(path, shown) + _oddity(experiment, shown)
        else:
            oddity = _oddity(experiment, shown)
            caption = path_verdict(flexibility, index, path.train, path.test, floor, oddity=oddity)
        return Picture(
            [figure, [*path.workings.cards(index), chart.at(index), *beneath]],
            caption,
            [*experiment.readouts(shown), experiment.bayes_readout, *path.workings.readouts(index)],
            shown.fit.notices,
            experiment.code({"errors": shown}, *path.workings.code(index)),
        )

    return flexibility.frames(picture)


def compare_view(ask: Ask) -> Picture | Frames:
    experiment = Experiment(ask)
    other = FAMILIES.get(ask[OTHER_MODEL])
    if other and other.knob and ask[OTHER_MODEL] not in (ask[MODEL], *LECTURES):
        # Only beside its own kind does a fit need another level to be worth comparing.
        ask.prefer(knob_slider(other.knob, suffix=SECOND), other.knob.default)
    second = experiment.classifier(ask[OTHER_MODEL], SECOND)
    second_figure = experiment.figure(second, experiment.regions(second), "boundary-2")

    def picture(first: Classifier) -> Picture:
        readouts = [
            *experiment.readouts(first, side=f"first: {first.short_name}"),
            experiment.bayes_readout,
            *experiment.readouts(second, "-2", f"second: {second.short_name}"),
        ]
        return Picture(
            [experiment.figure(first, experiment.regions(first)), second_figure],
            _comparison(first, second) + _oddity(experiment, first, second),
            readouts,
            list(dict.fromkeys(first.fit.notices + second.fit.notices)),
            experiment.code({"first": first, "second": second}),
        )

    if not has_knob(ask[MODEL]):
        return picture(experiment.classifier(ask[MODEL]))
    path = experiment.path()
    return path.flexibility.frames(lambda index: picture(path.at(index)))


def mistakes_view(ask: Ask) -> Picture | Frames:
    experiment = Experiment(ask)
    main, train, test = MainFit(experiment), experiment.train, experiment.test_points
    test_guesses = (main.fixed or main.path).fit.guess(test.x)

    def picture(index: int) -> Picture:
        shown, figure = main.at(index)
        on_train = confusion(train, shown.guesses)
        on_test = confusion(test, test_guesses[shown.level])
        body = [
            el("h3", f"On the {len(train):,} training points"),
            confusion_table(train, on_train),
            el("h3", f"On {len(test):,} new points"),
            el(
                "div",
                confusion_table(test, on_test, "test"),
                answer=None if shown.family else "bayes",
            ),
        ]
        return Picture(
            [figure, Panel("confusion", "Confusion matrix: which class is taken for which", body)],
            _mistakes(shown, train, on_train) + _oddity(experiment, shown),
            [*experiment.readouts(shown), experiment.bayes_readout],
            shown.fit.notices,
            experiment.code({"errors": shown}),
        )

    return main.path.flexibility.frames(picture)


def _chart_title(path: Classifiers) -> str:
    assert path.family.knob is not None
    symbol = path.family.knob.symbol
    along = f"at every {symbol}" if len(symbol) < 3 else f"against {symbol}"
    return f"{path.family.short_title}’s error {along}"


def _lucky(experiment: Experiment, shown: Classifier) -> str:
    below = gap(experiment.population.irreducible_error, shown.test_error) > 0
    lucky = experiment.ask[SAMPLED] and below
    return (
        " Only the luck of the sampled test points puts a test error below the Bayes rate." * lucky
    )


def _oddity(experiment: Experiment, *shown: Classifier) -> str:
    """The reason for whichever of these fits’ errors would surprise a student most."""
    classes, floor = len(experiment.train.classes), experiment.population.irreducible_error
    reasons = [
        *(_lucky(experiment, fit) for fit in shown),
        *(worse_than_guessing(fit.family, classes, fit.test_error) for fit in shown if fit.family),
        *(flattering(fit.train_error, floor, fitted=bool(fit.family)) for fit in shown),
    ]
    return next(filter(None, reasons), "")


def _against_path(path: Classifiers, shown: Classifier) -> str:
    error, best = number(shown.test_error), path.flexibility.best(path.test)
    rival = (
        f"{path.family.title}’s best, {number(path.test[best])} at {path.flexibility.name_at(best)}"
    )
    if shown.family is None:
        story = f"and still errs at a rate of {error}, because the classes overlap"
        if not float(error):
            story = "and next to never errs, because these classes barely overlap"
        return f"The Bayes classifier knows the true probabilities {story}. Compare {rival}."
    subject = "A straight boundary" if shown.family.straight else f"{shown.name}’s boundary"
    behind = gap(shown.test_error, path.test[best])
    if behind > LEVEL_PEGGING:
        return f"{subject} loses here: its test error of {error} is above {rival}."
    if behind < -LEVEL_PEGGING:
        return f"{subject} wins here: its test error of {error} is below {rival}."
    return f"{subject} does as well here: its test error of {error} is about level with {rival}."


def _comparison(first: Classifier, second: Classifier) -> str:
    better, worse = sorted([first, second], key=lambda classifier: classifier.test_error)
    errors = f"{number(better.test_error)} against {number(worse.test_error)}"
    if gap(worse.test_error, better.test_error) <= LEVEL_PEGGING:
        return f"On new points, these two fits do about equally well: {errors}."
    sloppier = gap(better.train_error, worse.train_error) > 0
    twist = ", though it makes more training mistakes" * sloppier
    which = "first" if better is first else "second"
    return f"On new points, the {which} fit ({better.name}) does better, {errors}{twist}."


def _mistakes(shown: Classifier, train: Sample, counts: Indices) -> str:
    wrong = counts - np.diag(np.diag(counts))
    if not wrong.any():
        return (
            f"{shown.name} makes no training mistakes, "
            f"and its error on new points is {number(shown.test_error)}."
        )
    true, guess = np.unravel_index(wrong.argmax(), wrong.shape)
    among = ", among them" if wrong.sum() > wrong.max() else ":"
    return (
        f"{shown.name} gets {wrong.sum():,} of {len(train):,} training points wrong{among} "
        f"{counted(wrong.max(), f'{train.classes[true]} point')} taken for {train.classes[guess]}."
    )
