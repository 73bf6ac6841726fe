"""The truth itself, dressed as a model so that it can be drawn and scored like one."""

from core.checks import Floats, InputError
from core.models.base import Fit, Model
from core.populations.base import Population, require_population
from core.sample import Sample


class Bayes(Model):
    """Ignores the training set and answers with the population's own truth."""

    def __init__(self, population: Population) -> None:
        require_population(population)
        self.population = population

    def _fit(self, train: Sample) -> Fit:
        if len(train.classes) != len(self.population.classes):
            raise InputError(
                f"The training set has classes {train.classes}, "
                f"but the population has {self.population.classes}."
            )
        return TruthFit(train, self.population)


class TruthFit(Fit):
    def __init__(self, train: Sample, population: Population) -> None:
        super().__init__(train)
        self._population = population

    def predict(self, x: Floats) -> Floats:
        return self._population.truth(x)[None]

    def noise_gain(self, x: Floats) -> Floats:
        return 0 * self.predict(x)
