"""A made-up homework and its export, to show what marking does before there is any to mark."""

from contextlib import suppress

from components.classroom.homework.identity import check_for, sample_for
from components.classroom.homework.key import HomeworkKey, Results, Terms
from components.classroom.homework.task import CHOOSING, Drawn, drawn
from components.questions.exercise import Unfair
from core.language import N_, per_language, tr

NAME, SAMPLES = "example", 4
# Each student's reason, and how many stops she is from her lowest estimate.
STUDENTS = (
    (N_("It has the lowest estimate."), 0),
    (N_("One stop simpler is hardly worse."), -1),
    (N_("Its training error is much lower."), 9),
    (N_("This is the bottom of the U."), 0),
    (N_("The curve follows the points."), 2),
    (N_("A simple model is easier to explain."), -3),
    (N_("More flexible fits only chase the noise."), 1),
)


@per_language
def example_key() -> HomeworkKey:
    pool: list[Results] = []
    for secret in range(10 * SAMPLES):
        with suppress(Unfair):
            if len(pool) < SAMPLES and isinstance(
                it := drawn(CHOOSING, str(secret), 1, None), Drawn
            ):
                pool.append(it.results)
    return HomeworkKey(
        name=NAME, link=str(CHOOSING), terms=Terms(title=tr("Example")), samples=pool
    )


def example_rows() -> list[list[str]]:
    """Most of them honest, then a copy, a block that was cut, and a blank."""
    ids = [f"S{1001 + place}" for place in range(len(STUDENTS) + 3)]
    answers = [_block(id, *student) for id, student in zip(ids, STUDENTS, strict=False)]
    answers += [answers[0], _block(ids[-2], "", 0)[:-14], ""]
    return [["Student ID", "Response"], *map(list, zip(ids, answers, strict=True))]


def _block(id: str, reason: str, stops: int) -> str:
    pool = example_key().samples
    results = pool[sample_for(NAME, id, len(pool))]
    at = results.estimates.index(min(results.estimates)) + stops
    level = results.levels[min(max(at, 0), len(results.levels) - 1)]
    check = check_for(NAME, id, "degree", level)
    lines = [f"ID: {id}", f"Choice: degree = {level}", f"Check: {check}", f"Reason: {reason}"]
    return "\n".join([f"U-Curve answer 2, assignment {NAME}", *lines])
