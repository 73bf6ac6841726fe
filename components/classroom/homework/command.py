"""`ucurve grade FILE -o FILE`."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from tqdm import trange

from components.classroom.homework.marks import Cell, Marking, marks_csv
from components.classroom.homework.sheet import Sheet
from components.framework.link import Link
from components.labs.catalogue import LABS
from components.server.command import Subcommand
from core.checks import InputError
from core.language import tr, trn
from core.tables import limits
from core.wording import quoted


def _declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the learning platform’s export: CSV or a workbook")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="where to write the marks: .csv or .xlsx"
    )
    parser.add_argument("--column", help="the name or number of the answers, if there are several")
    parser.add_argument(
        "--link", help="the homework’s link; by default, the settings that most answers share"
    )


def _grade(options: argparse.Namespace) -> None:
    from core.tables.reader import read_cells

    file, output = options.file, options.output
    if output.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"The output must end in .csv or .xlsx, unlike {quoted(output.name)}.")
    if output.exists() and output.samefile(file):
        raise InputError("The output would overwrite the export. Give it another name.")
    if not output.parent.is_dir():
        raise InputError(f"There is no folder {quoted(output.parent)} to write to.")
    if file.stat().st_size > limits.MAX_BYTES:
        raise limits.too_large()
    rows = read_cells(file.read_bytes(), file.name)
    sheet = Sheet(rows)
    if options.column:
        sheet = Sheet(rows, sheet.column_named(options.column))
    marking = Marking(sheet, Link.read(options.link, LABS).public() if options.link else None)
    total, pause = len(marking.handed_in), 0.2 if sys.stderr.isatty() else 10
    places = trange(total, desc=tr("Marking"), leave=False, delay=1, mininterval=pause)
    marks = marking.marks([marking.numbers(place) for place in places])
    write = _workbook if output.suffix.lower() == ".xlsx" else _csv
    output.write_bytes(write(marking.table(marks)))
    column = quoted(sheet.name_of(sheet.column))
    print(
        trn(
            "Marked {count} answer in {column}.",
            "Marked {count} answers in {column}.",
            total,
            column=column,
        )
    )
    flagged = sum(bool(mark.flags) for mark in marks)
    print(
        tr(
            "Flagged {flagged} of {rows}. Wrote {file}",
            flagged=flagged,
            rows=len(marks),
            file=output,
        )
    )
    if len(sheet.answer_columns) > 1 and not options.column:
        others = ", ".join(str(at + 1) for at in sheet.answer_columns[1:])
        print(f"Other columns hold answers too. Mark them with --column: {others}")


def _csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    return marks_csv(rows).encode("utf-8-sig")


def _workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Marks")
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, float):
                    sheet.write_number(row, column, cell)
                elif cell:  # `write` would take some texts for formulas or links
                    sheet.write_string(row, column, cell)
    return file.getvalue()


GRADE = Subcommand("grade", "Mark homework from a learning platform’s export.", _declare, _grade)
