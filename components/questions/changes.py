"""Predict, and then see: which way do two numbers move when a setting changes?"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from components.framework.picture import Picture
from components.framework.wording import number, sentences
from components.questions.exercise import Draw, require
from components.questions.keys import Option, choice
from components.questions.question import Question
from core.language import N_, tr

WAYS = {
    1: N_("{quantity} rises."),
    0: N_("{quantity} stays about level."),
    -1: N_("{quantity} falls."),
}
# A change by a ratio between these is neither plainly nothing nor plainly something.
LEVEL, MOVED = 1.06, 1.3


class Change(NamedTuple):
    name: str  # begins a sentence, in the singular
    expected: float  # its sign is the way in which theory says that it moves
    before: float
    after: float
    why: str  # it moves as it does, for a student who thought otherwise
    decimals: int = 3

    @property
    def way(self) -> int:
        """A sample that goes against the theory, in the digits shown, could not be foreseen."""
        low, high = sorted(round(it, self.decimals) for it in (self.before, self.after))
        if not self.expected:
            require(high <= LEVEL * low)
            return 0
        require(high >= MOVED * low and (self.after - self.before) * self.expected > 0)
        return 1 if self.expected > 0 else -1

    def worked(self) -> str:
        before, after = (number(it, self.decimals) for it in (self.before, self.after))
        said = N_("{quantity} goes from {before} to {after}.")
        return sentences(tr(said, quantity=self.name, before=before, after=after), self.why)


def foresee(
    draw: Draw,
    prompt: str,
    changes: Sequence[Change],
    hints: Sequence[str],
    link: str,
    picture: Picture,
    reveal: Picture,
) -> Question:
    """The options cross a right and a wrong way for each change, so none stands out."""

    def halves(change: Change) -> list[Option]:
        way = change.way
        wrong = draw.choice((-way, -way, 0) if way else (-1, 1))
        texts = [tr(WAYS[it], quantity=change.name) for it in (way, wrong)]
        return [Option(texts[0], ""), Option(texts[1], change.why)]

    right, *wrong = (
        Option(sentences(*(it.text for it in pair)), sentences(*(it.why for it in pair)))
        for pair in product(*map(halves, changes))
    )
    key = choice(draw, right._replace(why=tr("That is what happens.")), *wrong)
    solution = "\n\n".join(change.worked() for change in changes)
    return Question(prompt, key, hints, solution, link, picture, reveal)
