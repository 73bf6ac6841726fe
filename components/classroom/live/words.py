"""A round is stored and marked in English, and shown to each screen in its own language.

For another language the round is prepared again, and its texts are paired with the stored ones.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from components.classroom.store.records import Answer
from core.language import tr

Words = Mapping[str, str]  # by their English
WORDED = {"title", "how", "choices", "correct", "answer", "why", "slide", "name"}
WORDED |= {"x_title", "y_title"}


def paired(english: Any, translated: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(english, dict):
        for name in english.keys() & translated.keys():
            yield from paired(english[name], translated[name], name)
    elif key in WORDED and isinstance(english, str):
        yield english, str(translated)
    elif key in WORDED:
        yield from zip(english, map(str, translated), strict=False)


def reworded(stored: Any, words: Words, key: str = "") -> Any:
    if isinstance(stored, dict):
        return {name: reworded(inner, words, name) for name, inner in stored.items()}
    if key not in WORDED:
        return stored
    return (
        words.get(stored, stored)
        if isinstance(stored, str)
        else [words.get(it, it) for it in stored]
    )


def reworded_answer(answer: Answer, words: Words) -> Answer:
    """What is not one of a question's choices is a level, such as "degree = 3", or a model."""
    if not words:
        return answer
    level = re.sub(r"^\w+(?= [=≤] )|^.+", lambda it: tr(it[0]), answer.choice)
    return replace(answer, choice=words.get(answer.choice, level))
