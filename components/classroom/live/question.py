"""A vote among a few choices: those of a tour's question, or the instructor's own."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from components.classroom.live.activity import Activity, Offer, Plan, Situation, Task, followed
from components.classroom.store.records import Answer, Marked
from components.framework.elements import el, table
from components.framework.link import Link
from components.framework.picture import Card, Element, Figure, Panel, Picture
from components.framework.prose import prose_text
from components.framework.wording import sentences
from components.labs.catalogue import LABS
from components.lessons.lecture import PICTURE, TABLE
from components.questions.keys import written_choice
from components.questions.question import Key, Outcome, judge
from core.checks import InputError
from core.language import N_, tr, trn

MOST_CHOICES, LONGEST_CHOICE, LONGEST_QUESTION = 6, 80, 200


class Question(Activity):
    kind = "question"

    @classmethod
    def offers(cls, situation: Situation) -> list[Offer]:
        step = situation.step
        if not (step and step.choices):
            return []
        question = situation.plainly(step.question)
        return [Offer(cls.kind, tr("Vote on this step’s question"), question, suggested=True)]

    @classmethod
    def prepare(cls, situation: Situation, options: Mapping[str, str]) -> tuple[Task, Plan]:
        how, step = tr("Press your answer."), situation.step
        if "choices" not in options and step and step.choices:
            plan: dict[str, Any] = {
                "correct": _plain(step.correct),
                "answer": situation.plainly(step.answer),
            }
            plan["why"] = [situation.plainly(reason) for reason in step.why]
            link = followed(situation.link)
            choices = [*map(_plain, step.choices)]
            task = Task(situation.plainly(step.question), how, link, choices=choices)
            if step.slide:
                plan["slide"] = step.text
            return task, plan | {"link": link, "conceal": step.conceal}
        question, listed = (str(options.get(key, "")).strip() for key in ("question", "choices"))
        choices = [*dict.fromkeys(" ".join(line.split()) for line in listed.splitlines())]
        choices = [choice for choice in choices if choice]
        if not 2 <= len(choices) <= MOST_CHOICES or max(map(len, choices)) > LONGEST_CHOICE:
            raise InputError(
                tr(
                    "Give 2 to {most_choices} different choices, one on each line, "
                    "and each of at most {longest_choice} characters.",
                    most_choices=MOST_CHOICES,
                    longest_choice=LONGEST_CHOICE,
                )
            )
        if len(question) > LONGEST_QUESTION:
            raise InputError(tr("A question can have {most} characters.", most=LONGEST_QUESTION))
        task = Task(question or tr("What do you think?"), how, choices=choices)
        return task, {"correct": "", "answer": ""}

    def mark(self, values: Mapping[str, str], member: int) -> Marked:
        choice = values.get("choice", "")
        if choice not in self.task.choices:
            raise InputError(tr("That is not one of the choices."))
        return Marked(
            choice, {"Correct": int(self._judged(choice).right)} if self._key.answer else {}
        )

    def picture(self, answers: Sequence[Answer], revealed: bool) -> Picture:
        said = tr("Choose on your phone. You can change your mind until the answer is revealed.")
        if revealed:
            right = sum(self._judged(answer.choice).right for answer in answers)
            score = tr("{right} of {all} chose the right answer.", right=right, all=len(answers))
            said = sentences(score if self._key.answer else "", self._outcome(answers))
        return Picture([*self._pictured, self._tally(answers, revealed)], said)

    def result(self, answers: Sequence[Answer]) -> Callable[[Answer | None], Picture]:
        def picture(own: Answer | None) -> Picture:
            said = N_("You chose “{choice}”.") if own else N_("You sent no answer.")
            judged = own and self._judged(own.choice)
            if judged and judged.right:
                said = N_("You chose “{choice}”, which is right.")
            elif own and self._key.answer:
                said = N_("You chose “{choice}”, which is not right.")
            why = judged.feedback if judged else ""
            caption = sentences(tr(said, choice=own and own.choice), why, self._outcome(answers))
            return Picture([self._tally(answers, True, own)], caption)

        return picture

    @cached_property
    def _key(self) -> Key:
        """A class that an earlier release stored has no reasons."""
        return written_choice(self.task.choices, self.plan["correct"], self.plan.get("why", ()))

    def _judged(self, choice: str) -> Outcome:
        return judge(self._key, self._key.options.index(choice))

    @cached_property
    def _pictured(self) -> list[Card]:
        """A step's question is about its picture, which the board would cover."""
        if not self.task.link:
            return []
        if "slide" in self.plan:
            return _of_slide(self.plan["slide"])
        link = Link.read(self.task.link, LABS)
        cards = link.lab.finished_scene(link.texts, draft=True).picture.cards
        figures = [
            it for it in cards if isinstance(it, Figure) and it.id not in self.plan["conceal"]
        ]
        return [replace(it, id="room-view", pointers=(), width=1.0) for it in figures[:1]]

    def _outcome(self, answers: Sequence[Answer]) -> str:
        return str(self.plan["answer"]) or trn(
            "The vote has closed, with {count} answer.",
            "The vote has closed, with {count} answers.",
            len(answers),
        )

    def _tally(self, answers: Sequence[Answer], revealed: bool, own: Answer | None = None) -> Panel:
        counts = Counter(answer.choice for answer in answers)
        longest = max([4, *counts.values()])

        def row(choice: str) -> Element:
            right = revealed and self._judged(choice).right
            label = f"{choice} ✓" if right else choice
            if own and own.choice == choice:
                label = tr("{choice} (yours)", choice=label)
            return el(
                "li",
                el("span", label),
                el("div", el("i", style=f"width:{100 * counts[choice] / longest:.1f}%")),
                el("strong", str(counts[choice])),
                class_="right" if right else "",
            )

        rows = el("ol", *map(row, self.task.choices), class_="tally")
        return Panel("room-tally", tr("The room’s answers"), [rows])


def _plain(choice: str) -> str:
    """A phone's buttons set no Markdown. A choice such as "> 0" is none, and stays as it is."""
    return prose_text(choice) if choice.count("$") > 1 else choice


def _of_slide(text: str) -> list[Card]:
    """Its pictures and its tables, in the place of the lab that it keeps out of sight."""
    pictures = [el("img", src=it, alt=alt, class_="picture") for alt, it in PICTURE.findall(text)]
    shown = [el("p", *pictures)] if pictures else []
    for found in TABLE.findall(text):
        lines = (re.split(r"(?<!\\)\|", line)[1:-1] for line in found.strip().split("\n"))
        head, _, *rows = ([_plain(cell.strip()) for cell in line] for line in lines)
        shown.append(table(head, filter(None, rows)))
    return [Panel("room-view", tr("The question"), shown, width=1.5)] if shown else []
