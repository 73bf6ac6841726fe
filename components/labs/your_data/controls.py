"""The settings of the lab for a user's own data. Links name columns by number, never by name."""

from dataclasses import replace
from typing import Any

from components.figures.dendrogram import LINKAGES
from components.figures.roc import THRESHOLDS
from components.figures.subsets import RULE_TITLES, SEARCH_TITLES
from components.framework.settings import Checklist, Choice, Seed, Setting, Slider, Switch, in_view
from components.labs.your_data.inputs import SIDE, Codes, Drawing, Kinds, Names, Results, Upload
from components.labs.your_data.shelf import OWN, shelf
from components.teaching.families import FAMILIES, LECTURES, TEXTBOOK, knobs_of
from components.teaching.flexibility import knob_slider
from core.language import N_, tr
from core.populations.catalogue import named_mixture
from core.tables import numerals
from core.tables.limits import MAX_COLUMNS
from core.tables.remedies import Option
from core.tables.text import ENCODINGS, SEPARATORS

AUTOMATIC = {"auto": N_("Work it out")}
READING = ("sheet", "header", "encoding", "separator", "decimal", "kinds", "missing")
# Among a setting's `resets`, these stand for the keys that the catalogue of families decides.
KNOBS, DIALS = "knobs", "dials"
FIT = ("model", "also", "size", KNOBS, DIALS)
LIFETIMES = ("time", "event", "happened", "group", "covariates", "at")
COLUMNS = ("outcome", "inputs", "task", "rows", "sought", *LIFETIMES, *FIT)

CHECKING, DRAWING, CUTTING = map(in_view, ("table", "draw", "threshold"))
COMPARING, WITH_MODELS = in_view("models", "threshold"), in_view("models", "threshold", "draw")
_OF_SAMPLE = (
    *("models", "threshold", "coefficients", "diagnostics"),
    *("importance", "subsets", "components", "hierarchy"),
)
WITH_SAMPLE, WITH_TABLE = in_view(*_OF_SAMPLE), in_view(*_OF_SAMPLE, "survival", "table")

FILE = Upload(
    "file",
    N_("Your table"),
    None,
    {"data": OWN},
    hint=N_("Or drop it on the page. The server stores and logs nothing of a table."),
    when=WITH_TABLE,
    resets=(*COLUMNS, *READING, "test"),
    kept_in="memory",
)
TEST = Upload(
    "test",
    N_("A test file"),
    None,
    hint=N_("New rows under the same column names. Only the best model is tested on them."),
    when=in_view("models"),
    folded=True,
    kept_in="memory",
)
NAMES = Names("columns", N_("The last table’s columns"), (), {}, kept_in="memory")
RESULTS = Results("results", N_("Results so far"), {}, kept_in="memory")
DATA = Choice(
    "data", N_("Table"), "penguins", {}, style="menu", when=WITH_TABLE, resets=FILE.resets
)


def _reading(key: str, label: str, options: dict[str, str], *resets: str) -> Choice:
    return Choice(key, label, "auto", options, style="menu", when=CHECKING, resets=resets)


SEPARATOR_MARKS = {name: mark for mark, name in SEPARATORS.items()}
SEPARATOR_TITLES = {
    "commas": N_("Commas"),
    "semicolons": N_("Semicolons"),
    "tabs": N_("Tabs"),
    "bars": N_("Bars"),
    "spaces": N_("Spaces"),
}
DECIMAL_MARKS = {name: mark for mark, name in numerals.DECIMAL_MARKS.items()}
_BY_NUMBER = (*COLUMNS, "kinds", "missing")
_LINES = {"0": N_("There is none")} | {
    str(line): N_("Line {line}", line=line) for line in range(1, 101)
}
SHEET = _reading("sheet", N_("Sheet"), {}, *_BY_NUMBER, "header")
HEADER = _reading("header", N_("Header row"), AUTOMATIC | _LINES, *_BY_NUMBER)
ENCODING = _reading("encoding", N_("Encoding"), AUTOMATIC | ENCODINGS)
SEPARATOR = _reading("separator", N_("Separator"), AUTOMATIC | SEPARATOR_TITLES, *_BY_NUMBER)
DECIMAL = _reading(
    "decimal",
    N_("Decimal mark"),
    AUTOMATIC | {"point": N_("Point: 1.5"), "comma": N_("Comma: 1,5")},
)
MENUS: dict[Option, Choice] = {
    "sheet": SHEET,
    "header_row": HEADER,
    "encoding": ENCODING,
    "separator": SEPARATOR,
    "decimal": DECIMAL,
}
KINDS = Kinds("kinds", N_("Kinds of column"), {}, resets=("task", "sought", *FIT))
MISSING = Codes("missing", N_("Codes that mean missing"), ())

