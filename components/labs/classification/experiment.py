"""One training set from one mixture, and the classifiers fitted to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import bayes_boundary, class_points, regions, rings, stacked
from components.figures.simulated import plane_of
from components.figures.traces import label
from components.framework.ask import Ask
from components.framework.picture import Figure, Pointer, Readout, Trace
from components.framework.settings import VIEW
from components.labs.classification.controls import (
    PROBE_X,
    PROBE_Y,
    RINGS,
    SAMPLED,
    TITLES,
    N,
)
from components.labs.simulations import SEED, chosen_mixture
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment.errors import error_on, training_error
from core.checks import Floats
from core.models.base import Fit
from core.models.bayes import Bayes
from core.models.catalogue import FAMILIES
from core.randomness import Stream, child_seed
from core.sample import Sample
from core.wording import counted

TEST_POINTS = 5000


@dataclass(frozen=True)
class Classifier:
    """One model at one level, fitted."""

    name: str
    source: str
    fit: Fit
    level: int  # its place among the levels of `fit`
    scores: Floats  # on the window's grid
    train_error: float
    test_error: float
    is_truth: bool = False

    @cached_property
    def guesses(self) -> np.typing.NDArray[np.int16]:
        return np.asarray(self.fit.guess()[self.level])


class Experiment:
    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.population, self._source = chosen_mixture(ask)
        self.train = self.population.sample(ask[N], ask[SEED], balanced=True)
        self.window = plane_of(self.population)
        self.knn = Flexibility(ask, FAMILIES["knn"], self.train)
        self.knn_fit = self.knn.model.fit(self.train)
        self._test_seed = child_seed(ask[SEED], 0, Stream.TEST_SET)
        self._test = self.test_points if ask[SAMPLED] else self.population
        self.knn_train = training_error(self.knn_fit)
        self.knn_test = error_on(self.knn_fit, self._test)
        drawn = self.knn.model.at(self.knn.drawn).predict(self.train, self.window.grid)
        self._knn_scores = dict(zip(self.knn.drawn, drawn, strict=True))
        self._layout = plane(self.window)
        self._over_regions = [*bayes_boundary(self.window, self.population), *self._points()]

    @cached_property
    def test_points(self) -> Sample:
        return self.population.sample(TEST_POINTS, self._test_seed, balanced=True)

    def knn_at(self, index: int) -> Classifier:
        k = self.knn.levels[index]
        errors = self.knn_train[index], self.knn_test[index]
        name = f"KNN, K = {k}"
        return Classifier(
            name, self.knn.source(k), self.knn_fit, index, self._knn_scores[k], *errors
        )

    def classifier(self, name: str, k: int = 1) -> Classifier:
        """Any of the lab's models, fitted on its own."""
        model = Bayes(self.population) if name == "bayes" else FAMILIES[name].model([k])
        fit = model.fit(self.train)
        return Classifier(
            f"KNN, K = {k}" if name == "knn" else TITLES[name],
            "Bayes(population)" if name == "bayes" else repr(model),
            fit,
            0,
            fit.predict(self.window.grid)[0],
            training_error(fit)[0],
            error_on(fit, self._test)[0],
            is_truth=name == "bayes",
        )

    def regions(self, shown: Classifier) -> list[Trace]:
        """The tints and the boundary; and over the points, rings if they are asked for."""
        traces = regions(self.window, shown.scores, "Boundary")
        if shown.is_truth:  # its boundary is the dashed one
            traces = [trace for trace in traces if trace["name"] != "Boundary"]
        traces += self._over_regions
        if self.ask[RINGS] or self.ask[VIEW] == "mistakes":
            traces.append(rings(self.train, shown.guesses != self.train.y, "mistake"))
        return traces

    def figure(self, shown: Classifier, traces: Sequence[Trace], id: str = "boundary") -> Figure:
        probing = self.ask[VIEW] == "probe"
        return Figure(
            id,
            shown.name,
            f"{counted(len(self.train), 'training point')} in {len(self.train.classes)} classes, "
            f"over the regions that {shown.name} gives to each class.",
            stacked(traces),
            self._layout,
            [Pointer(PROBE_X.key, PROBE_Y.key, {VIEW.key: "probe"}, drags=probing)],
        )

    def readouts(self, shown: Classifier, suffix: str = "", side: str = "") -> list[Readout]:
        tested_on = "on 5,000 sampled points" if self.ask[SAMPLED] else "of this fit, on new points"
        train, test = number(shown.train_error), number(shown.test_error)
        return [
            Readout(
                f"train-error{suffix}",
                "Training error",
                train,
                theme.TRAIN,
                side or "share wrong, on the points shown",
            ),
            Readout(
                f"test-error{suffix}", "Test error", test, theme.TEST, side or tested_on, "test"
            ),
        ]

    @cached_property
    def bayes_readout(self) -> Readout:
        rate = number(self.population.irreducible_error)
        return Readout(
            "bayes-error", "Bayes error", rate, theme.TRUTH, "the least possible", "bayes"
        )

    def code(
        self, shown: Mapping[str, Classifier], more: str = "", results: Mapping[str, str] = {}
    ) -> str:
        """A script in which each key of `shown` names that classifier's error curve."""
        test = "population"
        if self.ask[SAMPLED]:
            test = f"population.sample({TEST_POINTS}, seed={self._test_seed}, balanced=True)"
        lines = [
            f"population = {self._source}",
            f"train = population.sample({len(self.train)}, seed={self.ask[SEED]}, balanced=True)",
        ]
        printed = {}
        for variable, classifier in shown.items():
            lines.append(f"{variable} = error_curve({classifier.source}, train, {test})")
            printed[f"{classifier.name}, training error"] = f"{variable}.train[0]"
            printed[f"{classifier.name}, test error"] = f"{variable}.test[0]"
        printed["Bayes error"] = "population.irreducible_error"
        return script("\n".join([*lines, more]), {**printed, **results})

    def _points(self) -> list[Trace]:
        # The probe draws its neighbours again, in full colour.
        traces = class_points(self.train, opacity=0.4 if self.ask[VIEW] == "probe" else 1)
        outside = int((~self.window.holds(self.train.x)).sum())
        if outside:
            corner = self.window.x[1], self.window.y[0]
            text = f"{counted(outside, 'point')} out of view "
            traces.append(label(*corner, text, theme.MUTED, "top left", size=11))
        return traces
