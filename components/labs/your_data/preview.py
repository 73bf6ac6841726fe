"""How the file was understood, with a button to correct each column's kind."""

import pandas as pd

from components.framework.ask import Ask
from components.framework.elements import Content, button, el, table
from components.framework.picture import Element, Panel
from components.labs.your_data.controls import KINDS
from components.labs.your_data.notes import marked_codes, reading_note
from components.labs.your_data.source import Source
from components.teaching.wording import listed
from core.tables.table import Column, Table
from core.tables.text import ENCODINGS, SEPARATORS
from core.wording import counted, shortened

ROWS_SHOWN = 12
SKIPPED_SHOWN = 12
LONGEST_CELL = 40
WITH_LINES = ("text", "workbook")  # other formats name their columns and kinds themselves


def preview(ask: Ask, source: Source) -> list[Panel]:
    read = source.table
    size = f"{counted(len(read.lines), 'row')}, {counted(len(read.columns), 'column')}"
    return [
        Panel("preview", f"{read.name}: {size}", [_grid(ask, read)]),
        Panel("reading", "How it was read", _account(ask, source)),
    ]


def _grid(ask: Ask, read: Table) -> Element:
    rows: list[list[Content]] = [
        ["Kind", *(_kind(ask, number, column) for number, column in enumerate(read.columns, 1))],
        ["Missing", *(f"{column.missing:,}" for column in read.columns)],
        ["Different", *(f"{column.distinct:,}" for column in read.columns)],
    ]
    first = read.frame.head(ROWS_SHOWN).itertuples(index=False, name=None)
    place = "Line" if read.format in WITH_LINES else "Row"
    rows += [
        [f"{place} {line}", *map(_cell, row)] for line, row in zip(read.lines, first, strict=False)
    ]
    return table(["", *(_short(column.name) for column in read.columns)], rows, "compact preview")


def _kind(ask: Ask, number: int, column: Column) -> Content:
    if column.kind == "empty":
        return "empty"
    other = "text" if column.kind == "numeric" else "numeric"
    return button(
        f"{column.kind}{', dates' if column.is_date else ', an id' * column.is_id} ⇄",
        {KINDS.key: KINDS.format(ask[KINDS] | {number: other})},
        class_="link",
        id=f"kind-{number}",
        aria_label=f"{column.kind}: make {_short(column.name)} {other}",
    )


def _cell(value: float | str) -> Content:
    if pd.isna(value):
        return el("span", "missing", class_="withheld")
    return _short(value) if isinstance(value, str) else f"{value:.10g}"


def _short(text: str) -> str:
    return shortened(text, LONGEST_CELL)


def _account(ask: Ask, source: Source) -> list[Element]:
    read = source.table
    lines = [
        f"Skipped line {skip.line} ({skip.reason}): {_short(skip.text)}"
        for skip in read.skipped[:SKIPPED_SHOWN]
    ]
    if len(read.skipped) > SKIPPED_SHOWN:
        lines.append(f"Skipped {counted(len(read.skipped) - SKIPPED_SHOWN, 'more line')}.")
    if read.blank_lines:
        lines.append(f"Skipped {counted(read.blank_lines, 'blank line')}.")
    if (example := source.example) and example.credit:
        lines += [example.description, f"Source: {example.credit} Licence: {example.licence}."]
    return [
        el("p", _how(read)),
        *(reading_note(ask, notice) for notice in read.notices),
        *marked_codes(ask, source),
        *(el("p", line) for line in lines),
    ]


def _how(read: Table) -> str:
    if read.format not in WITH_LINES:
        return f"Read in {read.format} format" + f": “{read.sheet}”" * bool(read.sheet) + "."
    facts = [f"the sheet “{read.sheet}”"]
    if read.encoding and read.separator:
        facts = [
            ENCODINGS.get(read.encoding, read.encoding),
            f"{SEPARATORS[read.separator]} between values",
        ]
    facts.append(f"a decimal {'comma' if read.decimal == ',' else 'point'}")
    facts.append(f"names on line {read.header_row}" if read.header_row else "no header row")
    return f"Read with {listed(facts)}."
