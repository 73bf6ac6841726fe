"""Tours are data: a TOML file each, in `tours/` here or in a lab, or in UCURVE_TOURS."""

import logging
import math
import re
import tomllib
from dataclasses import asdict, dataclass, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import ErrorDetails

from components.framework.files import LESSONS, TOUR_NAME, tour_bytes, tour_files
from components.framework.link import Link
from components.framework.prose import prose_html
from components.labs.catalogue import LABS, folder_of, week_of
from components.questions.keys import written_choice
from components.questions.question import Key, key_json
from core.checks import InputError
from core.language import N_, tr

FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
# What TOML makes of \beta, \frac, \rho, \theta and \nu between double quotes.
ESCAPES = {"\b": "b", "\f": "f", "\r": "r", "\t": "t", "\n": "n"}
SWALLOWED = re.compile(r"[\b\f\r\t](?=[a-z])|\n(?=(u|e|eq|eg|abla|ot|otin)(?![a-z]))")
# By the key at fault, or else by pydantic's name for the kind of fault.
FAULTS = {
    "step": N_("It needs at least one [[step]]."),
    "week": N_("Its week must be a whole number from 1 to 13."),
    "missing": N_("It needs a {key}."),
    "string_type": N_("It needs quotes around its {key}."),
    "tuple_type": N_('It needs its {key} as a list, such as ["one", "another"].'),
    "unknown": N_("It has “{key}”; it may have {keys}."),
}


@dataclass(frozen=True)
class Step:
    title: str
    link: str  # relative to the site's root, and naming its own tour and step
    # These three are Markdown, with formulas between dollar signs. In them, {{test-error}} or {{k}}
    # stands for what that finding or setting now shows.
    text: str
    question: str = ""
    answer: str = ""
    choices: tuple[str, ...] = ()  # a reader picks one, or a live class votes
    correct: str = ""
    why: tuple[str, ...] = ()  # each choice is right or wrong, in Markdown too
    controls: tuple[str, ...] = ()  # the settings that it asks the student to change
    conceal: tuple[str, ...] = ()  # readouts and cards that wait for the answer

    @property
    def key(self) -> Key:
        return written_choice(self.choices, self.correct, self.why)


@dataclass(frozen=True)
class Tour:
    name: str
    title: str
    summary: str
    steps: tuple[Step, ...]
    week: int | None = None


class TourFile(BaseModel, extra="forbid"):
    title: str
    summary: str = ""
    week: int | None = Field(default=None, ge=1, le=13)
    step: list[Step] = Field(min_length=1)


@cache
def tours() -> dict[str, Tour]:
    """By week, with a lab's tour in the lab's unless it names another. Those in none come last."""
    folders = {LESSONS: None} | {folder_of(name): week_of(name) for name in LABS}
    ours = {path: folders[at] for at in folders for path in sorted(at.glob(f"tours/{TOUR_NAME}"))}
    found: dict[str, Tour] = {}
    for path, week in (ours | dict.fromkeys(tour_files())).items():
        tour = read_tour(path)
        if built_in := found.get(tour.name):
            logging.getLogger(__name__).warning(
                "%s takes the place of the built-in tour “%s”. Rename the file to have both.",
                path,
                built_in.title,
            )
            week = built_in.week
        found[tour.name] = replace(tour, week=tour.week or week)
    return dict(sorted(found.items(), key=lambda named: named[1].week or math.inf))


def tour_json(tour: Tour) -> dict[str, Any]:
    """What the player reads: the steps with their keys, and the HTML of each of their texts."""
    texts = (text for step in tour.steps for text in (step.text, step.question, step.answer))
    steps = [asdict(step) | {"key": key_json(step.key)} for step in tour.steps]
    return asdict(tour) | {"steps": steps, "prose": {text: prose_html(text) for text in texts}}


def read_tour(path: Path) -> Tour:
    try:
        file = TourFile.model_validate(tomllib.loads(tour_bytes(path).decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise _fault(path, tr("It must be saved as UTF-8.")) from None
    except tomllib.TOMLDecodeError as error:
        said = [tr("It is not valid TOML: {error}.", error=error)]
        if re.search(r"Unescaped|hex value", str(error)):
            said.append(tr("Put a text with formulas between single quotes."))
        raise _fault(path, " ".join(said)) from None
    except ValidationError as error:
        # A misspelt key is also a missing one, and its spelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] == "missing")
        raise _fault(path, *_in_words(first)) from None
    steps = []
    for number, step in enumerate(file.step, 1):
        try:
            steps.append(_checked(step, {"tour": path.stem, "step": str(number)}))
        except InputError as error:
            raise _fault(path, str(error), number) from None
    return Tour(path.stem, file.title, file.summary, tuple(steps), file.week)


def _checked(step: Step, place: dict[str, str]) -> Step:
    if step.choices and (len(set(step.choices)) < max(len(step.choices), 2) or not step.question):
        raise InputError(tr("It needs a question, and two or more different choices."))
    if step.correct and step.correct not in step.choices:
        raise InputError(tr("It must have one of its choices as correct."))
    if step.why and (len(step.why) != len(step.choices) or not step.correct):
        raise InputError(tr("With why, it needs a correct choice, and one reason for each choice."))
    # The host is left out, as it may be a stand-in such as [your-server].
    link = Link.read(re.sub(r"^(\w+:)?//[^/?#]*", "", step.link.strip()) or "/", LABS)
    if unknown := [key for key in step.controls if key not in link.settings]:
        said = N_("It lists “{key}”, which is not a control of {lab}.")
        raise InputError(tr(said, key=unknown[0], lab=link.lab.title))
    texts: dict[str, Any] = {
        key: FORMULA.sub(_with_backslashes, getattr(step, key))
        for key in ("title", "text", "question", "answer")
    }
    why = tuple(FORMULA.sub(_with_backslashes, reason) for reason in step.why)
    return replace(step, link=str(link.changed(place)), why=why, **texts)


def _with_backslashes(formula: re.Match[str]) -> str:
    return SWALLOWED.sub(lambda found: "\\" + ESCAPES[found[0]], formula[0])


def _in_words(fault: ErrorDetails) -> tuple[str, int]:
    """What is wrong, and the number of its step, or 0."""
    key, number, keys = str(fault["loc"][0]), 0, list(TourFile.model_fields)
    match fault["loc"]:
        case ("step", int(index), str(key), *_):
            number, keys = index + 1, [field.name for field in fields(Step)]
    said = FAULTS["unknown"] if key not in keys else FAULTS.get(key) or FAULTS[fault["type"]]
    return tr(said, key=key, keys=", ".join(keys)), number


def _fault(path: Path, said: str, step: int = 0) -> InputError:
    if step:
        return InputError(
            tr("Step {step} of the tour {file}: {fault}", step=step, file=path.name, fault=said)
        )
    return InputError(tr("The tour {file}: {fault}", file=path.name, fault=said))
