"""A lecture is a tour that comes with a request. So it has limits, which a server's files lack."""

import hashlib
import re

from components.lessons.tours import FORMULA, Fault, Step, Tour, TourFile, checked, tour_of
from core.checks import InputError
from core.language import N_, tr

MOST_STEPS, MOST_CHOICES, MOST_MEGABYTES = 40, 8, 2
STEP_CHARACTERS, ALL_CHARACTERS = 6000, 80_000  # apart from pictures
LONGEST_LINK = 20_000  # one with drawn points
# A lecture's name in a link starts so, and no tour file's does.
OWN = "."
TABLE = re.compile(r"(?:^\|.*\|\n?){3,}", re.MULTILINE)
PICTURE = re.compile(r"!\[([^\[\]]*)\]\((data:image/\w+;base64,[A-Za-z0-9+/=]+)\)")


def lecture_tour(lecture: TourFile, name: str) -> Tour:
    try:
        return tour_of(checked(within_limits(lecture)), name)
    except Fault as fault:
        raise InputError(tr("Step {step}: {fault}", step=fault.step, fault=fault)) from None


def edition_of(lecture: TourFile) -> str:
    return f"{OWN}class-{hashlib.sha256(lecture.model_dump_json().encode()).hexdigest()[:10]}"


def require_size(size: int | None) -> int:
    """Before a request is read. It gives the most bytes that may be."""
    most = MOST_MEGABYTES * 10**6
    if (size or 0) > most:
        said = N_("A lecture can have {most} MB, with its pictures. This one is larger.")
        raise InputError(tr(said, most=MOST_MEGABYTES))
    return most


def within_limits(lecture: TourFile) -> TourFile:
    if len(lecture.step) > MOST_STEPS:
        said = N_("A lecture can have {most} steps, and this one has {count}.")
        raise InputError(tr(said, most=MOST_STEPS, count=len(lecture.step)))
    for number, step in enumerate(lecture.step, 1):
        if fault := excess_of(step):
            raise Fault(fault, step=number)
    if len(lecture.title + lecture.summary) + sum(map(_characters, lecture.step)) > ALL_CHARACTERS:
        said = N_("A lecture can have {most:,} characters, apart from its pictures.")
        raise InputError(tr(said, most=ALL_CHARACTERS))
    return lecture


def excess_of(step: Step) -> str:
    """The limit that it passes, if any."""
    if max(len(step.choices), len(step.why)) > MOST_CHOICES:
        return tr("It can have {most} choices.", most=MOST_CHOICES)
    if _characters(step) > STEP_CHARACTERS:
        return tr("It can have {most:,} characters, apart from its pictures.", most=STEP_CHARACTERS)
    if len(step.link) > LONGEST_LINK:
        return tr("Its link can have {most:,} characters.", most=LONGEST_LINK)
    return ""


def _characters(step: Step) -> int:
    """Between dollar signs a picture would be set as a formula, so there it counts."""
    texts = [step.text, step.question, step.answer, *step.why]
    formulas = sum(len(it) for text in texts for it in FORMULA.findall(text) if "data:" in it)
    words = [PICTURE.sub(r"![\1]", text) for text in texts]
    others = [step.title, step.correct, *step.choices, *step.controls, *step.conceal]
    return formulas + sum(map(len, words + others))
