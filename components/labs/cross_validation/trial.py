"""One simulated sample, its splits into folds, and the errors of a model family on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from components.figures import theme
from components.framework.ask import Ask
from components.framework.picture import Readout
from components.labs.cross_validation.controls import (
    FOLDS,
    METHOD,
    MODEL,
    SHARE,
    SPLIT,
    STRATIFY,
    N,
    with_classes,
)
from components.labs.simulations import SEED, either_population
from components.teaching.estimating import Job, estimates
from components.teaching.flexibility import Flexibility, family_titles
from components.teaching.wording import number
from core.assessment.cross_validation import Estimate
from core.assessment.errors import error_curve
from core.assessment.folds import random_folds, validation_split
from core.checks import Indices
from core.models.catalogue import FAMILIES, families_for

# A refit costs about in proportion to n, and so many rows' worth take about 0.2 s.
ROWS_PER_BATCH = 2400


@dataclass(frozen=True)
class Split:
    name: str
    fold_ids: Indices
    source: str  # what follows the model and the sample in a call of cross_validate


class Simulation:
    def __init__(self, ask: Ask, largest_n: int = N.high) -> None:
        self.ask, classes = ask, with_classes(ask)
        self.population, source = either_population(ask, classes)
        families = families_for(classes=classes, inputs=self.population.inputs)
        name = ask.choose(MODEL, family_titles(families), "knn" if classes else MODEL.default)
        self.family = FAMILIES[name]
        ladder = [n for n in N.ladder if n <= largest_n]
        self.n = ask.offer(N, ladder, default=ladder[-1] if classes else N.default)
        self.sample = self.population.sample(self.n, ask[SEED])
        self.population_code = f"population = {source}\n"
        self.code = (
            f"{self.population_code}sample = population.sample({self.n}, seed={ask[SEED]})\n"
        )

    def split(self, method: str, seed: int) -> Split:
        ask, sample = self.ask, self.sample
        stratify = ask[STRATIFY] and bool(sample.classes)
        options = f"seed={seed}" + ", stratify=True" * stratify
        if method == "validation":
            fold_ids = validation_split(sample, ask[SHARE], seed, stratify)
            source = f"validation_split(sample, {ask[SHARE]}, {options})"
            return Split("A validation set", fold_ids, source)
        count = self.n
        if method == "folds":
            count = ask.offer(FOLDS, [*(rung for rung in FOLDS.ladder if rung < self.n), self.n])
        name = "Leave-one-out" if count == self.n else f"{count}-fold"
        return Split(name, random_folds(sample, count, seed, stratify), f"{count}, {options}")

    def supported(self, splits: Sequence[Split]) -> Flexibility:
        """The levels that the smallest training fold of every split supports."""
        model = self.family.model()
        most = min(model.limit(self.sample, split.fold_ids) for split in splits)
        return Flexibility(self.ask, self.family, self.sample, most=most)

    def estimates(self, flexibility: Flexibility, splits: Sequence[Split]) -> list[Estimate | None]:
        jobs = [Job(flexibility.model, self.sample, split.fold_ids) for split in splits]
        return estimates(self.ask, jobs, min(ROWS_PER_BATCH // self.n, 40))


class Trial(Simulation):
    """The split that the link asks for, with its estimate beside the training and true errors."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        self.chosen = self.split(ask[METHOD], ask[SPLIT])
        self.flexibility = self.supported([self.chosen])
        (estimate,) = self.estimates(self.flexibility, [self.chosen])
        assert estimate is not None
        self.estimate = estimate
        self.errors = error_curve(self.flexibility.model, self.sample, self.population)

    def code_at(self, index: int) -> str:
        return (
            f"{self.code}model = {self.flexibility.source(self.flexibility.levels[index])}\n"
            f"estimate = cross_validate(model, sample, {self.chosen.source})\n"
            "errors = error_curve(model, sample, population)\n"
        )

    def readouts(self, index: int) -> list[Readout]:
        spread = self.estimate.standard_error
        hint = "from one split" if spread is None else f"± {number(spread[index])} standard error"
        estimate = number(self.estimate.mean[index])
        return [
            Readout("estimate", "Estimate", estimate, theme.ESTIMATE, hint),
            true_error_readout(self.errors.test[index]),
        ]


TRIAL_RESULTS = {"Estimate": "estimate.mean[0]", "True test error": "errors.test[0]"}


def true_error_readout(error: float) -> Readout:
    hint = "of the fit to all n points"
    return Readout("test-error", "True test error", number(error), theme.TEST, hint, "test")
