"""The marking page. It plays as a lab does: the file is a setting, and marking it is a study."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from components.classroom.choices_chart import OWN, choices_chart
from components.classroom.homework.example import example_rows
from components.classroom.homework.marks import Mark, Marking, marks_csv
from components.classroom.homework.numbers import Numbers
from components.classroom.homework.sheet import Sheet
from components.figures import theme
from components.figures.axes import round_up
from components.figures.traces import points
from components.framework.ask import Ask
from components.framework.elements import button, download_button, el, table
from components.framework.findings import Quantity
from components.framework.lab import Lab, View
from components.framework.picture import Column, Element, Figure, Panel, Picture
from components.framework.settings import Choice, Setting, Switch
from components.framework.study import SCENE_SECONDS
from components.framework.wording import listed, number, sentences
from components.labs.your_data.inputs import Upload
from core.language import N_, tr, trn
from core.wording import quoted, shortened

FILE = Upload(
    "file",
    "The platform’s export",
    None,
    {"example": "0", "column": "auto"},
    kept_in="memory",
    hint="CSV or a workbook. It is read in memory, and not kept.",
)
COLUMN = Choice("column", "Column of answers", "auto", {}, style="menu")
EXAMPLE = Switch("example", "Show a made-up class", False)
PER_BATCH = 10
MARKS_FILE = "marks.csv"
STEPS = (
    ("Set it.", "In any lab, choose Share, then Set homework. Give the link to your class."),
    ("They answer.", "Each student’s ID draws her own sample. She pastes one short block."),
    ("Export.", "Download the responses from your learning platform, and choose that file here."),
)


def _settings() -> list[Setting[Any]]:
    return [FILE, COLUMN, EXAMPLE]


def _marking_view(ask: Ask) -> Picture:
    sheet = _sheet(ask)
    if sheet is None:
        return _introduction()
    marking = Marking(sheet)
    per_batch = 1 if marking.assignment.scene.ask.study.seconds > SCENE_SECONDS else PER_BATCH
    places = range(len(marking.handed_in))
    rows = ask.study.repeats(places, per_batch, lambda index: marking.numbers(index).packed())
    marks = marking.marks([Numbers.unpacked(row) for row in rows])
    costs = [mark.numbers.cost for mark in marks if not math.isnan(mark.numbers.cost)]
    flagged = sum(bool(mark.flags) for mark in marks)
    among = trn("of {count} row", "of {count} rows", len(sheet.entries))
    found = [
        Quantity("marked", len(rows), tr("Marked"), among, decimals=0),
        Quantity("flagged", flagged, tr("Flagged"), tr("worth a look"), decimals=0, colour=OWN),
    ]
    if costs:
        middle, hint = float(np.median(costs)), tr("how far from her own best")
        found.append(Quantity("cost", middle, tr("Typical cost"), hint, colour=theme.TEST))
    return Picture(
        [*_chart(marking, marks), _list(marks, finished=len(rows) == len(places))],
        _caption(marking, marks),
        found,
        downloads={MARKS_FILE: lambda: marks_csv(marking.table(marks))},
    )


def _sheet(ask: Ask) -> Sheet | None:
    from core.tables.reader import read_cells

    file = ask[FILE]
    if ask[EXAMPLE]:
        rows = example_rows()
    elif file:
        rows = read_cells(file.data, file.name)
    else:
        ask.conceal(COLUMN)
        return None
    sheet = Sheet(rows)
    names = {str(at + 1): shortened(sheet.name_of(at), 60) for at in sheet.answer_columns}
    chosen = ask.choose(COLUMN, {"auto": "The one with the most"} | names, "auto")
    if len(names) == 1:
        ask.conceal(COLUMN)
    return sheet if chosen == "auto" else Sheet(rows, int(chosen) - 1)


def _introduction() -> Picture:
    steps = [el("li", el("strong", head), f" {text}") for head, text in STEPS]
    body = [
        el("ol", *steps, class_="steps"),
        el(
            "p",
            "Every number is worked out again from each student’s link. You get her choice, the "
            "best choice for her own sample and what the gap costs, beside your own columns.",
        ),
        el("div", button("Show a made-up class", {EXAMPLE.key: "1"}), class_="buttons roomy"),
    ]
    return Picture([Panel("how-to-mark", "Homework that marks itself", body)], "")


def _chart(marking: Marking, marks: Sequence[Mark]) -> list[Figure]:
    path = marking.assignment.path
    placed = [mark for mark in marks if not math.isnan(mark.numbers.level)]
    if path is None or not placed:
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
    title, y_title = tr("The class’s choices"), tr("Cost: how far from her own best")
    sweep = replace(path.along, key=None)
    chart = choices_chart(
        "choices", title, sweep, levels.tolist(), y_title, (0, top), over=dots, below=True
    )
    columns = [Column(marking.assignment.key, levels), Column(tr("Cost"), costs)]
    return [replace(chart, table=lambda: columns)]


def _list(marks: Sequence[Mark], finished: bool) -> Panel:
    def row(mark: Mark) -> list[Element | str]:
        entry, cost = mark.entry, mark.numbers.cost
        who = el("span", shortened(entry.id, 24) or f"Row {entry.row}", title=f"Row {entry.row}")
        flags = el("span", " ".join(mark.flags), class_="flags")
        return [who, mark.choice, mark.best, "" if math.isnan(cost) else number(cost), flags]

    ordered = sorted(marks, key=lambda mark: not mark.flags)
    listing = table(
        ["Student", "Choice", "Her best", "Cost", "Flags"], map(row, ordered), "compact"
    )
    saving = [download_button("Download the marks", MARKS_FILE)] if finished else []
    return Panel(
        "marks", "The marks, flagged first", [el("div", *saving, class_="buttons"), listing], 1.15
    )


def _caption(marking: Marking, marks: Sequence[Mark]) -> str:
    sheet, assignment = marking.sheet, marking.assignment
    fixed = listed([f"{key} = {text}" for key, text in assignment.link.texts.items()])
    said = [
        tr(
            "Most answers come from {lab} with {settings}, so that is taken as the homework.",
            lab=tr(assignment.link.lab.title),
            settings=fixed or tr("its usual settings"),
        )
    ]
    if sheet.id_column is not None:
        column = quoted(sheet.name_of(sheet.id_column))
        said.append(tr("IDs are checked against {column}.", column=column))
    elif assignment.name:
        said.append(tr("No column holds the students’ IDs, so each is taken as typed."))
    bests = [f"{at:g}" for at in sorted({it.numbers.best_level for it in marks if it.best})]
    if len(bests) > 1:
        spread = N_("The best choice runs from {low} to {high} across their samples.")
        said.append(tr(spread, low=bests[0], high=bests[-1]))
    return sentences(*said)


LAB = Lab(
    "marking",
    "marking",
    "Mark homework",
    [View("marks", "Marks", _marking_view)],
    _settings,
    scripts=("your-data/upload.js",),
)
