"""The boundary with its error curve, two fits side by side, and a fit's mistakes."""

from dataclasses import replace
from functools import cache, cached_property

from components.figures import theme
from components.figures.classes import boundary
from components.figures.confusion import CONFUSION_COLUMNS, confusion_rows, confusion_table
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT
from components.figures.tables import long_table
from components.framework.ask import Ask
from components.framework.elements import el
from components.framework.findings import Answers, Finding
from components.framework.picture import Card, Figure, Frames, Panel, Picture, Trace
from components.framework.wording import sentences
from components.labs.classification.captions import against_path, comparison, mistakes, oddity
from components.labs.classification.classifiers import Classifier
from components.labs.classification.controls import MODEL, OTHER_MODEL, OVERLAY, has_knob
from components.labs.classification.experiment import Experiment
from components.labs.workings import class_coefficients, class_densities
from components.teaching.families import FAMILIES, LECTURES
from components.teaching.flexibility import SECOND, knob_slider
from components.teaching.verdicts import path_verdict
from core.assessment.errors import confusion
from core.language import tr


class MainFit:
    """The chosen model. One with no knob is drawn once, with the slider's family over it."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment, self.path = experiment, experiment.path()
        self._moving = cache(self.path.at)
        name = experiment.ask[MODEL]
        self.fixed = None if has_knob(name) else experiment.classifier(name)

    @cached_property
    def _fixed_traces(self) -> list[Trace]:
        return self._experiment.regions(self.fixed) if self.fixed else []

    def at(self, index: int) -> Classifier:
        return self.fixed or self._moving(index)

    def figure(self, index: int) -> Figure:
        experiment, moving = self._experiment, self._moving(index)
        if self.fixed is None:
            return experiment.figure(moving, experiment.regions(moving))
        traces = list(self._fixed_traces)
        if experiment.ask[OVERLAY]:
            scores = moving.scores()
            traces.append(boundary(experiment.window, scores, theme.MUTED, moving.name, dash="dot"))
        return experiment.figure(self.fixed, traces)


def boundary_view(ask: Ask) -> Picture | Frames:
    experiment = Experiment(ask)
    main = MainFit(experiment)
    path, fixed, flexibility = main.path, main.fixed, main.path.flexibility
    curves: list[Finding] = [
        experiment.floor,
        path.errors.train,
        *path.workings.paths,
        path.errors.test,
    ]
    if fixed and fixed.family:
        short = fixed.family.short_title
        name = tr("{model} test", model=short) if len(short) < 6 else short
        curves.append(replace(fixed.test_error, short=name, colour=theme.INK))
    beneath: list[Card] = []
    if fixed:
        beneath += class_coefficients(fixed.family, fixed.fit)
        beneath += class_densities(fixed.family, fixed.fit, experiment.population)
    symbol = path.errors.test.along.column
    blanks = {"model": path.family.short_title, "knob": symbol}
    chart = PathChart(
        flexibility,
        curves,
        tr("Error rate"),
        1.03 - 1 / len(experiment.train.classes),
        title=tr("{model}’s error at every {knob}", **blanks)
        if len(symbol) < 3
        else tr("{model}’s error against {knob}", **blanks),
        height=HALF_HEIGHT if beneath else path.workings.chart_height,
    )

    def picture(index: int) -> Picture:
        shown = main.at(index)
        surprise = oddity(experiment, shown)
        if fixed:
            caption = sentences(against_path(path, shown), surprise)
        else:
            caption = path_verdict(flexibility, index, path.errors, surprise)
        found = [*experiment.errors(shown), experiment.floor, *path.workings.quantities(index)]
        return Picture(
            lambda: [main.figure(index), [*path.workings.cards(index), chart.at(index), *beneath]],
            caption,
            [*found, path.errors.train, path.errors.test],
            shown.fit.notices,
            experiment.code({"errors": shown}, found, path.workings.code(index)),
            takeaway=experiment.takeaway({"": shown}),
        )

    return flexibility.frames(picture)


def compare_view(ask: Ask) -> Picture | Frames:
    experiment = Experiment(ask)
    other = FAMILIES.get(ask[OTHER_MODEL])
    if other and other.knob and ask[OTHER_MODEL] not in (ask[MODEL], *LECTURES):
        # Only beside its own kind does a fit need another level to be worth comparing.
        ask.prefer(knob_slider(other.knob, suffix=SECOND), other.knob.default)
    second = experiment.classifier(ask[OTHER_MODEL], SECOND)
    second_figure = cache(
        lambda: experiment.figure(second, experiment.regions(second), "boundary-2")
    )
    second_errors = experiment.errors(second, tr("second: {fit}", fit=second.name), "second", "-2")

    def picture(first: Classifier) -> Picture:
        found = [
            *experiment.errors(first, tr("first: {fit}", fit=first.name), "first"),
            experiment.floor,
            *(replace(it, path=None) for it in second_errors),
        ]
        return Picture(
            lambda: [experiment.figure(first, experiment.regions(first)), second_figure()],
            sentences(comparison(first, second), oddity(experiment, first, second)),
            found,
            list(dict.fromkeys(first.fit.notices + second.fit.notices)),
            experiment.code({"first": first, "second": second}, found),
            takeaway=experiment.takeaway({"": first, "-2": second}),
        )

    if not has_knob(ask[MODEL]):
        return picture(experiment.classifier(ask[MODEL]))
    path = experiment.path()
    return path.flexibility.frames(lambda index: picture(path.at(index)))


def mistakes_view(ask: Ask) -> Picture | Frames:
    experiment = Experiment(ask)
    main, train, test = MainFit(experiment), experiment.train, experiment.test_points
    test_guesses = cache(lambda: (main.fixed or main.path).fit.guess(test.x))

    def matrices(shown: Classifier) -> Panel:
        on_train = confusion(train, shown.guesses)
        on_test = confusion(test, test_guesses()[shown.level])
        own: Answers = None if shown.family else "bayes"
        body = [
            el("h3", tr("On the {n} training points", n=f"{len(train):,}")),
            confusion_table(train, on_train),
            el("h3", tr("On {n} new points", n=f"{len(test):,}")),
            el("div", confusion_table(test, on_test, "test"), answer=own),
        ]
        blocks = (
            confusion_rows("training", train, on_train),
            confusion_rows("new", test, on_test, shown.test_error.answer),
        )
        title = tr("Confusion matrix: which class is taken for which")
        return Panel("confusion", title, body, table=lambda: long_table(CONFUSION_COLUMNS, *blocks))

    def picture(index: int) -> Picture:
        shown = main.at(index)
        found = [*experiment.errors(shown), experiment.floor]
        return Picture(
            lambda: [main.figure(index), matrices(shown)],
            sentences(mistakes(shown, train), oddity(experiment, shown)),
            found,
            shown.fit.notices,
            experiment.code({"errors": shown}, found),
            takeaway=experiment.takeaway({"": shown}),
        )

    return main.path.flexibility.frames(picture)
