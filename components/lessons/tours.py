"""Tours are data: a TOML file each, in `tours/` here or in a lab, or in UCURVE_TOURS."""

import logging
import math
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from components.framework.files import LESSONS, TOUR_NAME, tour_bytes, tour_files
from components.framework.lab import Lab
from components.labs.catalogue import LABS, folder_of
from core.checks import InputError

FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
# What TOML makes of \beta, \frac, \rho, \theta and \nu between double quotes.
ESCAPES = {"\b": "b", "\f": "f", "\r": "r", "\t": "t", "\n": "n"}
SWALLOWED = re.compile(r"[\b\f\r\t](?=[a-z])|\n(?=(u|e|eq|eg|abla|ot|otin)(?![a-z]))")


@dataclass(frozen=True)
class Step:
    title: str
    link: str  # relative to the site's root, and naming its own tour and step
    # These three are Markdown, with formulas between dollar signs. In them, {{test-error}} or {{k}}
    # stands for what that readout or setting now shows.
    text: str
    question: str = ""
    answer: str = ""
    choices: tuple[str, ...] = ()  # a live class votes among these
    correct: str = ""
    controls: tuple[str, ...] = ()  # the settings that it asks the student to change
    conceal: tuple[str, ...] = ()  # readouts and cards that wait for the answer


@dataclass(frozen=True)
class Tour:
    name: str
    title: str
    summary: str
    steps: tuple[Step, ...]
    week: int | None = None


@cache
def tours() -> dict[str, Tour]:
    """By week. Those with none come last."""
    folders = [folder / "tours" for folder in (LESSONS, *map(folder_of, LABS))]
    ours = [path for folder in folders for path in sorted(folder.glob(TOUR_NAME))]
    found: dict[str, Tour] = {}
    for path in ours + tour_files():
        if path.stem in found:
            logging.getLogger(__name__).warning(
                "%s takes the place of the built-in tour “%s”. Rename the file to have both.",
                path,
                found[path.stem].title,
            )
        found[path.stem] = read_tour(path)
    return dict(sorted(found.items(), key=lambda named: named[1].week or math.inf))


def read_tour(path: Path) -> Tour:
    try:
        described = tomllib.loads(tour_bytes(path).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"The tour {path.name} must be saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        advice = " Put a text with formulas between single quotes." * bool(
            re.search(r"Unescaped|hex value", str(error))
        )
        raise InputError(f"The tour {path.name} is not valid TOML: {error}.{advice}") from None
    listed, week = described.pop("step", None), described.pop("week", None)
    if not (listed and isinstance(listed, list) and all(isinstance(s, dict) for s in listed)):
        raise InputError(f"The tour {path.name} needs at least one [[step]].")
    _require_texts(described, ("title",), ("summary",), f"The tour {path.name}")
    steps = tuple(_step(step, path, number) for number, step in enumerate(listed, 1))
    return Tour(path.stem, described["title"], described.get("summary", ""), steps, week)


def _step(described: dict[str, Any], path: Path, number: int) -> Step:
    where = f"Step {number} of the tour {path.name}"
    lists = {key: _take_list(described, key, where) for key in ("choices", "controls", "conceal")}
    _require_texts(described, ("title", "link", "text"), ("question", "answer", "correct"), where)
    _check_vote(described, lists["choices"], where)
    lab, query, fragment = _address(described["link"], where)
    keys = {setting.key for setting in lab.settings}
    if unknown := [key for key in lists["controls"] if key not in keys]:
        raise InputError(f"{where} lists “{unknown[0]}”, which is not a control of {lab.title}.")
    query |= {"tour": path.stem, "step": str(number)}
    link = f"./{lab.path}?{urlencode(query, safe=',')}#{fragment}".rstrip("#")
    texts = {key: FORMULA.sub(_with_backslashes, text) for key, text in described.items()}
    fields: dict[str, Any] = {**texts, **lists, "link": link}
    return Step(**fields)


def _address(link: str, where: str) -> tuple[Lab, dict[str, str], str]:
    """An address pasted from any server will do: only its last part names the lab."""
    address = urlsplit("//server/" + re.sub(r"^(\w+:)?//[^/?#]*", "", link.strip()))
    labs = {lab.path: lab for lab in LABS.values()}
    page = address.path.rstrip("/").rpartition("/")[2]
    if page not in labs and address.path.endswith("/"):
        page = ""  # the folder below which the site is served
    if page not in labs:
        raise InputError(f"{where} links to “{page}”, which is not a lab.")
    query = parse_qsl(address.query.replace("&amp;", "&"), keep_blank_values=True)
    return labs[page], dict(query), address.fragment


def _with_backslashes(formula: re.Match[str]) -> str:
    return SWALLOWED.sub(lambda found: "\\" + ESCAPES[found[0]], formula[0])


def _take_list(described: dict[str, Any], key: str, where: str) -> tuple[str, ...]:
    listed = described.pop(key, [])
    if not (isinstance(listed, list) and all(isinstance(item, str) for item in listed)):
        raise InputError(f'{where} needs its {key} as a list, such as ["one", "another"].')
    return tuple(listed)


def _check_vote(described: dict[str, str], choices: tuple[str, ...], where: str) -> None:
    if choices and (len(set(choices)) < max(len(choices), 2) or "question" not in described):
        raise InputError(f"{where} needs a question, and two or more different choices.")
    if "correct" in described and described["correct"] not in choices:
        raise InputError(f"{where} must have one of its choices as correct.")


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
