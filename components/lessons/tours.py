"""Tours are data: a TOML file each, in `tours/` or in the folder that UCURVE_TOURS names."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from components.framework.files import tour_files
from components.labs.catalogue import LABS
from core.checks import InputError


@dataclass(frozen=True)
class Step:
    title: str
    link: str  # relative to the site's root, and naming its own tour and step
    text: str  # Markdown, with formulas between dollar signs
    question: str = ""
    answer: str = ""
    choices: tuple[str, ...] = ()  # a live class votes among these
    correct: str = ""


@dataclass(frozen=True)
class Tour:
    name: str
    title: str
    summary: str
    steps: tuple[Step, ...]


@cache
def tours() -> dict[str, Tour]:
    return {path.stem: read_tour(path) for path in tour_files()}


def read_tour(path: Path) -> Tour:
    try:
        described = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"The tour {path.name} must be saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The tour {path.name} is not valid TOML: {error}.") from None
    listed = described.pop("step", None)
    if not (listed and isinstance(listed, list) and all(isinstance(s, dict) for s in listed)):
        raise InputError(f"The tour {path.name} needs at least one [[step]].")
    _require_texts(described, ("title",), ("summary",), f"The tour {path.name}")
    steps = tuple(_step(step, path, number) for number, step in enumerate(listed, 1))
    return Tour(path.stem, described["title"], described.get("summary", ""), steps)


def _step(described: dict[str, Any], path: Path, number: int) -> Step:
    where = f"Step {number} of the tour {path.name}"
    choices = _choices(described, where)
    _require_texts(described, ("title", "link", "text"), ("question", "answer", "correct"), where)
    # An address pasted from any server will do: only its last part names the lab.
    address = urlsplit(described["link"])
    page = address.path.rpartition("/")[2]
    if page not in {lab.path for lab in LABS.values()}:
        raise InputError(f"{where} links to “{page}”, which is not a lab.")
    query = dict(parse_qsl(address.query, keep_blank_values=True))
    query |= {"tour": path.stem, "step": str(number)}
    link = f"./{page}?{urlencode(query, safe=',')}#{address.fragment}".rstrip("#")
    return Step(**described | {"link": link}, choices=choices)


def _choices(described: dict[str, Any], where: str) -> tuple[str, ...]:
    """Takes them out of `described`."""
    choices = described.pop("choices", [])
    if not (isinstance(choices, list) and all(isinstance(choice, str) for choice in choices)):
        raise InputError(f'{where} needs its choices as a list, such as ["Yes", "No"].')
    if choices and (len(set(choices)) < max(len(choices), 2) or "question" not in described):
        raise InputError(f"{where} needs a question, and two or more different choices.")
    if "correct" in described and described["correct"] not in choices:
        raise InputError(f"{where} must have one of its choices as correct.")
    return tuple(choices)


def _require_texts(
    described: dict[str, Any], needed: tuple[str, ...], optional: tuple[str, ...], where: str
) -> None:
    for key, value in described.items():
        if key not in needed + optional:
            raise InputError(f"{where} has “{key}”; it may have {', '.join(needed + optional)}.")
        if not isinstance(value, str):
            raise InputError(f"{where} needs quotes around its {key}.")
    if missing := [key for key in needed if key not in described]:
        raise InputError(f"{where} needs a {missing[0]}.")
