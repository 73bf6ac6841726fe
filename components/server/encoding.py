"""A scene as the JSON that the player reads. assets/player/scene.js has a twin of each type."""

import base64
from collections.abc import Callable, Mapping
from typing import Any, NotRequired, TypedDict, cast

import numpy as np
import orjson

from components.framework.description import Reader, heard
from components.framework.elements import el
from components.framework.lab import Scene
from components.framework.picture import Card, Element, Figure, Picture

# Browsers draw badly far outside the view, and this also fits a 32-bit float.
FARTHEST = 1e30
FEW = 16
OURS = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_SUBCLASS  # `_plain` writes these


class ArrayJson(TypedDict):
    bytes: int
    data: str
    columns: list[int]


class PointerJson(TypedDict):
    x: str | None
    y: str | None
    also: dict[str, str]
    drags: bool
    nearX: float


class ReadoutJson(TypedDict):
    id: str
    label: str
    value: str
    colour: str
    hint: str


class PanelJson(TypedDict):
    id: str
    title: str
    width: float
    body: int


class FigureJson(TypedDict):
    id: str
    title: str
    width: float
    alt: str
    outline: str
    findings: str
    tone: str
    traces: list[int]
    layout: int
    pointers: list[PointerJson]
    withoutWebgl: "FigureJson | None"


class PictureJson(TypedDict):
    columns: list[list[FigureJson | PanelJson]]
    readouts: list[ReadoutJson]
    caption: str
    notices: list[str]
    code: str
    takeaway: bool


class StudyJson(TypedDict):
    done: int
    total: int
    tally: dict[str, str]


class ControlJson(TypedDict):
    """A kind of setting with a script of its own may add to this."""

    given: bool
    hidden: bool
    value: NotRequired[str]
    default: NotRequired[str]
    ladder: NotRequired[list[float]]
    low: NotRequired[float]
    high: NotRequired[float]
    whole: NotRequired[bool]
    rule: NotRequired[str]
    options: NotRequired[list[tuple[str, str]]]
    inMenu: NotRequired[list[str]]
    fixed: NotRequired[bool]
    rejection: NotRequired[str]
    settled: NotRequired[bool]
    standIn: NotRequired[str]


class SceneJson(TypedDict):
    controls: dict[str, ControlJson]
    notices: list[str]
    answers: list[str]
    draft: bool
    study: StudyJson | None
    studyReads: list[str]
    frameKey: str
    frames: dict[str, PictureJson]
    parts: list[Any]
    arrays: list[ArrayJson]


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

    def contents(self) -> list[Any]:
        return [orjson.Fragment(encoded) for encoded in self._numbers]


def scene_json(scene: Scene) -> bytes:
    ask, progress = scene.ask, scene.ask.study.progress
    frames, parts, arrays = pooled(scene.frames.pictures, tells_findings=True)
    encoded = SceneJson(
        controls=cast(dict[str, ControlJson], ask.controls()),
        notices=ask.notices,
        answers=list(scene.answers),
        draft=ask.draft,
        study=cast(StudyJson, progress.packed()) if progress and not progress.finished else None,
        studyReads=ask.study.reads,
        frameKey=scene.frames.key,
        frames=frames,
        parts=parts,
        arrays=arrays,
    )
    return in_json(encoded)


def in_json(thing: Any) -> bytes:
    """With each `N_` constant in the reader's language."""
    return orjson.dumps(thing, _plain, OURS)


def _plain(thing: Any) -> Any:
    if isinstance(thing, str):
        return str(thing)
    if isinstance(thing, dict | list):
        return dict(thing) if isinstance(thing, dict) else list(thing)
    if isinstance(thing, Element):
        return [thing.tag, thing.attributes, *thing.children]
    if isinstance(thing, np.generic):
        return thing.item()
    raise TypeError(f"A scene cannot hold {type(thing).__name__}.")


def pooled(
    pictures: Mapping[str, Picture], tells_findings: bool = False
) -> tuple[dict[str, PictureJson], list[Any], list[Any]]:
    """The pictures, and then the parts and the arrays to which they refer.

    An exercise may ask for the shape or the best point of a curve, so only a lab `tells_findings`.
    """
    arrays = Pool(_packed)

    def fallback(thing: Any) -> Any:
        return {"array": arrays.number(thing)} if isinstance(thing, np.ndarray) else _plain(thing)

    parts = Pool(lambda part: orjson.dumps(part, fallback, OURS))
    reader = Reader(tells_findings)
    frames = {at: _picture(picture, parts, reader) for at, picture in pictures.items()}
    return frames, parts.contents(), arrays.contents()


def _picture(picture: Picture, parts: Pool, reader: Reader) -> PictureJson:
    return PictureJson(
        columns=[[_card(card, parts, reader) for card in stack] for stack in picture.stacks],
        readouts=[
            ReadoutJson(id=r.key, label=r.name, value=r.text, colour=r.ink, hint=r.hint)
            for r in picture.readouts
        ],
        caption=picture.caption,
        notices=list(picture.notices),
        code=picture.code,
        takeaway=picture.takeaway is not None,
    )


def _card(card: Card, parts: Pool, reader: Reader) -> FigureJson | PanelJson:
    if isinstance(card, Figure):
        return _figure(card, parts, reader)
    save = el("button", "CSV", data_download=f"{card.id}.csv", class_="corner")
    body = parts.number([*card.body, *([save] if card.table else [])])
    return PanelJson(id=card.id, title=card.title, width=card.width, body=body)


def _figure(figure: Figure, parts: Pool, reader: Reader) -> FigureJson:
    tone = heard(figure)
    return FigureJson(
        id=figure.id,
        title=figure.title,
        width=figure.width,
        alt=figure.alt,
        outline=reader.outline(figure),
        findings=reader.findings(figure),
        tone=tone.label if tone else "",
        traces=[parts.number(trace) for trace in figure.traces],
        layout=parts.number(figure.layout),
        pointers=[
            PointerJson(x=p.x, y=p.y, also=dict(p.also), drags=p.drags, nearX=p.near_x)
            for p in figure.pointers
        ],
        withoutWebgl=_figure(figure.without_webgl, parts, reader) if figure.without_webgl else None,
    )


def _packed(array: Any) -> bytes:
    """32 bits a number, unless that would blur numbers that differ only in their last digits."""
    if array.size <= FEW:  # most arrays are a marker's, and NumPy takes longer to start on those
        known = [value for value in array.ravel().tolist() if value == value]
        low, high = min(known, default=np.inf), max(known, default=-np.inf)
    else:
        low, high = float(np.fmin.reduce(array, None)), float(np.fmax.reduce(array, None))
    if low < -FARTHEST or high > FARTHEST:
        return _packed(np.clip(array.astype(float), -FARTHEST, FARTHEST))
    size = 8 if high - low < 1e-3 * abs(high) else 4
    data = base64.b64encode(array.astype(f"<f{size}").tobytes()).decode()
    return orjson.dumps(ArrayJson(bytes=size, data=data, columns=list(array.shape[1:])))
