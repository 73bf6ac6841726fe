"""Every family that suits a sample, cross-validated on the same folds, and the one on show."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from components.framework.ask import Ask
from components.labs.your_data.controls import BEST, FOLDS, KNOB_SLIDERS, MODEL, SPLIT
from components.teaching.estimating import Job, estimates
from components.teaching.flexibility import Flexibility, family_titles, knob_slider
from core.assessment.cross_validation import (
    MOST_REFITS,
    CrossValidation,
    Estimate,
    cross_validate,
    lowest,
)
from core.assessment.errors import error_on, training_error
from core.assessment.folds import random_folds, validation_split
from core.assessment.real_data import baseline, obstacle
from core.checks import Floats
from core.models.base import Fit, Model
from core.models.catalogue import Family, families_for
from core.sample import Sample

HELD_SHARE = 0.2


@dataclass(frozen=True)
class Entrant:
    """One family over its ladder, and the best of its levels."""

    name: str
    family: Family
    model: Model
    estimate: Estimate

    @cached_property
    def place(self) -> int:
        return lowest(self.estimate.mean)

    @property
    def error(self) -> float:
        return float(self.estimate.mean[self.place])

    @property
    def best(self) -> Model:
        return self.model.at([self.model.levels[self.place]])

    @property
    def title(self) -> str:
        return self.family.title_at(self.best.levels[0])


class Comparison:
    def __init__(
        self, ask: Ask, whole: Sample, standardise: bool, hold_out: bool, first: str = BEST
    ) -> None:
        """`first` is the family on show until the user picks one."""
        self.ask, self.classes = ask, bool(whole.classes)
        self.notices: list[str] = []
        self.used = np.ones(len(whole), dtype=bool)
        if hold_out:
            self.used = validation_split(whole, HELD_SHARE, ask[SPLIT], self.classes) < 0
        self.sample = whole.subset(self.used)
        self._final = whole.subset(~self.used) if hold_out else None
        # With one input, scaling changes no neighbour, and would only cost the shortcut.
        self._standardise = standardise and whole.inputs > 1
        self.folds = self._fold_count()
        self.fold_ids = random_folds(self.sample, self.folds, ask[SPLIT], self.classes)
        self.baseline = baseline(self.sample, self.fold_ids)
        self._families = self._suitable()
        self.entrants = self._cross_validated()
        self.winner = min(
            self.finished, key=lambda entrant: round(entrant.error / (self.baseline or 1), 9)
        )
        self.shown = self._chosen(first)
        self.flexibility = self._path()

    @property
    def finished(self) -> list[Entrant]:
        return [e for e in self.entrants if len(e.estimate.per_fold) == self.folds] or self.entrants

    @cached_property
    def fit(self) -> Fit:
        return self.flexibility.model.fit(self.sample)

    @cached_property
    def training_errors(self) -> Floats:
        return training_error(self.fit)

    @cached_property
    def estimate(self) -> Estimate:
        """Of the family on show. A typed level is not among those that were compared."""
        on_ladder = self.flexibility.model.levels == self.shown.model.levels
        return self.shown.estimate if on_ladder else self._in_full

    @property
    def predictions(self) -> Floats:
        """Each row's prediction by the fit that did not see it."""
        known = self.estimate
        return (known if isinstance(known, CrossValidation) else self._in_full).predictions

    @cached_property
    def final_error(self) -> float | None:
        """Of the winner alone: a test set that many models were tried on is no longer untouched."""
        if self._final is None:
            return None
        return float(error_on(self.winner.best.fit(self.sample), self._final)[0])

    @cached_property
    def _in_full(self) -> CrossValidation:
        return cross_validate(self.flexibility.model, self.sample, self.fold_ids)

    def _fold_count(self) -> int:
        n = len(self.sample)
        offered = {"5": "5 folds", "10": "10 folds", "loo": "Leave one out"}
        if n > MOST_REFITS:
            del offered["loo"]
        choice = self.ask.choose(FOLDS, offered, FOLDS.default)
        return n if choice == "loo" else min(int(choice), n)

    def _model(self, family: Family) -> Model:
        return family.model(**family.options(self._standardise))

    def _suitable(self) -> dict[str, Family]:
        suitable = {}
        for name, family in families_for(classes=self.classes, inputs=self.sample.inputs).items():
            if reason := obstacle(self._model(family), self.sample, self.fold_ids):
                self.notices.append(f"{family.title} is left out. {reason}")
            else:
                suitable[name] = family
        return suitable

    def _cross_validated(self) -> list[Entrant]:
        sample, fold_ids = self.sample, self.fold_ids
        models = [self._model(f).supported(sample, fold_ids) for f in self._families.values()]
        # Ten folds are always one batch. Splines, which take one input, are the slow refits.
        fits = 60 if sample.inputs == 1 else 300
        found = estimates(self.ask, [Job(model, sample, fold_ids) for model in models], fits)
        return [
            Entrant(name, family, model, estimate)
            for (name, family), model, estimate in zip(
                self._families.items(), models, found, strict=True
            )
            if estimate is not None
        ]

    def _chosen(self, first: str) -> Entrant:
        options = {BEST: "The best, by cross-validation"} | family_titles(self._families)
        name = self.ask.choose(MODEL, options, first)
        return next((entrant for entrant in self.entrants if entrant.name == name), self.winner)

    def _path(self) -> Flexibility:
        family, knob = self.shown.family, self.shown.family.knob
        self.ask.conceal(*(s for s in KNOB_SLIDERS if knob is None or s.key != knob.key))
        if knob:
            self.ask.prefer(knob_slider(knob), int(self.shown.best.levels[0]))
        options = family.options(self._standardise)
        return Flexibility(self.ask, family, self.sample, self.fold_ids, **options)
