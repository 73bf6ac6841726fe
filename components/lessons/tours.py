"""Tours are data: a TOML file each, in `tours/` here or in a lab, or in UCURVE_TOURS."""

import logging
import math
import re
import tomllib
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import ErrorDetails

from components.framework.files import LESSONS, TOUR_NAME, tour_bytes, tour_files
from components.framework.link import Link
from components.framework.passages import translated_toml
from components.framework.prose import prose_html
from components.framework.wording import sentences
from components.labs.catalogue import LABS, folder_of, week_of
from components.questions.keys import written_choice
from components.questions.question import Key, key_json
from core.checks import InputError
from core.language import N_, per_language, tr

TOUR_KEYS = ("tour", "step")
STEP_HEADER = re.compile(r"^[ \t]*\[\[ *step *\]\]", re.MULTILINE)
FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
# What TOML makes of \beta, \frac, \rho, \theta and \nu between double quotes.
ESCAPES = {"\b": "b", "\f": "f", "\r": "r", "\t": "t", "\n": "n"}
SWALLOWED = re.compile(r"[\b\f\r\t](?=[a-z])|\n(?=(u|e|eq|eg|abla|ot|otin)(?![a-z]))")
LONE_BACKSLASH = re.compile(r"(?<!\\)(\\\\)*\\[bfrtn][a-z]")
# By the key at fault, or else by pydantic's name for the kind of fault.
FAULTS = {
    "step": N_("It needs at least one [[step]]."),
    "week": N_("Its week must be a whole number from 1 to 13."),
    "slide": N_("Its slide must be true or false."),
    "missing": N_("It needs a {key}."),
    "string_type": N_("It needs quotes around its {key}."),
    "tuple_type": N_('It needs its {key} as a list, such as ["one", "another"].'),
    "unknown": N_("It has “{key}”; it may have {keys}."),
}


class Fault(InputError):
    """What is wrong in a tour, and where. Its step or its line is 0 if there is none to name."""

    def __init__(self, said: str, key: str = "", step: int = 0, line: int = 0) -> None:
        super().__init__(said)
        self.key, self.step, self.line = key, step, line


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
    slide: bool = False  # its words and pictures fill the screen, and its lab is out of sight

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


@per_language
def tours() -> dict[str, Tour]:
    """By week, with a lab's tour in the lab's unless it names another. Those in none come last."""
    folders = {LESSONS: None} | {folder_of(name): week_of(name) for name in LABS}
    ours = {path: folders[at] for at in folders for path in sorted(at.glob(f"tours/{TOUR_NAME}"))}
    found: dict[str, Tour] = {}
    for path, week in (ours | dict.fromkeys(tour_files())).items():
        tour = _translated(read_tour(path)) if path in ours else read_tour(path)
        if built_in := found.get(tour.name):
            logging.getLogger(__name__).warning(
                "%s takes the place of the built-in tour “%s”. Rename the file to have both.",
                path,
                built_in.title,
            )
            week = built_in.week
        found[tour.name] = replace(tour, week=tour.week or week)
    return dict(sorted(found.items(), key=lambda named: named[1].week or math.inf))


def _translated(tour: Tour) -> Tour:
    steps = tuple(Step(**translated_toml(vars(step))) for step in tour.steps)
    return replace(tour, title=tr(tour.title), summary=tr(tour.summary), steps=steps)


def tour_json(tour: Tour) -> dict[str, Any]:
    """What the player reads: the steps with their keys, and the HTML of each of their texts."""
    texts = (text for step in tour.steps for text in (step.text, step.question, step.answer))
    steps = [asdict(step) | {"key": key_json(step.key)} for step in tour.steps]
    return asdict(tour) | {"steps": steps, "prose": {text: prose_html(text) for text in texts}}


def read_tour(path: Path) -> Tour:
    return tour_of(parsed(tour_bytes(path), path.name), path.stem)


def parsed(
    content: bytes, file_name: str, limited: Callable[[TourFile], TourFile] = lambda file: file
) -> TourFile:
    """A file's steps, checked once they are `limited`. A fault is told with its step and line."""
    try:
        return checked(limited(_parsed(content)))
    except Fault as fault:
        said = N_("The tour {file}: {fault}")
        if fault.step:
            said = N_("Step {step} of the tour {file}: {fault}")
        line = fault.line or _line_of(content.decode("utf-8-sig"), fault.step, fault.key)
        told = tr(said, step=fault.step, file=file_name, fault=fault)
        where = "" if f"line {line}," in told else tr("See line {line}.", line=line)
        raise InputError(sentences(told, where)) from None


