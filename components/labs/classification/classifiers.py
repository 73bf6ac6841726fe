"""A classifier at one level, and a family's whole path of them, fitted to one training set."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from components.labs.workings import Workings
from components.teaching.family import Family
from components.teaching.flexibility import Flexibility
from core.assessment.boundary import Window
from core.assessment.errors import error_on, training_error
from core.checks import Floats
from core.models.base import Fit
from core.models.bayes import Bayes
from core.populations.base import Population
from core.sample import Sample


@dataclass(frozen=True)
class Classifier:
    name: str
    source: str
    fit: Fit
    level: int  # its place among the levels of `fit`
    scores: Floats  # `Fit.contest`, on the window's grid
    train_error: float
    test_error: float
    family: Family | None = None  # None for the truth itself
    workings: Workings | None = None

    @property
    def short_name(self) -> str:
        """Its level, if it has one: "K = 15", "LDA"."""
        return self.name.rpartition(", ")[2]

    @cached_property
    def guesses(self) -> np.typing.NDArray[np.int16]:
        return np.asarray(self.fit.guess()[self.level])


class Classifiers:
    """A family at the levels that `flexibility` has reached."""

    def __init__(self, flexibility: Flexibility, window: Window, test: Population | Sample) -> None:
        self.flexibility, self.family = flexibility, flexibility.family
        self.fit = flexibility.model.fit(flexibility.sample)
        self.train, self.test = training_error(self.fit), error_on(self.fit, test)
        self.workings = Workings(flexibility, self.fit)
        self._scores = flexibility.drawn_fit(self.fit).contest(window.grid)

    def at(self, index: int) -> Classifier:
        flexibility = self.flexibility
        return Classifier(
            flexibility.title_at(index),
            flexibility.source(flexibility.levels[index]),
            self.fit,
            index,
            self._scores[flexibility.drawn_at(index)],
            self.train[index],
            self.test[index],
            self.family,
            self.workings,
        )


def bayes_classifier(
    population: Population, train: Sample, window: Window, test: Population | Sample
) -> Classifier:
    fit = Bayes(population).fit(train)
    errors = training_error(fit)[0], error_on(fit, test)[0]
    return Classifier("Bayes", "Bayes(population)", fit, 0, fit.predict(window.grid)[0], *errors)
