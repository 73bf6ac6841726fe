"""Several models on the same folds of real data: which does best, and whether that is luck."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from core.assessment.cross_validation import (
    CrossValidation,
    Estimate,
    validate,
    within_one_standard_error,
)
from core.assessment.dependence import Dependence
from core.assessment.errors import confusion, error_on, training_error
from core.assessment.folds import validation_split
from core.assessment.real_data import baseline
from core.assessment.roc import Scores
from core.checks import Floats, Indices, InputError
from core.models.base import Model, decide
from core.sample import Sample
from core.ties import lowest

# The best of many models is often a standard error or two ahead of the baseline by luck alone.
Lead = Literal["none", "doubtful", "clear"]
DOUBTFUL_FROM, CLEAR_FROM = 1, 3
NEARLY_EXACT = 1e-4  # as a share of the baseline: no luck gives this, however alike the rows
# As shares of the rows that lie outside the commonest class.
RARE_BELOW, UNEVEN_BELOW = 0.2, 0.4
AREA_DECIMALS = 2  # areas that agree this far are tied
FEW_ROWS = 5_000  # for a family that would take too long on all of a table
HELD_SHARE, RANDOM_FOLDS = 0.2, 10


class Trial:
    """A sample dealt into folds. It keeps each model's held-out predictions, level by level."""

    def __init__(
        self, sample: Sample, dependence: Dependence, folds: int, seed: int, rows: Indices
    ) -> None:
        """Only these `rows` of the sample take part."""
        self._given, self.rows, self.seed = (sample, dependence), rows, seed
        self.sample, self.dependence = sample, dependence = (
            sample.subset(rows),
            dependence.subset(rows),
        )
        self.asked_folds = min(folds, dependence.most_folds)
        self.split = dependence.split(sample, self.asked_folds, seed)
        self.tested = sample.subset(self.split.tested)
        self.baseline = baseline(sample, self.split, evenly=dependence.kind == "none")
        self._kept: dict[tuple[str, float], tuple[Floats, Floats]] = {}

    @cached_property
    def thinned(self) -> "Trial":
        """The same on FEW_ROWS, drawn at random with each class in its share."""
        if len(self.sample) <= FEW_ROWS:
            return self
        share, stratify = FEW_ROWS / len(self.sample), bool(self.sample.classes)
        few = validation_split(self.sample, share, self.seed, stratify) == 0
        return Trial(*self._given, self.asked_folds, self.seed, self.rows[few])

    @cached_property
    def shuffled(self) -> "Trial":
        """The same on random folds, whatever ties the rows together."""
        sample = self._given[0]
        return Trial(sample, Dependence.none(len(sample)), RANDOM_FOLDS, self.seed, self.rows)

    def validated(self, name: str, model: Model) -> CrossValidation:
        if fresh := [level for level in model.levels if (name, level) not in self._kept]:
            found = validate(model.at(fresh), self.sample, self.split)
            for place, level in enumerate(fresh):
                self._kept[name, level] = found.per_fold[:, place], found.predictions[place]
        errors, predictions = zip(*(self._kept[name, at] for at in model.levels), strict=True)
        per_fold = np.column_stack(errors)
        return CrossValidation(model.levels, per_fold, self.split.ids, np.array(predictions))

    def known_errors(self, name: str, model: Model, levels: Sequence[float]) -> Floats:
        """At each of the model's levels: NaN, unless it is in `levels` and these folds allow it."""
        most, found = model.limit(self.sample, self.split.tightest), {}
        with suppress(InputError):
            if levels := [level for level in levels if level <= most]:
                found = dict(zip(levels, self.validated(name, model.at(levels)).mean, strict=True))
        return np.array([found.get(level, np.nan) for level in model.levels])

    def errors_on(self, name: str, model: Model, folds: range) -> Floats:
        """(folds, levels)"""
        if len(folds) == self.split.count:
            return self.validated(name, model).per_fold
        rows, part = self.split.part(folds)
        return validate(model, self.sample.subset(rows), part).per_fold

    @cached_property
    def commonest(self) -> int:
        return int(np.bincount(self.sample.y).argmax())

    @cached_property
    def minority(self) -> float:
        """The share of the rows outside the commonest class. With no classes, all of them."""
        return float(np.mean(self.sample.y != self.commonest)) if self.sample.classes else 1.0

    @cached_property
    def has_areas(self) -> bool:
        """Whether the classes are uneven, and the folds hold both sides."""
        return self.minority < UNEVEN_BELOW and bool(np.ptp(self._unusual))

    def areas(self, predictions: Floats) -> Floats:
        """For each level, the area under the ROC curve for telling the commonest class apart."""
        doubts = -predictions[:, :, self.commonest]
        return np.array([Scores(scores, self._unusual).curve().area for scores in doubts])

    @cached_property
    def naive_error(self) -> float:
        """Of a forecast that repeats the last outcome before each fold. Infinite if not in time."""
        if not self.split.forward:
            return np.inf
        order = np.argsort(self.dependence.values, kind="stable")
        y, ids, errors = self.sample.y[order], self.split.ids[order], []
        for fold in range(self.split.count):
            misses = y[ids == fold] - y[ids < fold][-1]
            errors.append(np.mean(misses != 0 if self.sample.classes else misses**2))
        return float(np.mean(errors))

    def lead_in_error(self, error: float, rows: float) -> Lead:
        """How an error on so many independent rows compares with luck, given useless inputs."""
        if error >= self.baseline:
            return "none"
        if not self.sample.classes and error < NEARLY_EXACT * self.baseline:
            return "clear"
        # A share of mistakes is binomial; the share of variance that noise explains is near χ² / n.
        gain = 1 - error / self.baseline
        odds = self.baseline / max(1 - self.baseline, 1e-9)
        return _lead(np.sqrt(rows * (gain**2 * odds if self.sample.classes else gain)))

    def lead_in_area(self, area: float, rows: float) -> Lead:
        """Against the standard error of Mann and Whitney's statistic."""
        share = self._unusual.mean()
        return _lead((area - 0.5) * np.sqrt(12 * rows * share * (1 - share)))

    def worth(self, name: str, model: Model) -> float:
        """How many independent rows the folds amount to, as evidence for a model at one level."""
        if self.dependence.kind == "none":
            return len(self.tested)
        predicted, observed = self.validated(name, model).predictions[0], self.tested.y
        if self.sample.classes:
            predicted, observed = 1 - predicted[:, self.commonest], self._unusual
        return self.dependence.subset(self.split.tested).worth(predicted, observed)

    @cached_property
    def _unusual(self) -> Indices:
        return np.asarray(self.tested.y != self.commonest, dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Entrant:
    """One model over its levels, from rigid to flexible."""

    name: str
    model: Model
    trial: Trial
    train: Floats
    estimate: Estimate
    areas: Floats | None = None
    gives_chances: bool = True

    def at(self, levels: Sequence[float]) -> "Entrant":
        """At these levels. Any that was not compared is cross-validated here."""
        train, per_fold = [], []
        for level in levels:
            if level in self.model.levels:
                train.append(self.train[place := self.model.levels.index(level)])
                per_fold.append(self.estimate.per_fold[:, place])
            else:
                model = self.model.at([level])
                train.append(training_error(model.fit(self.trial.sample))[0])
                per_fold.append(self.trial.validated(self.name, model).per_fold[:, 0])
        estimate = Estimate(tuple(levels), np.column_stack(per_fold))
        return Entrant(self.name, self.model.at(levels), self.trial, np.array(train), estimate)


@dataclass(frozen=True)
class Standing:
    """An entrant at one of its levels."""

    entrant: Entrant
    place: int

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def level(self) -> float:
        return self.entrant.model.levels[self.place]

    @property
    def model(self) -> Model:
        return self.entrant.model.at([self.level])

    @property
    def trial(self) -> Trial:
        return self.entrant.trial

    @cached_property
    def confusion(self) -> Indices:
        """Of its held-out predictions."""
        scores = self.trial.validated(self.name, self.model).predictions[0]
        return confusion(self.trial.tested, decide(scores))

    @property
    def error(self) -> float:
        return float(self.entrant.estimate.mean[self.place])

    @property
    def spread(self) -> float:
        errors = self.entrant.estimate.standard_error
        return 0.0 if errors is None else float(errors[self.place])

    @property
    def area(self) -> float:
        return 0.5 if self.entrant.areas is None else float(self.entrant.areas[self.place])


class Ranking:
    """Each entrant at its best, and the best of them.

    Where one class is so common that guessing it is hard to beat, the best is the one that ranks
    the rows best, by the area under its ROC curve.
    """

    def __init__(self, trial: Trial, entrants: Sequence[Entrant]) -> None:
        self.trial, self._entrants = trial, entrants
        self._rank(by_area=trial.has_areas and trial.minority < RARE_BELOW)
        if trial.has_areas and not self.by_area and not self._is_clear:
            self._rank(by_area=True)
            self._rank(by_area=self._is_clear)

    @property
    def simpler(self) -> Standing | None:
        """A model with no flexibility, or else a more rigid level, within one standard error."""
        winner = self.winner
        if len(winner.entrant.model.levels) == 1 or self.by_area:
            return None
        for standing in self.standings.values():
            is_rigid = len(standing.entrant.model.levels) == 1
            if is_rigid and standing.error <= winner.error + winner.spread:
                return standing
        safe = within_one_standard_error(winner.entrant.estimate)
        return Standing(winner.entrant, safe) if safe < winner.place else None

    def final_error(self, test: Sample) -> float:
        """Of the winner alone: a test set that many models were tried on is no longer untouched."""
        return float(error_on(self.winner.model.fit(self.winner.trial.sample), test)[0])

    @cached_property
    def overlooked(self) -> list[tuple[int, int, int]]:
        """(class, rows missed, rows) where the winner mostly misses a class, the worst first.

        Of classes so rare that they decide the ranking, a fifth missed is too many.
        """
        if not self.trial.sample.classes:
            return []
        sizes = self.winner.confusion.sum(axis=1)
        missed = sizes - self.winner.confusion.diagonal()
        shares = missed / np.maximum(sizes, 1)
        allowed = np.full(len(sizes), RARE_BELOW if self.by_area else 0.5)
        allowed[self.trial.commonest] = 0.5
        order = np.argsort(-shares, kind="stable")
        return [(at, int(missed[at]), int(sizes[at])) for at in order if shares[at] > allowed[at]]

    @property
    def _is_clear(self) -> bool:
        return self.lead == "clear"

    def _rank(self, by_area: bool) -> None:
        trial, self.by_area = self.trial, by_area
        self.standings = {
            entrant.name: Standing(entrant, _best_place(entrant, by_area))
            for entrant in self._entrants
        }

        def by_ranking(standing: Standing) -> tuple[float, ...]:
            entrant = standing.entrant
            area = round(standing.area, AREA_DECIMALS)
            return -area, not entrant.gives_chances, len(entrant.model.levels)

        def by_error(standing: Standing) -> tuple[float, ...]:
            return (round(standing.error / (trial.baseline or 1), 9),)

        self.winner = winner = min(self.standings.values(), key=by_ranking if by_area else by_error)
        trial = winner.trial
        rows = trial.worth(winner.name, winner.model)
        self.lead: Lead = (
            trial.lead_in_area(winner.area, rows)
            if by_area and trial.has_areas
            else trial.lead_in_error(winner.error, rows)
        )
        # A wandering series leaves its old mean, so whatever drifts with it beats the baseline.
        if self.lead == "clear" and winner.error > trial.naive_error:
            self.lead = "doubtful"


def _best_place(entrant: Entrant, by_area: bool) -> int:
    if by_area and entrant.areas is not None:
        return int(entrant.areas.argmax())
    return lowest(entrant.estimate.mean)


def _lead(standard_errors: float) -> Lead:
    if standard_errors >= CLEAR_FROM:
        return "clear"
    return "doubtful" if standard_errors >= DOUBTFUL_FROM else "none"
