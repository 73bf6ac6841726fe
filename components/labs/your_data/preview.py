"""How the file was understood, with a button to correct each column's kind."""

import pandas as pd

from components.framework.ask import Ask
from components.framework.elements import Content, button, el, table
from components.framework.picture import Element, Panel, Picture
from components.framework.wording import listed
from components.labs.your_data.controls import KINDS
from components.labs.your_data.notes import marked_codes, reading_note
from components.labs.your_data.source import Source
from components.teaching.scripts import script
from core.language import N_, tr, trn
from core.tables.table import Column, Table
from core.tables.text import ENCODINGS, SEPARATORS
from core.wording import commas, shortened

ROWS_SHOWN = 12
SKIPPED_SHOWN = 12
LONGEST_CELL = 40
KIND_NAMES = {"numeric": N_("numeric"), "text": N_("text")}
WITH_LINES = ("text", "workbook")  # other formats name their columns and kinds themselves


def reading_view(ask: Ask, source: Source) -> Picture:
    account = Panel("reading", tr("How it was read"), _account(ask, source))
    caption = tr(
        "Press a column’s kind to correct it. Text is one-hot encoded: "
        "each label becomes an input that is 0 or 1."
    )
    code = script(f"{source.code(None)}print(sample)", [])
    return Picture([[preview(ask, source.table), account]], caption, code=code)


def preview(ask: Ask, read: Table) -> Panel:
    rows: list[list[Content]] = [
        [
            tr("Kind"),
            *(_kind(ask, number, column) for number, column in enumerate(read.columns, 1)),
        ],
        [tr("Missing"), *(f"{column.missing:,}" for column in read.columns)],
        [tr("Different"), *(f"{column.distinct:,}" for column in read.columns)],
    ]
    first = read.frame.head(ROWS_SHOWN).itertuples(index=False, name=None)
    place = N_("Line {line}") if read.format in WITH_LINES else N_("Row {line}")
    rows += [
        [tr(place, line=line), *map(_cell, row)]
        for line, row in zip(read.lines, first, strict=False)
    ]
    grid = table(["", *(_short(column.name) for column in read.columns)], rows, "compact preview")
    length = trn("{count} row", "{count} rows", len(read.lines))
    width = trn("{count} column", "{count} columns", len(read.columns))
    return Panel("preview", f"{read.name}: {length}, {width}", [grid])


def _kind(ask: Ask, number: int, column: Column) -> Content:
    if column.kind == "empty":
        return tr("empty")
    other = "text" if column.kind == "numeric" else "numeric"
    kind = KIND_NAMES[column.kind]
    role = tr("dates") if column.is_date else tr("an id") if column.is_id else ""
    return button(
        f"{commas([kind, role] if role else [kind])} ⇄",
        {KINDS.key: KINDS.format(ask[KINDS] | {number: other})},
        class_="link",
        id=f"kind-{number}",
        aria_label=tr(
            "{kind}: make {column} {other}",
            kind=kind,
            column=_short(column.name),
            other=KIND_NAMES[other],
        ),
    )


def _cell(value: float | str) -> Content:
    if pd.isna(value):
        return el("span", tr("missing"), class_="withheld")
    return _short(value) if isinstance(value, str) else f"{value:.10g}"


def _short(text: str) -> str:
    return shortened(text, LONGEST_CELL)


def _account(ask: Ask, source: Source) -> list[Element]:
    read = source.table
    lines = [
        tr(
            "Skipped line {line} ({reason}): {text}",
            line=skip.line,
            reason=skip.reason,
            text=_short(skip.text),
        )
        for skip in read.skipped[:SKIPPED_SHOWN]
    ]
    if (more := len(read.skipped) - SKIPPED_SHOWN) > 0:
        lines.append(trn("Skipped {count} more line.", "Skipped {count} more lines.", more))
    if blank := read.blank_lines:
        lines.append(trn("Skipped {count} blank line.", "Skipped {count} blank lines.", blank))
    if (example := source.example) and example.credit:
        lines += [
            example.description,
            tr(
                "Source: {credit} Licence: {licence}.",
                credit=example.credit,
                licence=example.licence,
            ),
        ]
    return [
        el("p", _how(read)),
        *(reading_note(ask, notice) for notice in read.notices),
        *marked_codes(ask, source),
        *(el("p", line) for line in lines),
    ]


def _how(read: Table) -> str:
    if read.format not in WITH_LINES:
        return tr("Read in {format} format.", format=read.format)
    facts = [tr("the sheet “{sheet}”", sheet=read.sheet)]
    if read.encoding and read.separator:
        facts = [
            ENCODINGS.get(read.encoding, read.encoding),
            tr("{separators} between values", separators=SEPARATORS[read.separator]),
        ]
    facts.append(tr("a decimal comma") if read.decimal == "," else tr("a decimal point"))
    facts.append(
        tr("names on line {header_row}", header_row=read.header_row)
        if read.header_row
        else tr("no header row")
    )
    return tr("Read with {facts}.", facts=listed(facts))
