"""Mark a homework that was a link. Every number is worked out again from her own link."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from components.classroom.choosing import level_name, symbol
from components.classroom.homework.assignment import agreed_assignment, assignment_at, plain_texts
from components.classroom.homework.block import DAMAGED, Block, LinkBlock
from components.classroom.homework.identity import LONGEST_ID, plain_id, seed_for
from components.classroom.homework.marks import (
    OTHER_ASSIGNMENT,
    Mark,
    Marking,
    Rule,
    made_by_another,
    unread,
)
from components.classroom.homework.numbers import MOST_OTHERS, Numbers, recomputed
from components.classroom.homework.sheet import Entry, Sheet
from components.framework.link import Link
from components.framework.study import SCENE_SECONDS
from components.framework.wording import number
from components.labs.simulations import SEED
from components.questions.question import Key, Outcome, judge
from core.language import ENGLISH, N_, language, speaking, tr

PER_BATCH = 10
SHORTEST_OWN_SEED = 4  # digits. A saved page deals a few small seeds among all its readers.
WITHIN = N_("{goal} at {choice} is {value}, within {share}% of your best, {best} at {level}.")
BEYOND = N_("{goal} at {choice} is {value}, more than {share}% from your best, {best} at {level}.")


class LinkMarking(Marking):
    """The tolerance is in per cent of her best, since the truth has no standard error."""

    rule = Rule(10, 10)

    def __init__(self, sheet: Sheet, handout: Link | None = None) -> None:
        super().__init__(sheet)
        blocks = [block for _, block in self.handed_in if isinstance(block, LinkBlock)]
        self.assignment = set_ = assignment_at(handout) if handout else agreed_assignment(blocks)
        self.name, self.sweep = set_.name or str(set_.link), set_.path.along if set_.path else None
        self.per_batch = 1 if set_.scene.ask.study.seconds > SCENE_SECONDS else PER_BATCH
        is_english = language() is ENGLISH
        with speaking(ENGLISH):  # programs read the names of the columns
            named = set_ if is_english else replace(set_, scene=set_.link.scene())
            self.title = f"Homework {set_.name or set_.link.lab.title}"
            self.others = [_heading(it.name) for it in named.others[:MOST_OTHERS]]
            if (goal := named.scene.picture.goal) and goal.key != "test-error":
                self.columns = _heading(goal.name), f"{goal.name} at the best choice"

    def described(self, rule: Rule) -> str:
        if not (path := self.assignment.path):
            return tr("This view has no best choice, so the points are yours to give.")
        return tr(
            "A choice earns {points} out of {points} if “{goal}” is within {share}% of the best on "
            "her own sample.",
            points=f"{rule.points:g}",
            goal=path.name,
            share=f"{rule.tolerance:g}",
        )

    def numbers(self, index: int) -> Numbers:
        block = self.handed_in[index][1]
        return recomputed(block, self.assignment) if isinstance(block, LinkBlock) else Numbers()

    def _own_sample(self, block: Block) -> str:
        seed = block.link.texts.get(SEED.key, "") if isinstance(block, LinkBlock) else ""
        return seed if SEED.key in self.assignment.free and len(seed) >= SHORTEST_OWN_SEED else ""

    def _mark(self, entry: Entry, block: Block, numbers: Numbers, rule: Rule) -> Mark:
        assignment = self.assignment
        if not isinstance(block, LinkBlock):
            return Mark(entry).refused(tr(OTHER_ASSIGNMENT))
        if block.damaged or numbers.refused:
            said = DAMAGED if block.damaged else N_("The lab cannot show its link as it stands.")
            return unread(entry, tr(said))
        if block.link.lab is not assignment.link.lab:
            said = N_("Altered settings: it is from another lab, {lab}.")
            return Mark(entry).refused(tr(said, lab=tr(block.link.lab.title)))
        choice, best = (
            "" if math.isnan(level) else level_name(assignment.key, level)
            for level in (numbers.level, numbers.best_level)
        )
        if not choice:
            keys = (assignment.free | {"model"}) - {SEED.key, assignment.key}
            texts = plain_texts(block.link).items()
            choice = ", ".join(f"{key} = {text}" for key, text in texts if text and key in keys)
        mark = Mark(entry, numbers, choice, best, list(self._doubts(block, numbers)))
        if faults := list(self._faults(entry, block, numbers)):
            return mark.refused(*faults)
        if math.isnan(numbers.cost):
            return mark
        return mark.judged(judge(self._key(mark, rule.tolerance), numbers.cost), rule)

    def _key(self, mark: Mark, tolerance: float) -> Key:
        """It judges the cost, which a typed level or another model has too."""
        numbers, path = mark.numbers, self.assignment.path
        assert path is not None
        write = path.write or (lambda value: number(value, path.decimals))
        within, beyond = (
            tr(
                said,
                goal=path.name,
                choice=mark.choice,
                value=write(numbers.value),
                share=f"{tolerance:g}",
                best=write(numbers.best_value),
                level=mark.best,
            )
            for said in (WITHIN, BEYOND)
        )
        most = tolerance / 100 * abs(numbers.best_value)
        outcomes = [Outcome(0, most, True, within), Outcome(most, math.inf, False, beyond)]
        return Key("number", outcomes, mark.best)

    def _faults(self, entry: Entry, block: LinkBlock, numbers: Numbers) -> Iterator[str]:
        assignment = self.assignment
        if numbers.altered:
            theirs, ours = plain_texts(block.link), assignment.scene.ask
            changes = [
                tr(
                    "{key} is {hers}, not {set}",
                    key=key,
                    hers=theirs[key] or tr("the default"),
                    set=ours.text(key),
                )
                for key in assignment.changes_in(block.link)
            ]
            yield tr("Altered settings: {changes}.", changes="; ".join(changes))
        if numbers.misquoted:
            yield tr("Altered numbers: those pasted are not those of the link.")
        if assignment.name and (said := _why_not_hers(entry, block, assignment.name)):
            yield said

    def _doubts(self, block: LinkBlock, numbers: Numbers) -> Iterator[str]:
        path = self.assignment.path
        if path and not math.isnan(level := numbers.level):
            named = rf"{re.escape(symbol(self.assignment.key))}\s*=\s*"
            found = re.findall(rf"(?:^(?=[\d.]+$)|\b{named})(\d+(?:\.\d+)?)", block.answer, re.I)
            if (
                found
                and level not in map(float, found)
                and _is_between(found[-1], path.along.levels)
            ):
                said = N_("Check: the answer says {written}, but the slider was at {level}.")
                yield tr(said, written=found[-1], level=f"{level:g}")


def _heading(name: str) -> str:
    """A view's number may have the name of a column of the marks."""
    return f"{name} at her choice" if name in ("Cost", "Points") else f"{name}"


def _is_between(text: str, levels: Sequence[float]) -> bool:
    """Or else the number may be an error rate."""
    return min(levels) <= float(text) <= max(levels)


def _why_not_hers(entry: Entry, block: LinkBlock, assignment: str) -> str:
    if not plain_id(block.id) or len(block.id) > LONGEST_ID:
        return tr("Wrong sample: the answer names no student ID.")
    if said := made_by_another(entry, block):
        return said
    if block.assignment != assignment:
        return tr(OTHER_ASSIGNMENT)
    has_sample, seed = SEED.key in block.link.settings, block.link.texts.get(SEED.key)
    if has_sample and seed != str(seed_for(assignment, block.id)):
        return tr("Wrong sample: it does not belong to this ID.")
    return ""
