"""An exercise is a function from a seeded draw to a question. A variant is its seed."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from components.questions.question import Question
from core.reporting import silence

T = TypeVar("T")
Skill = Literal["calculate", "read", "predict", "do"]
MOST_DRAWS = 60


class Unfair(Exception):
    """This draw would make a poor question, so another is drawn."""


def require(fair: object) -> None:
    """Refuse a near tie, or an answer that cannot be worked out from what is shown."""
    if not fair:
        raise Unfair


class Draw(random.Random):
    """An exercise's source of chance: `choice`, `sample`, `randint`, `uniform`, `gauss`…"""

    def __init__(self, name: str, variant: int) -> None:
        super().__init__(f"{name} {variant}")
        self.variant = variant

    def sample_seed(self) -> int:
        """For a lab's `seed`."""
        return self.randrange(1000, 1_000_000)

    def turn(self, *cases: T) -> T:
        """Variants take the cases in turn, and keep theirs when they are drawn again.

        So each case is set equally often, however often it is unfair.
        """
        return cases[self.variant % len(cases)]

    def spread(self, right: T, wrong: Sequence[T]) -> list[T]:
        """In a random order, with the right one in each place equally often."""
        order, count = self.sample(wrong, len(wrong)), len(wrong) + 1
        order.insert((self.variant + self.variant // count) % count, right)
        return order


@dataclass(frozen=True)
class Exercise:
    title: str
    skill: Skill
    make: Callable[[Draw], Question]
    week: int | None = None  # by default its lab's

    @property
    def name(self) -> str:
        """Stored progress and quiz banks know it by this, so its function keeps its name."""
        return self.make.__name__.replace("_", "-")

    @silence()
    def variant(self, seed: int) -> Question:
        draw = Draw(self.name, seed)
        for _ in range(MOST_DRAWS):
            try:
                return self.make(draw)
            except Unfair:
                continue
        raise Unfair(f"{self.name} has no fair variant {seed}.")


def exercise(
    title: str, skill: Skill, week: int | None = None
) -> Callable[[Callable[[Draw], Question]], Exercise]:
    """Mark a function of a lab's `exercises.py`."""
    return lambda make: Exercise(title, skill, make, week)
