"""A scene as the JSON that the player reads."""

import base64
from collections.abc import Callable
from typing import Any

import numpy as np
import orjson

from components.framework.lab import Scene
from components.framework.picture import Card, Element, Figure, Picture

# Browsers draw badly far outside the view, and this also fits a 32-bit float.
FARTHEST = 1e30


class Pool:
    """Things that frames share are sent once, and referred to by number."""

    def __init__(self, encode: Callable[[Any], bytes]) -> None:
        self._encode = encode
        self._numbers: dict[bytes, int] = {}
        self._seen: dict[int, tuple[int, Any]] = {}  # holding the object keeps its id its own

    def number(self, thing: Any) -> int:
        if id(thing) not in self._seen:
            number = self._numbers.setdefault(self._encode(thing), len(self._numbers))
            self._seen[id(thing)] = number, thing
        return self._seen[id(thing)][0]

    def contents(self) -> list[orjson.Fragment]:
        return [orjson.Fragment(encoded) for encoded in self._numbers]


def scene_json(scene: Scene) -> bytes:
    arrays = Pool(_packed)

    def fallback(thing: Any) -> Any:
        if isinstance(thing, np.ndarray):
            return {"array": arrays.number(thing)}
        if isinstance(thing, Element):
            return [thing.tag, thing.attributes, *thing.children]
        if isinstance(thing, np.generic):
            return thing.item()
        raise TypeError(f"A scene cannot hold {type(thing).__name__}.")

    parts = Pool(lambda part: orjson.dumps(part, fallback, orjson.OPT_PASSTHROUGH_DATACLASS))
    ask = scene.ask
    frames = {at: _picture(picture, parts) for at, picture in scene.frames.pictures.items()}
    return orjson.dumps(
        {
            "controls": ask.controls(),
            "notices": ask.notices,
            "answers": scene.answers,
            "draft": ask.draft,
            "study": ask.study.progress.packed()
            if ask.study.progress and not ask.study.progress.finished
            else None,
            "frameKey": scene.frames.key,
            "frames": frames,
            "parts": parts.contents(),
            "arrays": arrays.contents(),
        },
        fallback,
    )


def _picture(picture: Picture, parts: Pool) -> dict[str, Any]:
    return {
        "columns": [[_card(card, parts) for card in stack] for stack in picture.stacks],
        "readouts": picture.readouts,
        "caption": picture.caption,
        "notices": picture.notices,
        "code": picture.code,
    }


def _card(card: Card, parts: Pool) -> dict[str, Any]:
    common = {"id": card.id, "title": card.title, "width": card.width}
    if not isinstance(card, Figure):
        return common | {"body": parts.number(list(card.body))}
    return common | {
        "alt": card.alt,
        "traces": [parts.number(trace) for trace in card.traces],
        "layout": parts.number(card.layout),
        "pointers": card.pointers,
        "withoutWebgl": card.without_webgl and _card(card.without_webgl, parts),
    }


def _packed(array: Any) -> bytes:
    """32 bits a number, unless that would blur numbers that differ only in their last digits."""
    values = np.clip(array, -FARTHEST, FARTHEST)
    low, high = (
        np.fmin.reduce(values, None, initial=np.inf),
        np.fmax.reduce(values, None, initial=-np.inf),
    )
    size = 8 if high - low < 1e-3 * abs(high) else 4
    data = base64.b64encode(values.astype(f"<f{size}").tobytes()).decode()
    return orjson.dumps({"bytes": size, "data": data, "columns": array.shape[1:]})
