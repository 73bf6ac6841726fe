"""Small pieces of messages and names."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce

from core.language import tr


def shortened(text: str, longest: int) -> str:
    """Cut in the middle, since the long names of a survey differ at their ends."""
    if len(text) <= longest:
        return text
    tail = (longest - 1) // 2
    return f"{text[: longest - 1 - tail]}…{text[len(text) - tail :]}"


def quoted(text: object) -> str:
    """A user's name or value, cut short enough for a message."""
    return f"“{shortened(str(text), 60)}”"


def commas(items: Iterable[object]) -> str:
    first, *others = [*map(str, items)] or [""]
    return reduce(lambda so_far, it: tr("{list}, {next}", list=so_far, next=it), others, first)


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return commas(items)
    return tr("{first} and {last}", first=commas(items[:-1]), last=items[-1])


def sentences(*parts: str) -> str:
    """Whole sentences, one after another, less the empty ones. Chinese stops need no space."""
    return re.sub("(?<=[。！？]) ", "", " ".join(str(part) for part in parts if part))


def words_of(name: str) -> set[str]:
    """In lower case, whether they are written as_here, asHere or AS HERE."""
    return {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+", name)}
