"""How a text separates its values."""

import re
import threading
from collections import Counter
from itertools import pairwise

from clevercsv.detect import Detector

from core.tables.numerals import is_number
from core.tables.remedies import ReadingError
from core.tables.text import SEPARATORS, WHITESPACE

_SEPARATOR_HINT = re.compile(r'"?sep=([,;\t|])')
_QUOTED = re.compile(r'"[^"]*"')
_BARE_TAB = re.compile(r"(?<=[^,;|\s]) *\t(?=[^,;|\s])")
_LONG_CELL = re.compile(r"[^,;\t|\n]{25,}")
_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 20_000
# CleverCSV changes a module-wide limit while it works.
_DETECTOR_LOCK = threading.Lock()


def first_lines(text: str) -> list[str]:
    """Whole lines to judge by, without what is inside quotes, which says nothing of separators."""
    lines = [line for line in text.lstrip("\n")[:_SAMPLE_CHARACTERS].split("\n") if line.strip()]
    if len(text) > _SAMPLE_CHARACTERS and len(lines) > 1:
        lines.pop()
    return _QUOTED.sub("q", "\n".join(lines[:_SAMPLE_LINES])).split("\n")


def find_separator(text: str) -> str:
    """A key of SEPARATORS."""
    if hint := _SEPARATOR_HINT.match(text):
        return hint[1]
    lines = first_lines(text)
    common = [mark for mark in ",;\t|" if 2 * sum(mark in line for line in lines) >= len(lines)]
    if not common:
        return WHITESPACE
    # A mark that only ends lines is the padding of a spreadsheet set to another separator.
    common = [mark for mark in common if any(mark in line.rstrip(mark) for line in lines)] or common
    if common[0] == "," and any(_commas_are_in_numbers(lines, mark) for mark in common[1:]):
        common.remove(",")
    common = [mark for mark in common if not _header_lacks(lines, mark, common)] or common
    if "\t" in common and _tabs_separate(lines):
        common = ["\t"]
    separator = common[0] if len(common) == 1 else _most_consistent(lines, common)
    return WHITESPACE if _spaces_separate(lines, separator) else separator


def _commas_are_in_numbers(lines: list[str], separator: str) -> bool:
    cells = (cell for line in lines if separator in line for cell in line.split(separator))
    return all(is_number(cell.strip()) for cell in cells if "," in cell)


def _header_lacks(lines: list[str], mark: str, rivals: list[str]) -> bool:
    """Whether another mark parts the table evenly from a line that does not have this one."""
    for rival in rivals:
        count, agreeing = Counter(line.count(rival) for line in lines).most_common(1)[0]
        first = next(line for line in lines if line.count(rival) == count)
        is_title = f"{rival} " in first and f"{rival} " not in lines[len(lines) // 2]
        if count and 2 * agreeing > len(lines) and mark not in first and not is_title:
            return True
    return False


def _tabs_separate(lines: list[str]) -> bool:
    """Values hold commas far more often than tabs, unless the tabs only pad another mark."""
    tabbed = [line for line in lines if "\t" in line]
    return len({line.count("\t") for line in tabbed}) == 1 and bool(_BARE_TAB.search(tabbed[0]))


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
