"""A classifier at one level, and a family's whole path of them, fitted to one training set."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from components.framework.findings import Quantity
from components.labs.workings import Workings
from components.teaching.errors import error_paths
from components.teaching.family import Family
from components.teaching.flexibility import Flexibility
from components.teaching.sweeps import along, one_level
from core.assessment.boundary import Window
from core.assessment.errors import error_on, training_error
from core.checks import Floats, Indices
from core.language import tr
from core.models.base import Fit
from core.models.bayes import Bayes
from core.models.memory import recalled
from core.populations.base import Population
from core.sample import Sample


@dataclass(frozen=True)
class Classifier:
    name: str
    source: str
    fit: Fit
    level: int  # its place among the levels of `fit`
    scores: Callable[[], Floats]  # `Fit.contest`, on the window's grid
    train_error: Quantity
    test_error: Quantity
    family: Family | None = None  # None for the truth itself
    workings: Workings | None = None
    flexibility: Flexibility | None = None

    @cached_property
    def guesses(self) -> Indices:
        return self.fit.guess()[self.level]  # type: ignore[no-any-return]


class Classifiers:
    """A family at the levels that `flexibility` has reached. `data` names the sample and test."""

    def __init__(
        self,
        flexibility: Flexibility,
        window: Window,
        truth: Population,
        test: Population | Sample,
        data: Hashable,
    ) -> None:
        self.flexibility, self.family, self._window = flexibility, flexibility.family, window
        self.fit = fit = flexibility.model.fit(flexibility.sample)
        # The frames are asked for after their draft, which has worked out the same errors.
        key = data, self.family, tuple(flexibility.levels), *flexibility.dials.items()
        on_train, on_test = recalled(
            key, lambda: np.stack([training_error(fit), error_on(fit, test)])
        )
        self.errors = error_paths(along(flexibility), on_train, on_test, truth, self.family.title)
        self.workings = Workings(flexibility, fit)

    @cached_property
    def _scores(self) -> Floats:
        return self.flexibility.drawn_fit(self.fit).contest(self._window.grid)

    def at(self, index: int) -> Classifier:
        flexibility = self.flexibility
        return Classifier(
            flexibility.title_at(index),
            flexibility.source(flexibility.levels[index]),
            self.fit,
            index,
            lambda: self._scores[flexibility.drawn_at(index)],
            self.errors.train.at(index),
            self.errors.test.at(index),
            self.family,
            self.workings,
            flexibility,
        )


def bayes_classifier(
    population: Population, train: Sample, window: Window, test: Population | Sample
) -> Classifier:
    fit, name = Bayes(population).fit(train), tr("Bayes")
    errors = error_paths(one_level(name), training_error(fit), error_on(fit, test), population, "")
    on_train, on_test = (path.at(0, model=name) for path in (errors.train, errors.test))
    scores = fit.predict(window.grid)[0]
    return Classifier(name, "Bayes(population)", fit, 0, lambda: scores, on_train, on_test)
