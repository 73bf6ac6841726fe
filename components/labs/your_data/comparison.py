"""The families that suit a sample, cross-validated alike, and the one on show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from components.framework.ask import Ask
from components.framework.wording import decimals_for, listed
from components.labs.your_data import controls as c
from components.labs.your_data.running import AT_ONCE_SECONDS, run
from components.teaching.families import FAMILIES, LECTURES, families_for
from components.teaching.family import Family
from components.teaching.flexibility import Flexibility, affordable, family_titles, knob_slider
from components.teaching.units import for_table
from core.assessment.comparison import FEW_ROWS, HELD_SHARE, Entrant, Ranking, Standing, Trial
from core.assessment.cross_validation import MOST_REFITS
from core.assessment.dependence import Dependence
from core.assessment.entries import Entry, quick_seconds
from core.assessment.real_data import obstacle
from core.checks import Floats, Indices, InputError
from core.language import N_, tr
from core.sample import Sample
from core.wording import sentences

# A family that gives its whole path in one fit cannot be done in pieces, so it gets less time.
ONE_FIT_THRIFT = 3
ALL_ROWS_SECONDS = 3  # a family that would take longer gets fewer rows


class Unfittable(InputError):
    """The data is fine, but these choices leave nothing to fit."""


@dataclass(frozen=True)
class Data:
    sample: Sample
    dependence: Dependence
    code: str  # Python that makes `sample`, and any `groups`, `times` or `final`
    lines: Indices  # of the rows, in their file
    hold_out: bool = False
    test: tuple[Sample, Indices] | None = None  # a second file's rows, and their lines
    caveat: str = ""  # goes before any advice


class Comparison:
    """While it is not `finished`, only the entries and the entrants so far are known.

    `whole` is the trial on all rows, and `trial` that of the family on show, which may have fewer.
    """

    def __init__(
        self, ask: Ask, data: Data, standardise: Callable[[str], bool], first: str = c.BEST
    ) -> None:
        """`standardise` is asked of each family's name. `first` shows until the user picks."""
        self.ask, self.data, self._standardise = ask, data, standardise
        self.classes = bool(data.sample.classes)
        self.notices: list[str] = []
        offered = families_for(classes=self.classes, inputs=data.sample.inputs, among=FAMILIES)
        titles = family_titles(offered)
        wanted = ask.choose(c.MODEL, {c.BEST: tr("The best, by cross-validation")} | titles, first)
        also = ask.choose(c.ALSO, {n: titles[n] for n in titles if n not in LECTURES}, ())
        compared = {*c.COMPARED[ask[c.COMPARE]], *also, wanted}
        self._families = {n: for_table(offered[n], data.sample) for n in offered if n in compared}
        try:
            self.trial = self.whole = self._dealt()
            self.entries = self._entries(list(self._families))
        except InputError as error:
            raise Unfittable(str(error)) from None
        results = run(ask, self.entries, data.sample.x.size)
        self.entrants, self.finished = dict[str, Entrant](), not ask.study.pending
        for name in [name for name in self.entries if name in results]:
            if entrant := self.entries[name].entrant(results[name]):
                self.entrants[name] = entrant
                continue
            entry = self.entries.pop(name)
            self._leave_out([titles[name]], tr("It cannot be fitted to these inputs."))
            ask.notices += entry.causes(results[name]) if name == wanted else []
        if not self.entries:
            raise Unfittable(sentences(*self.notices))
        if self.finished:
            self.ranking = Ranking(self.whole, list(self.entrants.values()))
            self.shown = self.ranking.standings.get(wanted, self.ranking.winner)
            self.trial = self.shown.trial
            self.flexibility = self._path()
            self.entrant = self.shown.entrant.at(self.flexibility.levels)  # with a typed level
        family = self.family(self.shown) if self.finished else offered.get(wanted)
        knobs = {knob.key for knob in family.knobs} if family else set()
        ask.conceal(*(slider for slider in c.knob_sliders() if slider.key not in knobs))

    def family(self, standing: Standing | Entrant) -> Family:
        return self._families[standing.name]

    def title(self, standing: Standing) -> str:
        return self.family(standing).title_at(standing.level)

    @property
    def decimals(self) -> int:
        """Enough for an outcome in small units."""
        return decimals_for(self.whole.baseline)

    def predictions(self, index: int) -> Floats:
        """Each tested row's prediction by the fit that did not see it."""
        return np.asarray(self._drawn_predictions[self.flexibility.drawn_at(index)])

    @cached_property
    def final_error(self) -> float | None:
        return None if self.final is None else self.ranking.final_error(self.final)

    @cached_property
    def shuffled_errors(self) -> Floats | None:
        """What random folds would claim, where rows are tied. NaN for a level not worked out."""
        if self.trial.dependence.kind == "none":
            return None
        levels = self.flexibility.drawn if self._is_slow else self.flexibility.levels
        return self.trial.shuffled.known_errors(self.shown.name, self.flexibility.model, levels)

    def _dealt(self) -> Trial:
        data, seed = self.data, self.ask[c.SPLIT]
        held, self.final = np.zeros(len(data.sample), bool), data.test[0] if data.test else None
        if data.hold_out and self.final is None:
            held = data.dependence.held_back(data.sample, HELD_SHARE, seed)
            self.final = data.sample.subset(held)
        self.held, rows = np.flatnonzero(held), np.flatnonzero(~held)
        offered = {"5": tr("5 folds"), "10": tr("10 folds"), "loo": tr("Leave one out")}
        if data.dependence.subset(rows).most_folds > MOST_REFITS or data.dependence.kind == "time":
            del offered["loo"]
        choice = self.ask.choose(c.FOLDS, offered, c.FOLDS.default)
        folds = len(rows) if choice == "loo" else int(choice)
        return Trial(data.sample, data.dependence, folds, seed, rows)

    def _fits(self, family: Family) -> int:
        return (self.whole.split.count + 1) * (ONE_FIT_THRIFT if family.one_fit else 1)

    def _entry(self, name: str, trial: Trial, levels: Sequence[float] | None = None) -> Entry:
        family, dials = self._families[name], self._dials(name)
        model = family.model(
            levels, classes=self.classes, standardise=self._standardise(name), **dials
        )
        seconds = trial.split.count * family.cost(model.levels, trial.sample, **dials)
        by_level, searches = bool(seconds and not family.one_fit), family.shows == "neighbours"
        seconds = seconds or quick_seconds(model, trial, family.uses_distance)
        return Entry(name, model, trial, seconds, by_level, searches, family.probabilities)

    def _dials(self, name: str) -> dict[str, Any]:
        return {dial.key: self.ask[knob_slider(dial)] for dial in FAMILIES[name].dials}

    def _entries(self, names: Sequence[str]) -> dict[str, Entry]:
        entries, left_out = {}, dict[str, list[str]]()
        for name in names:
            family, trial, entry = FAMILIES[name], self.whole, self._entry(name, self.whole)
            if entry.seconds > ALL_ROWS_SECONDS or not entry.model.is_affordable(trial.sample):
                trial = trial.thinned
            levels = affordable(family, trial.sample, self._fits(family), **self._dials(name))
            model, slow = self._entry(name, trial, levels or None).model, tr("It is too slow here.")
            if reason := obstacle(model, trial.sample, trial.split) if levels else slow:
                left_out.setdefault(reason, []).append(family.title)
                continue
            supported = model.supported(trial.sample, trial.split.tightest)
            entries[name] = self._entry(name, trial, supported.levels)
            if len(levels) < len(family.ladder):
                self.notices.append(tr("To save time, {it} has fewer levels.", it=family.title))
        for reason, titles in left_out.items():
            self._leave_out(titles, reason)
        if few := [FAMILIES[n].title for n, e in entries.items() if e.trial is not self.whole]:
            said = N_("To save time, a random {rows:,} rows are used for {models}.")
            self.notices.append(tr(said, rows=FEW_ROWS, models=listed(few)))
        return entries

    def _leave_out(self, titles: list[str], why: str) -> None:
        self.notices.append(tr("Left out: {models}. {why}", models=listed(titles), why=why))

    def _path(self) -> Flexibility:
        ask, family, sample = self.ask, self.family(self.shown), self.trial.sample
        if family.knob:
            ask.prefer(knob_slider(family.knob), self.shown.level)
        told, folds = len(ask.notices), self.trial.split.tightest
        fits, scaled = self._fits(family), self._standardise(self.shown.name)
        flexibility = Flexibility(ask, family, sample, folds, fits=fits, standardise=scaled)
        # That it is slow is said beside the table, with the same of the other families.
        ask.notices[told:] = [said for said in ask.notices[told:] if str(family.title) not in said]
        if self._is_slow:
            flexibility.drawn = [flexibility.level]
        return flexibility

    @property
    def _is_slow(self) -> bool:
        """Whether the levels are drawn one at a time, as the slider comes to them."""
        seconds = self.entries[self.shown.name].seconds
        return bool(self.family(self.shown).seconds) and seconds > AT_ONCE_SECONDS

    @cached_property
    def _drawn_predictions(self) -> Floats:
        model = self.flexibility.model.at(self.flexibility.drawn)
        return self.trial.validated(self.shown.name, model).predictions
