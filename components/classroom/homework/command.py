"""`ucurve homework LINK -o FILE`, and `ucurve grade FILE -o FILE`."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from tqdm import tqdm, trange

from components.classroom.homework.gradebook import GRADEBOOKS
from components.classroom.homework.key import LARGEST_KEY, Terms, read_key
from components.classroom.homework.marks import Cell, Rule, marks_csv
from components.classroom.homework.opening import NeedsKey, export_rows, key_file, marking_of
from components.classroom.homework.sealing import SAMPLES, sealed_homework
from components.framework.link import Link
from components.framework.wording import sentences
from components.labs.catalogue import LABS
from components.saving.writing import require_writable, write_file
from components.server.command import Subcommand
from core.checks import InputError
from core.language import N_, tr, trn
from core.tables import limits
from core.wording import quoted


def _between(low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= float(text) <= high:
            raise argparse.ArgumentTypeError(f"it must be from {low:g} to {high:g}")
        return float(text)

    return number


def _pause() -> float:
    return 0.2 if sys.stderr.isatty() else 10  # a log needs few lines


def _declare_homework(parser: argparse.ArgumentParser) -> None:
    usual = Terms()
    parser.add_argument("link", metavar="LINK", help="a view’s address, in quotes")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the students’ file")
    parser.add_argument("--question", default="", help="what they are asked")
    parser.add_argument("--title", default="", help="of the page, and in the gradebook")
    parser.add_argument("--points", type=_between(0.5, 1000), default=usual.points)
    parser.add_argument(
        "--tolerance", type=_between(0, 5), default=usual.tolerance, help="in standard errors"
    )


def _homework(options: argparse.Namespace) -> None:
    link, output = Link.read(options.link, LABS), options.output
    require_writable(output, folder=False)
    prompt, title = options.question or link.texts.get("question", ""), options.title
    if len(prompt) > 4000 or len(title) > 100:
        raise InputError(tr("A question may have 4,000 letters, and a title 100."))
    terms = Terms(prompt=prompt, title=title, points=options.points, tolerance=options.tolerance)
    with tqdm(desc=tr("Drawing"), total=SAMPLES, leave=False, delay=1, mininterval=_pause()) as bar:
        homework = sealed_homework(link, terms, tick=bar.update)
    # Under a name of its own, as an earlier key may still be needed.
    key = output.with_name(key_file(homework.key.name))
    write_file(key, homework.key.model_dump_json())
    write_file(output, homework.file)
    print(tr("Hand out {file}. Keep {key} to yourself: marking needs it.", file=output, key=key))


def _declare_grade(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the learning platform’s export: CSV or a workbook")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="where to write the marks: .csv or .xlsx"
    )
    parser.add_argument("--key", type=Path, help="the key of a sealed homework")
    parser.add_argument(
        "--for", dest="platform", choices=GRADEBOOKS, help="write only what its gradebook imports"
    )
    parser.add_argument("--points", type=_between(0.5, 1000), help="for a good choice")
    parser.add_argument(
        "--tolerance",
        type=_between(0, 100),
        help="in standard errors for a sealed homework, and in per cent for a link",
    )
    parser.add_argument("--column", help="the name or number of the answers, if there are several")
    parser.add_argument(
        "--link", help="the homework’s link; by default, the settings that most answers share"
    )


def _check(options: argparse.Namespace) -> None:
    output = options.output
    if output.suffix.lower() not in (".csv", ".xlsx"):
        said = N_("The output must end in .csv or .xlsx, unlike {name}.")
        raise InputError(tr(said, name=quoted(output.name)))
    if options.platform and output.suffix.lower() != ".csv":
        raise InputError(tr("A gradebook imports CSV, so the output must end in .csv."))
    if output.exists() and output.samefile(options.file):
        raise InputError(tr("The output would overwrite the export. Give it another name."))
    if not output.parent.is_dir():
        raise InputError(tr("There is no folder {name} to write to.", name=quoted(output.parent)))
    if options.file.stat().st_size > limits.MAX_BYTES:
        raise limits.too_large()


def _grade(options: argparse.Namespace) -> None:
    _check(options)
    key, output = None, options.output
    if options.key:
        with options.key.open("rb") as file:
            key = read_key(file.read(LARGEST_KEY + 1))
    rows = export_rows(options.file.read_bytes(), options.file.name)
    handout = Link.read(options.link, LABS).public() if options.link else None
    try:
        marking = marking_of(rows, key, options.column or "", handout)
    except NeedsKey as error:
        raise InputError(f"{error} {tr('Name that file after --key.')}") from None
    given = zip((options.points, options.tolerance), marking.rule, strict=True)
    rule = Rule(*(usual if own is None else own for own, usual in given))
    sheet, total = marking.sheet, len(marking.handed_in)
    places = trange(total, desc=tr("Marking"), leave=False, delay=1, mininterval=_pause())
    marks = marking.marks([marking.numbers(place) for place in places], rule)
    gradebook = GRADEBOOKS.get(options.platform)
    table = gradebook(marking.title, rule, marks) if gradebook else marking.table(marks)
    output.write_bytes((_workbook if output.suffix.lower() == ".xlsx" else _csv)(table))
    column = ", ".join(quoted(sheet.name_of(at)) for at in sheet.columns)
    print(
        trn(
            "Marked {count} answer in {column}.",
            "Marked {count} answers in {column}.",
            total,
            column=column,
        )
    )
    print(sentences(marking.described(rule), marking.id_check))
    flagged = sum(bool(mark.flags) for mark in marks)
    print(
        tr(
            "Flagged {flagged} of {rows}. Wrote {file}",
            flagged=flagged,
            rows=len(marks),
            file=output,
        )
    )
    others = [str(at + 1) for at in sheet.answer_columns if at not in sheet.columns]
    if others and not options.column:
        said = N_("Other columns hold answers too. Mark them with --column: {columns}")
        print(tr(said, columns=", ".join(others)))


def _csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    return marks_csv(rows).encode("utf-8-sig")


def _workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Marks")
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, int | float):
                    sheet.write_number(row, column, cell)
                elif cell:  # `write` would take some texts for formulas or links
                    sheet.write_string(row, column, cell)
    return file.getvalue()


HOMEWORK = Subcommand(
    "homework", "seal a homework: a file for the students, and a key", _declare_homework, _homework
)
GRADE = Subcommand(
    "grade", "mark homework from a learning platform’s export", _declare_grade, _grade
)
