"""One simulated sample, its splits into folds, and the errors of a model family on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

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
from components.teaching.families import FAMILIES, families_for
from components.teaching.filling import tallied
from components.teaching.flexibility import Flexibility, affordable, family_titles
from components.teaching.wording import number
from core.assessment.cross_validation import Estimate, cross_validate
from core.assessment.errors import error_curve
from core.assessment.folds import random_folds, validation_split
from core.checks import Floats, Indices
from core.models.base import Model
from core.wording import counted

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

    def flexibility_for(self, splits: Sequence[Split], fits: int | None = None) -> Flexibility:
        """The chosen family, at the levels that the smallest training fold of every split supports.

        A family that is too slow for so many `fits`, by default one a fold, is not offered.
        """
        ask, sample, classes = self.ask, self.sample, bool(self.sample.classes)
        fits = fits or sum(int(split.fold_ids.max()) + 1 for split in splits)
        suited = families_for(classes=classes, inputs=sample.inputs, among=FAMILIES)
        offered = {name: f for name, f in suited.items() if affordable(f, sample, fits)}
        if (wanted := ask[MODEL]) in suited and wanted not in offered:
            ask.ignore(MODEL, [wanted])
            ask.notices.append(
                f"{suited[wanted].title} is too slow for the {fits:,} refits that this needs."
            )
        default = "knn" if classes else MODEL.default
        family = offered[ask.choose(MODEL, family_titles(offered), default)]
        model = family.model(classes=classes)
        most = min(model.limit(sample, split.fold_ids) for split in splits)
        return Flexibility(ask, family, sample, most=most, fits=fits)

    def estimates(self, flexibility: Flexibility, splits: Sequence[Split]) -> list[Estimate]:
        """Each split's estimate from the folds done so far, less the splits that have not begun."""
        turns: list[tuple[int, range]] = []
        for place, split in enumerate(splits):
            folds = int(split.fold_ids.max()) + 1
            step = folds if flexibility.model.has_shortcut(split.fold_ids) else 1
            turns += [(place, range(at, at + step)) for at in range(0, folds, step)]

        def batch(model: Model, repeats: range) -> dict[str, Floats]:
            errors = [np.zeros((s.fold_ids.max() + 1, len(model.levels))) for s in splits]
            for place, folds in (turns[at] for at in repeats):
                ids = splits[place].fold_ids
                now = np.where((ids >= folds.start) & (ids < folds.stop), ids, -1)
                errors[place][folds] = cross_validate(model, self.sample, now).per_fold
            return {str(place): table for place, table in enumerate(errors)}

        sums, done = tallied(
            flexibility, len(turns), min(ROWS_PER_BATCH // self.n, 40), batch, drawn=2
        )
        reached = {place: folds.stop for place, folds in turns[:done]}
        levels = tuple(flexibility.levels)
        return [Estimate(levels, sums[str(place)][:stop]) for place, stop in reached.items()]


class Trial(Simulation):
    """The split that the link asks for, with its estimate beside the training and true errors."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        self.chosen = self.split(ask[METHOD], ask[SPLIT])
        self.flexibility = self.flexibility_for([self.chosen])
        (self.estimate,) = self.estimates(self.flexibility, [self.chosen])
        folds = int(self.chosen.fold_ids.max()) + 1
        self.estimated = len(self.estimate.per_fold) == folds
        if folds == self.n:  # there is only one way to leave one out
            ask.conceal(SPLIT)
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
        if not self.estimated:
            estimate, hint = "…", f"{counted(len(self.estimate.per_fold), 'fold')} done"
        return [
            Readout("estimate", "Estimate", estimate, theme.ESTIMATE, hint),
            true_error_readout(self.errors.test[index]),
        ]


TRIAL_RESULTS = {"Estimate": "estimate.mean[0]", "True test error": "errors.test[0]"}


def true_error_readout(error: float) -> Readout:
    hint = "of the fit to all n points"
    return Readout("test-error", "True test error", number(error), theme.TEST, hint, "test")
