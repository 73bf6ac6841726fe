"""Mark a sealed homework by its key: on what she could see, with the truth as feedback."""

from dataclasses import replace
from functools import cache

from components.classroom.choosing import cost_of
from components.classroom.homework.block import Block, SealedBlock
from components.classroom.homework.identity import sample_for
from components.classroom.homework.key import HomeworkKey
from components.classroom.homework.marks import (
    OTHER_ASSIGNMENT,
    Mark,
    Marking,
    Rule,
    made_by_another,
    unread,
)
from components.classroom.homework.numbers import MOST_OTHERS, Numbers
from components.classroom.homework.sheet import MOST_STUDENTS, Entry, Sheet
from components.framework.wording import number, sentences
from components.questions.question import Key, judge
from core.language import N_, tr, trn

WITHIN = N_(
    "You chose {choice}. Its estimate, {estimate}, is within {margin} of your lowest, {lowest} at "
    "{level}."
)
BEYOND = N_(
    "You chose {choice}. Its estimate, {estimate}, is more than {margin} above your lowest, "
    "{lowest} at {level}."
)
TRUTH = N_("Its true test error is {error}, and the best on your sample is {best} at {level}.")


class SealedMarking(Marking):
    """The tolerance is in standard errors, so that the one-standard-error rule can pass."""

    others = ("Estimate", "Lowest estimate", "Standard error", "Sample")
    per_batch = MOST_STUDENTS

    def __init__(self, sheet: Sheet, key: HomeworkKey) -> None:
        super().__init__(sheet)
        self.name, self.title, self._pool = key.name, key.terms.title, key.samples
        self.rule, self.sweep = Rule(key.terms.points, key.terms.tolerance), key.samples[0].sweep
        self._truths = [it.path(it.truths) for it in key.samples]
        self._key = cache(self._key_for)

    def described(self, rule: Rule) -> str:
        return tr(
            "A choice earns {points} if its estimate is within {tolerance} of the lowest on her "
            "own sample.",
            points=trn("{n} point", "{n} points", 1 + (rule.points != 1), n=f"{rule.points:g}"),
            tolerance=trn(
                "{n} standard error",
                "{n} standard errors",
                1 + (rule.tolerance != 1),
                n=f"{rule.tolerance:g}",
            ),
        )

    def numbers(self, index: int) -> Numbers:
        if not (found := self._chosen(self.handed_in[index][1])):
            return Numbers()
        sample, at = found
        results, truth = self._pool[sample], self._truths[sample]
        others = (results.estimates[at], min(results.estimates), results.standard_error, sample + 1)
        return Numbers(
            value=results.truths[at],
            level=truth.along.levels[at],
            best_level=truth.along.levels[truth.best or 0],
            best_value=truth.at_best.value,
            cost=cost_of(results.truths[at], truth),
            others=(*others, *Numbers().others)[:MOST_OTHERS],
        )

    def _chosen(self, block: Block) -> tuple[int, int] | None:
        """Her sample, and her place on its slider."""
        if not isinstance(block, SealedBlock) or block.assignment != self.name:
            return None
        sample = sample_for(self.name, block.id, len(self._pool))
        levels = self._pool[sample].levels
        return (sample, levels.index(block.level)) if block.level in levels else None

    def _mark(self, entry: Entry, block: Block, numbers: Numbers, rule: Rule) -> Mark:
        if not block.damaged and block.assignment != self.name:
            return Mark(entry).refused(tr(OTHER_ASSIGNMENT))
        if not (found := self._chosen(block)):
            return unread(entry, tr("It fails its check, so it was cut or changed after copying."))
        sample, at = found
        name_at, best = self._pool[sample].name_at, self._truths[sample].best or 0
        mark = Mark(entry, numbers, name_at(at), name_at(best))
        if said := made_by_another(entry, block):
            return mark.refused(said)
        mark = mark.judged(judge(self._key(sample, rule.tolerance), at), rule)
        error, least = number(numbers.value), number(numbers.best_value)
        truth = tr(TRUTH, error=error, best=least, level=name_at(best))
        return replace(mark, feedback=sentences(mark.feedback, truth))

    def _key_for(self, sample: int, tolerance: float) -> Key:
        results = self._pool[sample]
        name_at, estimates = results.name_at, results.estimates

        def feedback(at: int, right: bool) -> str:
            said = WITHIN if right else BEYOND
            if estimates[at] == min(estimates):
                said = N_("You chose {choice}. Its estimate, {estimate}, is your lowest.")
            return tr(
                said,
                choice=name_at(at),
                estimate=number(estimates[at]),
                margin=number(tolerance * results.standard_error),
                lowest=number(min(estimates)),
                level=name_at(estimates.index(min(estimates))),
            )

        return results.key(tolerance, feedback)
