"""Small pieces of messages and names."""

import re


def shortened(text: str, longest: int) -> str:
    """Cut in the middle, since the long names of a survey differ at their ends."""
    if len(text) <= longest:
        return text
    tail = (longest - 1) // 2
    return f"{text[: longest - 1 - tail]}…{text[len(text) - tail :]}"


def quoted(text: object) -> str:
    """A user's name or value, cut short enough for a message."""
    return f"“{shortened(str(text), 60)}”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def words_of(name: str) -> set[str]:
    """In lower case, whether they are written as_here, asHere or AS HERE."""
    return {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+", name)}
