"""Answers as students paste them, and exports as platforms save them."""

import csv
import io
import zlib

import openpyxl

from components.classroom.homework.identity import seed_for


def block(id, settings="k=21", seed=None, answer="", reason="", page=""):
    link = f"https://stats.example/{page}?{settings}&seed={seed or seed_for('week3', id)}&hide=test"
    return (
        f"U-Curve answer 1, assignment week3\nID: {id}\nLink: {link}\n"
        f"Answer: {answer}\nReason: {reason}"
    ).strip()


def sealed_block(name, id, level, reason="", setting="degree"):
    """For an ID of small letters and digits, which is its own plain spelling."""
    check = zlib.crc32(f"{name}\n{id}\n{setting}\n{level}".encode())
    return (
        f"U-Curve answer 2, assignment {name}\nID: {id}\nChoice: {setting} = {level}\n"
        f"Check: {check:08x}\nReason: {reason}"
    )


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()