def checked(file: TourFile) -> TourFile:
    """With each link relative to the site's root, and in no tour."""
    steps = []
    for number, step in enumerate(file.step, 1):
        try:
            steps.append(checked_step(step))
        except Fault as fault:
            fault.step = number
            raise
    return file.model_copy(update={"step": steps})


def tour_of(file: TourFile, name: str) -> Tour:
    """Of a file that is checked."""
    places = ({"tour": name, "step": str(number)} for number in count(1))
    steps = (
        replace(it, link=str(Link.read(it.link, LABS).changed(next(places)))) for it in file.step
    )
    return Tour(name, file.title, file.summary, tuple(steps), file.week)


def checked_step(step: Step) -> Step:
    if step.choices and (len(set(step.choices)) < max(len(step.choices), 2) or not step.question):
        raise Fault(tr("It needs a question, and two or more different choices."), "choices")
    if step.correct and step.correct not in step.choices:
        raise Fault(tr("It must have one of its choices as correct."), "correct")
    if step.why and (len(step.why) != len(step.choices) or not step.correct):
        said = tr("With why, it needs a correct choice, and one reason for each choice.")
        raise Fault(said, "why")
    try:
        # The host is left out, as it may be a stand-in such as [your-server].
        link = Link.read(re.sub(r"^(\w+:)?//[^/?#]*", "", step.link.strip()) or "/", LABS)
    except InputError as error:
        raise Fault(str(error), "link") from None
    if unknown := sorted(set(step.controls) - link.settings.keys()):
        said = N_("It lists “{key}”, which is not a control of {lab}.")
        raise Fault(tr(said, key=unknown[0], lab=link.lab.title), "controls")
    return replace(step, link=str(link.without(TOUR_KEYS)))


def _parsed(content: bytes) -> TourFile:
    try:
        source = content.decode("utf-8-sig")
        file = TourFile.model_validate(tomllib.loads(source))
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise Fault(tr("It must be saved as UTF-8."), line=line) from None
    except ValidationError as error:
        # A misspelt key is also a missing one, and its spelling is the cause.
        raise _in_words(min(error.errors(), key=lambda it: it["type"] == "missing")) from None
    except (ValueError, RecursionError) as error:
        said = [tr("It is not valid TOML: {error}.", error=error)]
        if re.search(r"Unescaped|hex value", str(error)):
            said.append(tr("Put a text with formulas between single quotes."))
        named = re.search(r"line (\d+),", str(error))
        line = int(named[1]) if named else len(source.splitlines())
        raise Fault(sentences(*said), line=line) from None
    if LONE_BACKSLASH.search(source):
        file.step = [*map(_with_backslashes, file.step)]
    return file


def _with_backslashes(step: Step) -> Step:
    def mended(text: str) -> str:
        return FORMULA.sub(lambda it: SWALLOWED.sub(lambda at: "\\" + ESCAPES[at[0]], it[0]), text)

    texts: dict[str, Any] = {
        key: mended(getattr(step, key))
        for key in ("title", "text", "question", "answer", "correct")
    }
    texts |= {key: tuple(map(mended, getattr(step, key))) for key in ("choices", "why")}
    return replace(step, **texts)


def _in_words(fault: ErrorDetails) -> Fault:
    key, number, keys = str(fault["loc"][0]), 0, list(TourFile.model_fields)
    match fault["loc"]:
        case ("step", int(index), str(key), *_):
            number, keys = index + 1, [field.name for field in fields(Step)]
    said = FAULTS["unknown"] if key not in keys else FAULTS.get(key) or FAULTS[fault["type"]]
    return Fault(tr(said, key=key, keys=", ".join(keys)), key, number)


def _line_of(source: str, step: int, key: str) -> int:
    """That of the key, or else the one on which its step begins. TOML's reader keeps no places."""
    starts = [0, *(it.start() for it in STEP_HEADER.finditer(source)), len(source)]
    start, end = starts[step : step + 2] if step + 1 < len(starts) else (0, len(source))
    keyed = re.compile(rf"^[ \t\[\"']*{re.escape(key)}\b", re.MULTILINE).search(source, start, end)
    return source.count("\n", 0, keyed.start() if keyed else start) + 1
