"""The three numbers that most views have: training error, test error and the least possible."""

from typing import NamedTuple

from components.framework.findings import Path, Quantity, Sweep
from core.checks import Floats
from core.language import tr
from core.populations.base import Population


class Errors(NamedTuple):
    train: Path
    test: Path
    floor: Quantity

    def at(self, index: int) -> list[Quantity]:
        return [self.train.at(index), self.test.at(index), self.floor]


def error_paths(
    along: Sweep, train: Floats, test: Floats, population: Population, model: str
) -> Errors:
    """For a script that has `errors` from error_curve. With no `model`, they are the truth's."""
    classes = bool(population.classes)
    return Errors(
        Path(
            "train-error",
            along,
            train,
            tr("Training error") if classes else tr("Training MSE"),
            tr("error rate, on the points shown")
            if classes
            else tr("mean squared error, on these points"),
            short=tr("Training"),
            colour="var(--train)",
            model=model,
            code="errors.train[0]",
        ),
        Path(
            "test-error",
            along,
            test,
            tr("Test error") if classes else tr("Test MSE"),
            tr("of this fit, on new points"),
            short=tr("Test"),
            better="low",
            answer="test" if model else ("test", "bayes"),
            model=model,
            code="errors.test[0]",
        ),
        error_floor(population),
    )


def error_floor(population: Population) -> Quantity:
    """For a script that has its `population`."""
    classes = bool(population.classes)
    return Quantity(
        "bayes-error" if classes else "noise-floor",
        population.irreducible_error,
        tr("Bayes error") if classes else tr("Irreducible error"),
        tr("the least possible"),
        short=tr("Bayes") if classes else tr("Noise"),
        answer="bayes",
        dash="dash",
        code="population.irreducible_error",
    )