_OF_OUTCOME = ("inputs", "task", "sought", *FIT)
OUTCOME = Choice(
    "outcome", N_("Predict"), "", {}, style="menu", when=WITH_SAMPLE, resets=_OF_OUTCOME
)
INPUTS = Checklist("inputs", N_("From"), (), {}, when=WITH_SAMPLE, resets=(KNOBS, "size"))
TASK = Choice(
    "task",
    N_("The outcome is"),
    "regression",
    {"regression": N_("A number"), "classification": N_("A class")},
    when=WITH_SAMPLE,
    resets=("sought", *FIT),
    folded=True,
)
INDEPENDENT = "independent"
SURVIVING = in_view("survival")
ROWS = Choice(
    "rows",
    N_("The rows are"),
    "auto",
    {},
    style="menu",
    when=lambda values: WITH_SAMPLE(values) or SURVIVING(values),
    folded=True,
)
BEST, WIDER = "best", "textbook"
COMPARED = {"lectures": LECTURES, WIDER: TEXTBOOK}
MODEL = Choice("model", N_("Model"), BEST, {}, style="menu", when=WITH_MODELS, resets=(KNOBS,))
COMPARE = Choice(
    "compare",
    N_("Compare"),
    "lectures",
    {"lectures": N_("The quick models"), WIDER: N_("Slow ones too")},
    when=WITH_MODELS,
    folded=True,
)
ALSO = Checklist("also", N_("Compare these too"), (), {}, when=WITH_MODELS, folded=True)
FOLDS = Choice("folds", N_("Cross-validation"), "10", {}, when=COMPARING, folded=True)
STANDARDISE = Switch(
    "standardise", N_("Standardise inputs for distances"), True, when=COMPARING, folded=True
)
HOLD_OUT = Switch(
    "holdout", N_("Keep a fifth for a final test"), False, when=COMPARING, folded=True
)
SPLIT = Seed(
    "split",
    N_("New split"),
    when=in_view("models", "importance", "threshold", "draw", "subsets"),
    folded=True,
)
THRESHOLD = Slider(
    "threshold",
    N_("Threshold"),
    0.5,
    THRESHOLDS,
    ends=(N_("call many"), N_("call few")),
    when=CUTTING,
)
SOUGHT = Choice("sought", N_("Look for"), "", {}, style="menu", when=CUTTING)
SELECTING, SUMMING_UP = in_view("subsets"), in_view("components", "hierarchy")
SIZE = Slider(
    "size", N_("Inputs in the model, d"), 1, tuple(range(MAX_COLUMNS + 1)), when=SELECTING
)
SEARCH = Choice("search", N_("Search"), "best", SEARCH_TITLES, when=SELECTING, resets=("size",))
RULE = Choice(
    "rule", N_("Rule"), "bic", RULE_TITLES, style="menu", when=SELECTING, resets=("size",)
)
MERGING = in_view("hierarchy")
CLUSTERS = Slider("clusters", N_("Number of clusters, k"), 3, tuple(range(1, 9)), when=MERGING)
LINKAGE = Choice("linkage", N_("Linkage"), "complete", LINKAGES, style="menu", when=MERGING)
SCALED = Switch("scaled", N_("Standardise the columns"), True, when=SUMMING_UP)
WHOLE = Choice(
    "whole",
    N_("The column to predict is"),
    "in",
    {"in": N_("Counted"), "out": N_("Left out")},
    when=SUMMING_UP,
)
TIME = Choice("time", N_("Time"), "", {}, style="menu", when=SURVIVING, resets=("at",))
EVENT = Choice("event", N_("Event"), "", {}, style="menu", when=SURVIVING, resets=("happened",))
HAPPENED = Checklist("happened", N_("The event is"), (), {}, when=SURVIVING)
GROUP = Choice("group", N_("Group"), "", {}, style="menu", when=SURVIVING)
COVARIATES = Checklist("covariates", N_("Inputs for Cox’s model"), (), {}, when=SURVIVING)
AT = Slider("at", N_("Survival at time"), 0.0, (0.0, 1e15), when=SURVIVING)

_STARTER = named_mixture("moons", 0.4).sample(40, seed=2, balanced=True)
POINTS = Drawing(
    "points",
    N_("Your drawing"),
    tuple(
        (int(label), round(SIDE * (0.5 + x / 7.5)), round(SIDE * (0.5 + y / 6)))
        for (x, y), label in zip(_STARTER.x, _STARTER.y, strict=True)
    ),
    hint=N_("Press or drag on the picture. By keyboard, move with the arrows and press Enter."),
    when=DRAWING,
    kept_in="fragment",
)
BRUSH = Choice("brush", N_("Paint"), "a", {"a": N_("● Blue"), "b": N_("▲ Orange")}, when=DRAWING)


def knob_sliders() -> list[Slider[Any]]:
    """Which of them show is known only once the models have been compared."""
    return [knob_slider(knob, WITH_MODELS) for knob in knobs_of(FAMILIES.values())]


def column_choices() -> list[Setting[Any]]:
    """What a user chooses once the table is read."""
    return [OUTCOME, INPUTS, TASK, SOUGHT, MODEL, ALSO, *knob_sliders()]


def settings() -> list[Setting[Any]]:
    tables = {name: table.title for name, table in shelf().items()} | {OWN: tr("Your own")}
    sliders = knob_sliders()
    reading: list[Setting[Any]] = [FILE, replace(DATA, options=tables), *MENUS.values()]
    shown: list[Setting[Any]] = [THRESHOLD, OUTCOME, SOUGHT, INPUTS, BRUSH, POINTS, MODEL, *sliders]
    shown += [SIZE, SEARCH, RULE, CLUSTERS, LINKAGE, SCALED, WHOLE]
    shown += [TIME, EVENT, HAPPENED, GROUP, COVARIATES, AT]
    folded: list[Setting[Any]] = [ROWS, TASK, COMPARE, ALSO, FOLDS, STANDARDISE, HOLD_OUT, TEST]
    listed: list[Setting[Any]] = [*reading, *shown, *folded, SPLIT, KINDS, MISSING, NAMES, RESULTS]
    knobs = [family.knob.key for family in FAMILIES.values() if family.knob]
    keys = {KNOBS: dict.fromkeys(knobs), DIALS: [s.key for s in sliders if s.key not in knobs]}
    return [
        replace(s, resets=tuple(k for to in s.resets for k in keys.get(to, [to]))) for s in listed
    ]
