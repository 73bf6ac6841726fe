"""A question as the JSON that assets/practice/sheet.js reads."""

from typing import Any

from components.framework.link import Link
from components.framework.picture import Frames, Picture
from components.framework.prose import prose_html
from components.labs.catalogue import LABS
from components.questions.question import Question, key_json
from components.server.encoding import in_json, pooled


def question_json(question: Question) -> bytes:
    shown = {"picture": question.picture, "reveal": question.reveal}
    given = {
        name: Frames("", {"": it}) if isinstance(it, Picture) else it
        for name, it in shown.items()
        if it
    }
    frames, parts, arrays = pooled(
        {f"{name} {at}": one for name, it in given.items() for at, one in it.pictures.items()}
    )
    described = {
        "prompt": prose_html(question.prompt),
        "key": key_json(question.key),
        "hints": [prose_html(hint) for hint in question.hints],
        "solution": prose_html(question.solution),
        "link": question.link,
        "sliders": {name: slider_of(question, it) for name, it in given.items()},
        "frames": frames,
        "parts": parts,
        "arrays": arrays,
    }
    return in_json(described)


def slider_of(question: Question, frames: Frames) -> dict[str, Any]:
    """Where the answer is no place, frames are there to explore, from the level in the link."""
    key, levels = question.key, list(frames.pictures)
    slider = {"key": frames.key, "levels": levels}
    if key.kind == "place" and len(levels) == len(key.options):
        return slider | {"label": key.label, "names": key.options, "start": key.start}
    link = Link.read(question.link, LABS)
    setting, linked = link.settings.get(frames.key), link.texts.get(frames.key, "")
    return slider | {
        "label": setting.label if setting else frames.key,
        "names": levels,
        "start": levels.index(linked) if linked in levels else 0,
    }
