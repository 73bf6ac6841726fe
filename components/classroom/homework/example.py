"""A made-up export, to show what marking does before there is any homework to mark."""

from components.classroom.homework.identity import seed_for
from components.teaching.families import LOCAL

ASSIGNMENT = "example"
RUNGS = (16, 19, 22, 12, 20, 28, 18, 24, 9, 21, 17, 26, 15, 4, 19, 22, 27, 14, 20, 18, 25, 11)


def example_rows() -> list[list[str]]:
    """Most of them honest, and one of each kind that is flagged."""
    assert LOCAL.knob is not None
    ids = [f"S{1001 + place}" for place in range(len(RUNGS) + 2)]
    levels = [f"{LOCAL.knob.key}={LOCAL.knob.ladder[rung]}" for rung in RUNGS]
    levels[7] += "&noise=0.2"
    answers = [_block(id, level) for id, level in zip(ids, levels, strict=False)]
    answers += [answers[2], "The link would not open."]
    return [["Student ID", "Response"], *map(list, zip(ids, answers, strict=True))]


def _block(id: str, settings: str) -> str:
    link = f"http://localhost/?{settings}&seed={seed_for(ASSIGNMENT, id)}"
    return f"U-Curve answer 1, assignment {ASSIGNMENT}\nID: {id}\nLink: {link}\nAnswer:\nReason:"
