"""The sentence that says which model to use, and how far to trust that."""

import numpy as np

from components.labs.your_data.comparison import Comparison
from components.labs.your_data.rows import words_for
from components.teaching.verdicts import beats_the_slider
from components.teaching.wording import number, percent
from core.assessment.comparison import AREA_DECIMALS, Recheck
from core.wording import quoted, shortened

LONGEST_CLASS = 24
FEW_ROWS = 30


class Advice:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._ranking = comparison, comparison.ranking
        self._trial = comparison.trial
        self.decimals = error_decimals(comparison)
        self.guess = "the commonest class" if comparison.classes else "the mean"
        self._title = comparison.title(self._ranking.winner)
        self._caption = self._verdict()

    def number(self, value: float) -> str:
        return number(value, self.decimals)

    def at(self, index: int) -> str:
        comparison = self._comparison
        flexibility, errors = comparison.flexibility, comparison.estimate.mean
        if not beats_the_slider(flexibility, index, errors) or self._ranking.by_area:
            return self._caption
        return f"{self._caption} The typed {flexibility.name_at(index)} beats the slider’s values."

    def _verdict(self) -> str:
        recheck = self._comparison.recheck
        chosen = self._trial.dependence.kind != "none"
        if recheck and not chosen and recheck.overturns and self._ranking.lead == "clear":
            return self._warning(recheck)
        verdict = self._by_area() if self._ranking.by_area else self._by_error()
        if recheck and chosen:
            return f"{verdict} Random folds give it {self._score(recheck)}."
        if recheck and recheck.is_much_worse:
            words = words_for(recheck.trial.dependence)
            return f"{verdict} But {words.sign}: expect {self._score(recheck)} {words.way}."
        return verdict + self._afterthought()

    def _warning(self, recheck: Recheck) -> str:
        words, winner = words_for(recheck.trial.dependence), self._ranking.winner
        here, guessing = f"an error of {self.number(winner.error)}", recheck.trial.baseline
        there, against = self.number(recheck.error), self.number(guessing)
        if recheck.area is not None:
            here = f"an area under the ROC curve of {area(winner.area)}"
            there, against = area(recheck.area), area(0.5)
        luck = ", a lead that may be luck" if recheck.lead == "doubtful" else ""
        return (
            f"Careful: {words.sign}, which can flatter a model. {self._title} has {here} with "
            f"random folds, and {there} {words.way}, against {against} for guessing{luck}."
        )

    def _score(self, recheck: Recheck) -> str:
        if recheck.area is None:
            return f"an error of {self.number(recheck.error)}"
        return f"an area of {area(recheck.area)}"

    def _by_error(self) -> str:
        error, baseline = map(self.number, (self._ranking.winner.error, self._trial.baseline))
        against = f"against {baseline} for guessing {self.guess}"
        if self._ranking.lead == "clear":
            return f"Choose {self._title}: its cross-validated error is {error}, {against}."
        if self._ranking.lead == "doubtful":
            few = "Among so many models"
            if self._trial.dependence.kind != "none":
                few = "With rows so alike"
            return (
                f"{self._title} does best, with an error of {error} {against}. "
                f"{few}, such a lead may be luck."
            )
        moral = "These inputs say little about the outcome."
        if len(self._trial.tested) < FEW_ROWS or self._trial.dependence.kind != "none":
            moral = "Either these inputs say little, or there is too little evidence to tell."
        return (
            f"No model clearly beats guessing {self.guess}: the best, {self._title}, has an error "
            f"of {error}, against {baseline}. {moral}"
        )

    def _by_area(self) -> str:
        trial, best = self._trial, area(self._ranking.winner.area)
        names = [quoted(shortened(str(name), LONGEST_CLASS)) for name in trial.sample.classes]
        rare = f"All classes but {names[trial.commonest]} are rare"
        if len(names) == 2:
            rare = f"{names[1 - trial.commonest]} is "
            rare += "rare" if trial.minority < 0.25 else "the rarer class"
        rare += f" ({percent(trial.minority)} of rows), so judge by the area under the ROC curve"
        if self._ranking.lead == "clear":
            return f"Choose {self._title}. {rare}: it has {best}, where guessing has {area(0.5)}."
        luck = "may be luck" if self._ranking.lead == "doubtful" else "is no clear lead"
        return f"{rare}. {self._title} has {best} against {area(0.5)} for guessing, which {luck}."

    def _afterthought(self) -> str:
        ranking, comparison = self._ranking, self._comparison
        if ranking.lead != "clear":
            return ""
        if ranking.by_area:
            held_out = self._trial.validated(ranking.winner.name, ranking.winner.model)
            missed, of = self._trial.missed(held_out.predictions[0])
            some = f"{missed:,} of those {of:,}" if missed < of else f"all {of:,}"
            warning = f" It misses {some} unless you set a lower threshold."
            return warning * (5 * missed > of)
        if (simpler := ranking.simpler) is None:
            return ""
        name = comparison.family(simpler).name_at(simpler.level)
        return f" If you want it simpler, {name} is within one standard error."


def area(value: float) -> str:
    return number(value, AREA_DECIMALS)


def error_decimals(comparison: Comparison) -> int:
    """Enough for an outcome in small units."""
    return int(np.clip(2 - np.floor(np.log10(comparison.trial.baseline or 1)), 3, 30))
