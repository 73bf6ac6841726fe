"""Bytes → text, and how that text separates its values."""

import codecs
import re
import threading
import unicodedata
from collections import Counter
from itertools import pairwise

import chardet
from clevercsv.detect import Detector

from core.checks import InputError
from core.tables.numerals import is_number
from core.tables.remedies import ReadingError
from core.wording import quoted

# What a user may choose, with a label for each.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Western (Windows-1252)",
    "iso8859-1": "Western (Latin-1)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
WHITESPACE = " "
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", WHITESPACE: "spaces"}

# Left to guess among all encodings, the detector garbles short headers such as "Temperature(°C)".
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_ALIASES = {"ascii": "utf-8", "utf-8-sig": "utf-8", "shift_jis": "cp932", "gbk": "gb18030"}
_INVISIBLE = re.compile("[\x00\x1a\u200b\ufeff]")
_SEPARATOR_HINT = re.compile(r'"?sep=([,;\t|])')
_QUOTED = re.compile(r'"[^"]*"')
_LONG_CELL = re.compile(r"[^,;\t|\n]{25,}")
_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 20_000
# CleverCSV changes a module-wide limit while it works.
_DETECTOR_LOCK = threading.Lock()


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with "\\n" for every line end, and its encoding as a key of ENCODINGS."""
    if encoding is None:
        found = chardet.detect(data, include_encodings=_DETECTED, max_bytes=len(data) or 1)
        encoding = found["encoding"]
    if encoding is None:
        raise ReadingError(
            "This file is neither text nor a workbook. Save it as CSV or .xlsx.", "encoding"
        )
    encoding = _listed(encoding)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise ReadingError(
            f"The file is not text in the encoding {ENCODINGS[encoding]}. "
            "Choose another encoding, or save it as CSV in UTF-8.",
            "encoding",
        ) from None
    return tidy(text), encoding


def tidy(text: str) -> str:
    """Text without differences that a reader cannot see."""
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _listed(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, TypeError, ValueError):
        name = ""
    name = _ALIASES.get(name, name)
    if name not in ENCODINGS:
        raise InputError(f"encoding must be one of {', '.join(ENCODINGS)}, not {quoted(encoding)}.")
    return name


def find_separator(text: str) -> str:
    """A key of SEPARATORS."""
    if hint := _SEPARATOR_HINT.match(text):
        return hint[1]
    lines = [line for line in text.lstrip("\n")[:_SAMPLE_CHARACTERS].split("\n") if line.strip()]
    if len(text) > _SAMPLE_CHARACTERS and len(lines) > 1:
        lines.pop()
    # What is inside quotes says nothing about separators.
    lines = _QUOTED.sub("q", "\n".join(lines[:_SAMPLE_LINES])).split("\n")
    common = [mark for mark in ",;\t|" if 2 * sum(mark in line for line in lines) >= len(lines)]
    if not common:
        return WHITESPACE
    if common[0] == "," and any(_commas_are_in_numbers(lines, mark) for mark in common[1:]):
        common.remove(",")
    separator = common[0] if len(common) == 1 else _most_consistent(lines, common)
    return WHITESPACE if _spaces_separate(lines, separator) else separator


def _commas_are_in_numbers(lines: list[str], separator: str) -> bool:
    cells = (cell for line in lines if separator in line for cell in line.split(separator))
    return all(is_number(cell.strip()) for cell in cells if "," in cell)


def _most_consistent(lines: list[str], candidates: list[str]) -> str:
    # Titles would count against the true separator, and long cells slow the detector's patterns.
    sample = "\n".join(line for line in lines if any(mark in line for mark in candidates))
    sample = _LONG_CELL.sub("word", re.sub(r"[^\w\s,;|.]", "", sample))
    with _DETECTOR_LOCK:
        dialect = Detector().detect(sample, delimiters=candidates)
    if dialect is None or dialect.delimiter not in candidates:
        names = " or by ".join(SEPARATORS[mark] for mark in candidates)
        raise ReadingError(
            f"The values could be separated by {names}. Choose the separator.", "separator"
        )
    return str(dialect.delimiter)


def _spaces_separate(lines: list[str], rival: str) -> bool:
    """Whether runs of spaces, which dialect detectors do not know, explain the lines better."""
    width, agreeing = Counter(len(line.split()) for line in lines).most_common(1)[0]
    if rival == ",":
        without_prose = [line for line in lines if ", " not in line]
        if 2 * len(without_prose) > len(lines):
            lines = without_prose
        only_decimal_commas = not any(re.search(r"(?<!\d),|,(?!\d)", line) for line in lines)
        one_named_column = "," not in lines[0] and all(line.count(",") <= 1 for line in lines)
        numbers = all(is_number(word) for word in lines[-1].split() if "," in word)
        return only_decimal_commas and numbers and (width > 1 or one_named_column)
    if rival == "\t":
        tabs_agree = len({line.count("\t") for line in lines}) == 1
        crowded = sum(any(map(_holds_several_numbers, line.split("\t"))) for line in lines)
        return 2 * crowded > len(lines) and (agreeing == len(lines) or not tabs_agree)
    return False


def _holds_several_numbers(cell: str) -> bool:
    return not is_number(cell.strip()) and any(map(all, pairwise(map(is_number, cell.split()))))
