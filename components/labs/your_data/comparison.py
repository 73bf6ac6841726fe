"""The families that suit a sample, cross-validated on the same folds, and the one on show."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from components.framework.ask import Ask
from components.labs.your_data import controls as c
from components.labs.your_data.running import AT_ONCE_SECONDS, Entry, Run
from components.teaching.families import FAMILIES, families_for
from components.teaching.family import Family
from components.teaching.flexibility import Flexibility, affordable, family_titles, knob_slider
from components.teaching.wording import listed
from core.assessment.comparison import Entrant, Ranking, Recheck, Standing, Trial
from core.assessment.cross_validation import MOST_REFITS, Estimate
from core.assessment.dependence import Dependence
from core.assessment.errors import training_error
from core.assessment.real_data import obstacle
from core.checks import Floats, InputError
from core.sample import Sample

HELD_SHARE = 0.2
RECHECK_FOLDS = 10
# A family that gives its whole path in one fit cannot be done in pieces, so it gets less time.
ONE_FIT_THRIFT = 3


class Unfittable(InputError):
    """The data is fine, but these choices leave nothing to fit."""


@dataclass(frozen=True)
class Rows:
    """A sample, and what is known or suspected of its rows."""

    sample: Sample
    dependence: Dependence
    suspects: Callable[[], Sequence[Dependence]] = field(default=tuple)
    test: Sample | None = None
    hold_out: bool = False


class Comparison:
    """While it is not `finished`, only the entries and the entrants so far are known."""

    def __init__(
        self, ask: Ask, rows: Rows, standardise: Callable[[str], bool], first: str = c.BEST
    ) -> None:
        """`standardise` is asked of each family's name. `first` shows until the user picks."""
        self.ask, self.rows, self._standardise = ask, rows, standardise
        self.classes = bool(rows.sample.classes)
        self.notices: list[str] = []
        try:
            self._deal()
        except InputError as error:
            raise Unfittable(str(error)) from None
        self.offered = families_for(classes=self.classes, inputs=self.sample.inputs, among=FAMILIES)
        options = {c.BEST: "The best, by cross-validation"} | family_titles(self.offered)
        self._wanted = ask.choose(c.MODEL, options, first)
        self.entries = self._entries()
        run = Run(ask, self.trial, self.entries)
        if self._wanted in run.failed:
            ask.notices += run.causes(self._wanted)
        for name in run.failed:
            title = self.entries.pop(name).family.title
            self.notices.append(f"Left out: {title}. It cannot be fitted to these inputs.")
        if not self.entries:
            raise Unfittable(" ".join(self.notices))
        self.entrants, self.finished = {e.name: e for e in run.entrants}, run.finished
        if self.finished:
            self.ranking = Ranking(self.trial, run.entrants)
            self.shown = self.ranking.standings.get(self._wanted, self.ranking.winner)
            self.flexibility = self._path()
        family = self.family(self.shown) if self.finished else self.offered.get(self._wanted)
        knobs = {knob.key for knob in family.knobs} if family else set()
        ask.conceal(*(slider for slider in c.knob_sliders() if slider.key not in knobs))

    def family(self, standing: Standing | Entrant) -> Family:
        return self.entries[standing.name].family

    def title(self, standing: Standing) -> str:
        return self.family(standing).title_at(standing.level)

    @cached_property
    def training_errors(self) -> Floats:
        """Of the family on show, as is all that follows. A typed level was not compared."""
        return self._with_typed(self.shown.entrant.train, self._typed_training_error)

    @cached_property
    def estimate(self) -> Estimate:
        def typed(index: int) -> Floats:
            # Where one search serves every level, the frames' predictions come with it.
            places = [index] if self._is_slow else range(len(self.flexibility.levels))
            return self._held_out(self.trial, places).per_fold[:, [places.index(index)]]

        per_fold = self._with_typed(self.shown.entrant.estimate.per_fold, typed)
        return Estimate(tuple(self.flexibility.levels), per_fold)

    def predictions(self, index: int) -> Floats:
        """Each tested row's prediction by the fit that did not see it."""
        return np.asarray(self._drawn_predictions[self.flexibility.drawn_at(index)])

    @cached_property
    def fit_notices(self) -> tuple[str, ...]:
        if self.flexibility.family.shows != "coefficients":
            return ()
        return self.flexibility.model.fit(self.sample).notices

    @cached_property
    def final_error(self) -> float | None:
        return None if self.final is None else self.ranking.final_error(self.final)

    @cached_property
    def recheck(self) -> Recheck | None:
        """The winner on random folds, if the user chose others; or else on folds that may be
        fairer, of which the one that it does worst on is kept."""
        others = self._suspects()
        if self.trial.dependence.kind != "none":
            others = [Dependence.none(len(self.sample))]
        found = []
        for dependence in others:
            with suppress(InputError):  # too few groups or times to deal into folds
                trial = Trial(self.sample, dependence, RECHECK_FOLDS, self.trial.seed)
                found.append(self.ranking.recheck(trial))
                if found[-1].overturns:
                    return found[-1]
        return max(found, key=lambda recheck: recheck.is_much_worse, default=None)

    @cached_property
    def other_errors(self) -> Floats:
        """The estimates on the recheck's folds. NaN for a level that is not worked out."""
        errors = np.full(len(self.flexibility.levels), np.nan)
        if self.recheck is None:
            return errors
        other, flexibility = self.recheck.trial, self.flexibility
        most = flexibility.model.limit(self.sample, other.split.tightest)
        levels = flexibility.drawn if self._is_slow else flexibility.levels
        places = [flexibility.levels.index(level) for level in levels if level <= most]
        with suppress(InputError):
            errors[places] = self._held_out(other, places).mean if places else []
        return errors

    def _deal(self) -> None:
        rows, seed = self.rows, self.ask[c.SPLIT]
        self.used, self.final = np.ones(len(rows.sample), dtype=bool), rows.test
        if rows.hold_out and rows.test is None:
            self.used = ~rows.dependence.held_back(rows.sample, HELD_SHARE, seed)
            self.final = rows.sample.subset(~self.used)
        self.sample = rows.sample.subset(self.used)
        dependence = rows.dependence.subset(self.used)
        offered = {"5": "5 folds", "10": "10 folds", "loo": "Leave one out"}
        if dependence.most_folds > MOST_REFITS or dependence.kind == "time":
            del offered["loo"]
        choice = self.ask.choose(c.FOLDS, offered, c.FOLDS.default)
        folds = len(self.sample) if choice == "loo" else int(choice)
        self.trial = Trial(self.sample, dependence, folds, seed)

    def _suspects(self) -> list[Dependence]:
        if self.ranking.lead == "none":  # then a leak misleads nobody
            return []
        return [suspect.subset(self.used) for suspect in self.rows.suspects()]

    def _fits(self, family: Family) -> int:
        return (self.trial.split.count + 1) * (ONE_FIT_THRIFT if family.one_fit else 1)

    def _entries(self) -> dict[str, Entry]:
        sample, split, entries = self.sample, self.trial.split, {}
        left_out: dict[str, list[str]] = {}
        slow = []
        for name, family in self.offered.items():
            if name not in (*c.COMPARED[self.ask[c.COMPARE]], self._wanted):
                continue
            dials = {dial.key: self.ask[knob_slider(dial)] for dial in family.dials}
            levels = affordable(family, sample, self._fits(family), **dials)
            options = {"classes": self.classes, "standardise": self._standardise(name), **dials}
            model = family.model(levels or None, **options)
            reason = obstacle(model, sample, split) if levels else "Fitting would take too long."
            if reason:
                left_out.setdefault(reason, []).append(family.title)
                continue
            if family.knob and len(levels) < len(family.knob.ladder):
                slow.append(family.title)
            entries[name] = Entry(family, model.supported(sample, split.tightest), dials)
        self.notices += [f"Left out: {listed(titles)}. {why}" for why, titles in left_out.items()]
        if slow:
            self.notices.append(f"To save time, fewer levels are tried of {listed(slow)}.")
        return entries

    def _path(self) -> Flexibility:
        ask, family = self.ask, self.family(self.shown)
        if family.knob:
            ask.prefer(knob_slider(family.knob), self.shown.level)
        told = len(ask.notices)
        flexibility = Flexibility(
            ask,
            family,
            self.sample,
            self.trial.split.tightest,
            fits=self._fits(family),
            standardise=self._standardise(self.shown.name),
        )
        # That it is slow is said beside the table, with the same of the other families.
        ask.notices[told:] = [said for said in ask.notices[told:] if " is slow " not in said]
        if self._is_slow:
            flexibility.drawn = [flexibility.level]
        return flexibility

    @property
    def _is_slow(self) -> bool:
        """Whether the levels are drawn one at a time, as the slider comes to them."""
        entry = self.entries[self.shown.name]
        return bool(entry.family.seconds) and entry.seconds(self.trial) > AT_ONCE_SECONDS

    @cached_property
    def _drawn_predictions(self) -> Floats:
        model = self.flexibility.model.at(self.flexibility.drawn)
        return self.trial.validated(self.shown.name, model).predictions

    def _held_out(self, trial: Trial, places: Sequence[int]) -> Estimate:
        model = self.flexibility.model.at(self.flexibility.levels[place] for place in places)
        return trial.validated(self.shown.name, model)

    def _typed_training_error(self, index: int) -> Floats:
        model = self.flexibility.model.at([self.flexibility.levels[index]])
        return training_error(model.fit(self.sample))

    def _with_typed(self, compared: Floats, typed: Callable[[int], Floats]) -> Floats:
        """`compared`, whose last axis is the levels that were, with any other in its place."""
        known = self.shown.entrant.model.levels
        parts = [
            compared[..., [known.index(level)]] if level in known else typed(index)
            for index, level in enumerate(self.flexibility.levels)
        ]
        return np.concatenate(parts, axis=-1)
