"""The settings of the lab for a user's own data. Links name columns by number, never by name."""

from typing import Any

from components.framework.settings import (
    Checklist,
    Choice,
    Seed,
    Setting,
    Slider,
    Switch,
    in_view,
)
from components.labs.your_data.inputs import SIDE, Drawing, Kinds, Upload
from components.teaching.flexibility import knob_slider
from core.models.catalogue import KNOBS
from core.populations.catalogue import named_mixture
from core.tables import numerals
from core.tables.examples import EXAMPLES
from core.tables.text import ENCODINGS, SEPARATORS

OWN = "own"
AUTOMATIC = {"auto": "Work it out"}
LEVELS = tuple(knob.key for knob in KNOBS)
COLUMNS = ("outcome", "inputs", "task", "model", *LEVELS)
READING = ("sheet", "header", "encoding", "separator", "decimal", "kinds")

MODELLING, CHECKING, DRAWING = map(in_view, ("models", "table", "draw"))
WITH_TABLE, WITH_MODELS = in_view("models", "table"), in_view("models", "draw")

FILE = Upload(
    "file",
    "Your table",
    None,
    {"data": OWN},
    ("decimal", "separator", "encoding"),
    hint="Or drop it on the page. The server stores and logs nothing of a table.",
    when=WITH_TABLE,
    resets=(*COLUMNS, *READING),
    kept_in="memory",
)
DATA = Choice(
    "data",
    "Table",
    "penguins",
    {name: example.title for name, example in EXAMPLES.items()} | {OWN: "Your own"},
    style="menu",
    when=WITH_TABLE,
    resets=(*COLUMNS, *READING),
)


def _reading(key: str, label: str, options: dict[str, str]) -> Choice:
    resets = (*COLUMNS, "kinds") + ("header",) * (key == "sheet")
    return Choice(key, label, "auto", options, style="menu", when=CHECKING, resets=resets)


SEPARATOR_MARKS = {name: mark for mark, name in SEPARATORS.items()}
DECIMAL_MARKS = {name: mark for mark, name in numerals.DECIMAL_MARKS.items()}
SHEET = _reading("sheet", "Sheet", {})
HEADER = _reading(
    "header",
    "Header row",
    AUTOMATIC | {"0": "There is none"} | {str(line): f"Line {line}" for line in range(1, 101)},
)
ENCODING = _reading("encoding", "Encoding", AUTOMATIC | ENCODINGS)
SEPARATOR = _reading("separator", "Separator", AUTOMATIC | {n: n.title() for n in SEPARATOR_MARKS})
DECIMAL = _reading(
    "decimal", "Decimal mark", AUTOMATIC | {"point": "Point: 1.5", "comma": "Comma: 1,5"}
)
KINDS = Kinds("kinds", "Kinds of column", {}, resets=("task", "model"))

OUTCOME = Choice("outcome", "Predict", "", {}, style="menu", when=MODELLING, resets=COLUMNS[1:])
INPUTS = Checklist("inputs", "From", (), {}, when=MODELLING, resets=("model", *LEVELS))
TASK = Choice(
    "task",
    "The outcome is",
    "regression",
    {"regression": "A number", "classification": "A class"},
    when=MODELLING,
    resets=("model", *LEVELS),
    folded=True,
)
BEST = "best"
MODEL = Choice("model", "Model", BEST, {}, style="menu", when=WITH_MODELS, resets=LEVELS)
KNOB_SLIDERS: list[Slider[int]] = [knob_slider(knob, WITH_MODELS) for knob in KNOBS]
FOLDS = Choice("folds", "Cross-validation", "10", {}, when=MODELLING, folded=True)
STANDARDISE = Switch("standardise", "Standardise inputs for KNN", True, when=MODELLING, folded=True)
HOLD_OUT = Switch("holdout", "Keep a fifth for a final test", False, when=MODELLING, folded=True)
SPLIT = Seed("split", "New split", when=WITH_MODELS, folded=True)

_STARTER = named_mixture("moons", 0.4).sample(40, seed=2, balanced=True)
POINTS = Drawing(
    "points",
    "Your drawing",
    tuple(
        (int(label), round(SIDE * (0.5 + x / 7.5)), round(SIDE * (0.5 + y / 6)))
        for (x, y), label in zip(_STARTER.x, _STARTER.y, strict=True)
    ),
    hint="Press or drag on the picture. By keyboard, move with the arrows and press Enter.",
    when=DRAWING,
    kept_in="fragment",
)
BRUSH = Choice("brush", "Paint", "a", {"a": "● Blue", "b": "▲ Orange"}, when=DRAWING)


def settings() -> list[Setting[Any]]:
    return [
        FILE,
        DATA,
        SHEET,
        HEADER,
        ENCODING,
        SEPARATOR,
        DECIMAL,
        KINDS,
        OUTCOME,
        INPUTS,
        BRUSH,
        POINTS,
        MODEL,
        *KNOB_SLIDERS,
        TASK,
        FOLDS,
        STANDARDISE,
        HOLD_OUT,
        SPLIT,
    ]
