"""One simulated sample, its splits into folds, and the errors of a model family on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from components.figures.estimate import estimate_path
from components.framework.ask import Ask
from components.framework.findings import Finding, Path, Quantity
from components.framework.takeaway import Step
from components.framework.wording import number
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
from components.teaching import steps
from components.teaching.errors import error_paths
from components.teaching.families import FAMILIES, families_for
from components.teaching.filling import tallied
from components.teaching.flexibility import Flexibility, affordable, family_titles
from components.teaching.scripts import script
from components.teaching.sweeps import along
from core.assessment.cross_validation import Estimate, cross_validate
from core.assessment.errors import error_curve
from core.assessment.folds import random_folds, validation_split
from core.checks import Floats, Indices
from core.language import N_, tr, trn
from core.models.base import Model

# A refit costs about in proportion to n, and so many rows' worth take about 0.2 s.
ROWS_PER_BATCH = 2400


@dataclass(frozen=True)
class Split:
    name: str
    fold_ids: Indices
    source: str  # what follows the model and the sample in a call of cross_validate

    @property
    def folds(self) -> int:
        return int(self.fold_ids.max()) + 1


class Simulation:
    def __init__(self, ask: Ask, largest_n: int = N.high) -> None:
        self.ask, classes = ask, with_classes(ask)
        self.population, self.source = either_population(ask, classes)
        ladder = [n for n in N.ladder if n <= largest_n]
        self.n = ask.offer(N, ladder, default=ladder[-1] if classes else N.default)
        self.sample = self.population.sample(self.n, ask[SEED])

    def split(self, method: str, seed: int) -> Split:
        ask, sample = self.ask, self.sample
        stratify = ask[STRATIFY] and bool(sample.classes)
        options = f"seed={seed}, stratify=True" if stratify else f"seed={seed}"
        if method == "validation":
            fold_ids = validation_split(sample, ask[SHARE], seed, stratify)
            source = f"validation_split(sample, {ask[SHARE]}, {options})"
            return Split(tr("A validation set"), fold_ids, source)
        count = self.n
        if method == "folds":
            count = ask.offer(FOLDS, [*(rung for rung in FOLDS.ladder if rung < self.n), self.n])
        name = tr("Leave-one-out") if count == self.n else tr("{count}-fold", count=count)
        return Split(name, random_folds(sample, count, seed, stratify), f"{count}, {options}")

    def flexibility_for(self, splits: Sequence[Split], fits: int | None = None) -> Flexibility:
        """The chosen family, at the levels that the smallest training fold of every split supports.

        A family that is too slow for so many `fits`, by default one a fold, is not offered.
        """
        ask, sample, classes = self.ask, self.sample, bool(self.sample.classes)
        fits = fits or sum(split.folds for split in splits)
        suited = families_for(classes=classes, inputs=sample.inputs, among=FAMILIES)
        offered = {name: f for name, f in suited.items() if affordable(f, sample, fits)}
        if (wanted := ask[MODEL]) in suited and wanted not in offered:
            ask.ignore(MODEL, [wanted])
            said = N_("{model} is too slow for the {fits} refits that this needs.")
            ask.notices.append(tr(said, model=suited[wanted].title, fits=f"{fits:,}"))
        default = "knn" if classes else MODEL.default
        family = offered[ask.choose(MODEL, family_titles(offered), default)]
        model = family.model(classes=classes)
        most = min(model.limit(sample, split.fold_ids) for split in splits)
        told = (notice for split in splits for notice in model.fold_notices(sample, split.fold_ids))
        ask.notices += dict.fromkeys(told)
        return Flexibility(ask, family, sample, most=most, fits=fits)

    def estimates(self, flexibility: Flexibility, splits: Sequence[Split]) -> list[Estimate]:
        """Each split's estimate from the folds done so far, less the splits that have not begun."""
        turns: list[tuple[int, range]] = []
        for place, split in enumerate(splits):
            step = split.folds if flexibility.model.has_shortcut(split.fold_ids) else 1
            turns += [(place, range(at, at + step)) for at in range(0, split.folds, step)]

        def batch(model: Model, repeats: range) -> dict[str, Floats]:
            errors = [np.zeros((s.folds, len(model.levels))) for s in splits]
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

    def true_errors(self, flexibility: Flexibility) -> tuple[Path, Path]:
        """The training and the test error of the fit to all n points."""
        curve = error_curve(flexibility.model, self.sample, self.population)
        train, test, _ = error_paths(
            along(flexibility), curve.train, curve.test, self.population, flexibility.family.title
        )
        name, hint = tr("True test error"), tr("of the fit to all n points")
        return train, replace(test, name=name, hint=hint, short=tr("True test"))

    def code_at(self, flexibility: Flexibility, index: int) -> str:
        return f"""population = {self.source}
sample = population.sample({self.n}, seed={self.ask[SEED]})
model = {flexibility.source(flexibility.levels[index])}
errors = error_curve(model, sample, population)
"""


class Trial(Simulation):
    """The split that the link asks for, with its estimate beside the training and true errors."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        self.chosen = self.split(ask[METHOD], ask[SPLIT])
        self.flexibility = self.flexibility_for([self.chosen])
        (self.estimate,) = self.estimates(self.flexibility, [self.chosen])
        self.estimated = len(self.estimate.per_fold) == self.chosen.folds
        if self.chosen.folds == self.n:  # there is only one way to leave one out
            ask.conceal(SPLIT)
        self.train, self.test = self.true_errors(self.flexibility)
        self.mean = estimate_path(self.test.along, self.estimate, self.test.model)

    def script(self, index: int, found: Sequence[Finding]) -> str:
        estimate = f"estimate = cross_validate(model, sample, {self.chosen.source})"
        return script(self.code_at(self.flexibility, index) + estimate, found)

    def takeaway(self, index: int, fold: int = 1) -> list[Step]:
        return [
            steps.simulated(self.sample, self.population, self.ask[SEED], self.chosen.fold_ids),
            *steps.fit_and_errors(self.flexibility, index),
            steps.cross_validation(self.sample, fold),
        ]

    def quantities(self, index: int) -> list[Quantity]:
        estimate = self.mean.at(index, hint=tr("from one split"))
        if not self.estimated:
            hint = trn("{count} fold done", "{count} folds done", len(self.estimate.per_fold))
            estimate = replace(estimate, hint=hint, write=lambda _: "…")
        elif (spread := self.estimate.standard_error) is not None:
            estimate = replace(estimate, hint=tr("± {se} standard error", se=number(spread[index])))
        return [estimate, self.test.at(index)]


def estimates_title(fit: str, sets: int) -> str:
    return trn(
        "{fit}: estimates from {count} data set",
        "{fit}: estimates from {count} data sets",
        sets,
        fit=fit,
    )
