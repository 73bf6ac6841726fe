"""The marking page. It plays as a lab does: the file is a setting, and marking it is a study."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from components.classroom.choices_chart import OWN, choices_chart
from components.classroom.homework.example import example_key, example_rows
from components.classroom.homework.gradebook import GRADEBOOKS
from components.classroom.homework.key import read_key
from components.classroom.homework.link_marks import LinkMarking
from components.classroom.homework.marks import Mark, Marking, Rule, marks_csv
from components.classroom.homework.numbers import Numbers
from components.classroom.homework.opening import NeedsKey, export_rows, marking_of
from components.figures import theme
from components.figures.axes import round_up
from components.figures.traces import points
from components.framework.ask import Ask
from components.framework.elements import button, download_button, el, table
from components.framework.findings import Quantity
from components.framework.lab import Lab, View
from components.framework.picture import Column, Element, Figure, Panel, Picture
from components.framework.settings import Choice, Setting, Slider, Switch, steps
from components.framework.wording import listed, sentences
from components.labs.your_data.inputs import Upload
from core.language import N_, tr, trn
from core.wording import shortened

MOST_POINTS = 1000


class Amendments(Setting[dict[str, float]]):
    """Points that the instructor has set, by `Marking.label`: "0f3a…:7.5,91bc…:0"."""

    rule = N_("points from 0 to {most_points}", most_points=MOST_POINTS)

    def parse(self, text: str) -> dict[str, float]:
        pairs = (item.split(":") for item in text.split(",") if item)
        given = {label: float(points) for label, points in pairs}
        if not all(0 <= points <= MOST_POINTS for points in given.values()):
            raise ValueError(text)
        return given


FILE = Upload(
    "file",
    N_("The platform’s export"),
    None,
    {"example": "0", "column": "auto"},
    kept_in="memory",
    hint=N_("The responses, as CSV or a workbook. The server keeps nothing of them."),
)
KEY = Upload(
    "key",
    N_("The key"),
    None,
    {"example": "0"},
    resets=("points", "tolerance"),
    kept_in="memory",
    hint=N_("It was saved with the students’ file."),
)
COLUMN = Choice("column", N_("Column of answers"), "auto", {}, style="menu")
POINTS = Slider(
    "points",
    N_("Full points"),
    10.0,
    (0.5, 1, 2, 3, 4, 5, 10, 15, 20, 25, 50, 100),
    most=MOST_POINTS,
)
ERRORS = Slider("tolerance", N_("Tolerance, in standard errors"), 1.0, steps(0, 3, 0.25), most=5)
PER_CENT = Slider("within", N_("Tolerance, in per cent"), 10.0, steps(0, 50, 1), most=100)
AMENDMENTS = Amendments("amended", N_("Points set by hand"), {}, kept_in="memory")
EXAMPLE = Switch("example", N_("Show a made-up class"), False)
FILES = {
    "marks.csv": N_("Download the marks"),
    "moodle.csv": N_("For Moodle"),
    "canvas.csv": N_("For Canvas"),
}
STEPS = (
    N_("In a lab, choose Share, then Set homework. Hand out the file, and keep the key."),
    N_("Each student’s ID picks her sample. She pastes one short block into your platform."),
    N_("Export the responses. Choose that file here, and the key."),
)


def _settings() -> list[Setting[Any]]:
    return [FILE, KEY, COLUMN, POINTS, ERRORS, PER_CENT, AMENDMENTS, EXAMPLE]


def _marking_view(ask: Ask) -> Picture:
    try:
        marking = _marking(ask)
    except NeedsKey as error:  # a refusal would drop the export
        ask.conceal(COLUMN, POINTS, ERRORS, PER_CENT)
        return Picture([Panel("needs-key", tr("Choose the key"), [el("p", str(error))])], "")
    if marking is None:
        ask.conceal(COLUMN, POINTS, ERRORS, PER_CENT)
        return _introduction(has_key=bool(ask[KEY]))
    places = range(len(marking.handed_in))
    rows = ask.study.repeats(places, marking.per_batch, lambda at: marking.numbers(at).packed())
    rule = _rule(ask, marking)  # after the study, so that a new rule does not start that again
    by_rule = marking.marks([Numbers.unpacked(row) for row in rows], rule)
    marks = marking.amended(by_rule, ask[AMENDMENTS])
    tables = {f"{name}.csv": partial(it, marking.title, rule) for name, it in GRADEBOOKS.items()}
    return Picture(
        [*_chart(marking, marks), _list(marking, by_rule, finished=len(rows) == len(places))],
        _caption(marking, rule),
        _totals(marks, len(rows), rule),
        downloads={
            name: partial(lambda make: marks_csv(make(marks)), make)
            for name, make in {"marks.csv": marking.table, **tables}.items()
        },
    )


def _marking(ask: Ask) -> Marking | None:
    file, key_file = ask[FILE], ask[KEY]
    key = read_key(key_file.data) if key_file else None
    if ask[EXAMPLE]:
        rows, key = example_rows(), example_key()
    elif file:
        rows = export_rows(file.data, file.name)
    else:
        return None
    marking = marking_of(rows, key, "" if ask[COLUMN] == "auto" else ask[COLUMN])
    sheet = marking.sheet
    names = {str(at + 1): shortened(sheet.name_of(at), 60) for at in sheet.answer_columns}
    ask.choose(COLUMN, {"auto": tr("Wherever they are")} | names, "auto")
    if len(names) == 1:
        ask.conceal(COLUMN)
    return marking


def _rule(ask: Ask, marking: Marking) -> Rule:
    used, unused = (PER_CENT, ERRORS) if isinstance(marking, LinkMarking) else (ERRORS, PER_CENT)
    ask.conceal(unused)
    return Rule(ask.prefer(POINTS, marking.rule.points), ask.prefer(used, marking.rule.tolerance))


def _totals(marks: Sequence[Mark], marked: int, rule: Rule) -> list[Quantity]:
    among = trn("of {count} student", "of {count} students", len(marks))
    flagged = sum(bool(mark.flags) for mark in marks)
    found = [
        Quantity("marked", marked, tr("Marked"), among, decimals=0),
        Quantity("flagged", flagged, tr("Flagged"), tr("worth a look"), decimals=0, colour=OWN),
    ]
    if given := [mark.points for mark in marks if mark.points is not None]:
        mean, hint = float(np.mean(given)), tr("out of {points}", points=f"{rule.points:g}")
        found.append(Quantity("mean-points", mean, tr("Average points"), hint, decimals=1))
    if costs := [mark.numbers.cost for mark in marks if not math.isnan(mark.numbers.cost)]:
        middle, hint = float(np.median(costs)), tr("how far from her true best")
        found.append(Quantity("cost", middle, tr("Typical cost"), hint, colour=theme.TEST))
    return found


def _introduction(has_key: bool) -> Picture:
    about = N_(
        "You get points and feedback for each student, by a rule that you can change, and a file "
        "for Moodle’s or Canvas’s gradebook."
    )
    body = [
        el("ol", *(el("li", tr(step)) for step in STEPS), class_="steps"),
        el("p", tr(about)),
        el("div", button(tr(EXAMPLE.label), {EXAMPLE.key: "1"}), class_="buttons roomy"),
    ]
    title = (
        N_("The key is read. Choose the export") if has_key else N_("Homework that marks itself")
    )
    return Picture([Panel("how-to-mark", tr(title), body)], "")


def _chart(marking: Marking, marks: Sequence[Mark]) -> list[Figure]:
    placed = [mark for mark in marks if not math.isnan(mark.numbers.level)]
    if marking.sweep is None or not placed:
        return []
    levels, costs = np.array([[mark.numbers.level, mark.numbers.cost] for mark in placed]).T
    flagged = np.array([bool(mark.flags) for mark in placed])
    top = round_up(max(min(1.1 * costs.max(), 4 * float(np.quantile(costs, 0.9))), 0.01))
    heights = np.minimum(costs, 0.98 * top)
    dots = [
        points(levels[which], heights[which], colour, name=name, size=9, symbol=shape, keyed=True)
        for which, colour, name, shape in (
            (~flagged, theme.TEST, tr("One student"), "circle"),
            (flagged, OWN, tr("Flagged"), "diamond"),
        )
        if which.any()
    ]
    title, y_title = tr("The students’ choices"), tr("Cost: how far from her true best")
    sweep = replace(marking.sweep, key=None)
    chart = choices_chart(
        "choices", title, sweep, levels.tolist(), y_title, (0, top), over=dots, below=True
    )
    columns = [Column(sweep.column, levels), Column(tr("Cost"), costs)]
    return [replace(chart, table=lambda: columns)]


def _list(marking: Marking, marks: Sequence[Mark], finished: bool) -> Panel:
    """By the rule alone. assets/classroom/marking.js adds the amendments, so no box is redrawn."""

    def row(mark: Mark) -> list[Element | str]:
        entry, place = mark.entry, tr("Row {row}", row=mark.entry.row)
        who = shortened(entry.id or entry.student.email or entry.student.name, 24) or place
        box = el(
            "input",
            type="number",
            inputmode="decimal",
            min="0",
            max=str(MOST_POINTS),
            step="any",
            value="" if mark.points is None else f"{mark.points:g}",
            data_mark=marking.label(mark),
            aria_label=tr("Points for {student}", student=who),
        )
        reason = entry.block.reason if entry.block else ""
        said = {"flags": sentences(*mark.flags), "reason": reason, "hint": mark.feedback}
        words = el("div", *(el("p", text, class_=style) for style, text in said.items() if text))
        return [el("span", who, title=place), mark.choice, box, words]

    header = [tr("Student"), tr("Choice"), tr("Her points"), tr("Her reason, and the feedback")]
    listing = table(header, map(row, sorted(marks, key=lambda it: not it.flags)), "compact")
    saving = [download_button(tr(label), name) for name, label in FILES.items() if finished]
    body = [el("div", *saving, class_="buttons"), listing]
    return Panel("marks", tr("The marks, flagged first"), body, 1.9)


def _caption(marking: Marking, rule: Rule) -> str:
    said = [marking.described(rule)]
    if isinstance(marking, LinkMarking):
        link = marking.assignment.link
        fixed = listed([f"{key} = {text}" for key, text in link.texts.items()])
        taken = N_(
            "Most answers come from {lab} with {settings}, so that is taken as the homework."
        )
        said.append(tr(taken, lab=tr(link.lab.title), settings=fixed or tr("its usual settings")))
    return sentences(*said, marking.id_check)


LAB = Lab(
    "marking",
    "marking",
    N_("Mark homework"),
    [View("marks", N_("Marks"), _marking_view)],
    _settings,
    scripts=("your-data/upload.js", "classroom/marking.js"),
    files_have_prose=True,  # the feedback
)
