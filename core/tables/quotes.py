"""Put other ways of quoting into the usual one, in which a quote inside quotes is doubled."""

import re
from collections import Counter

from core.tables.numerals import is_number

_WRAPPED = re.compile(r'^"((?:[^"\n]++|"")*+)"[,;]*+$', re.M)
_QUOTED = re.compile(r'""[^"]*""')
_QUOTED_VALUE = re.compile(r'\S[,;\t]""[^"]|[^"]""[,;\t]\S')
_OPENING = 20_000


def unwrapped(text: str) -> str:
    """Free the lines that a spreadsheet took for single cells, and saved in quotes."""
    lines = list(filter(None, text[:_OPENING].split("\n")))
    inside = [_QUOTED.sub("q", found[1]) for found in map(_WRAPPED.match, lines) if found]
    everywhere = 2 * len(inside) > len(lines) and any(
        _separates(mark, inside, lines[0]) for mark in ",;\t|"
    )

    def freed(line: re.Match[str]) -> str:
        # A spreadsheet set to another separator wraps only the lines that hold quotes.
        return (
            line[1].replace('""', '"') if everywhere or _QUOTED_VALUE.search(line[1]) else line[0]
        )

    return _WRAPPED.sub(freed, text) if everywhere or '""' in text else text


def _separates(mark: str, lines: list[str], first: str) -> bool:
    """Whether the mark parts values, and is not part of a lone column's names or numbers."""
    count, agreeing = Counter(line.count(mark) for line in lines).most_common(1)[0]
    one_value = f"{mark} " in lines[-1] or is_number(lines[-1])
    return count > 0 and 2 * agreeing > len(lines) and (mark in first or not one_value)


def unescaped(lines: list[str], separator: str) -> list[str]:
    r"""R writes a quote inside text as \", but leaves every other backslash as it is."""
    mark = re.escape(separator)
    value = rf' *+(?:"(?:[^"]++|"")*+"{"" if separator == " " else " *+"}|[^"{mark}]*+)'
    well_formed = re.compile(rf"{value}(?:{mark}{value})*+")
    inner = re.compile(rf'\\"(?![{mark}"]|$)')

    def respelled(line: str) -> str:
        # In "C:\data\" the quote does end the text.
        spellings = (line, line.replace('\\"', '""'), inner.sub('""', line))
        return next(filter(well_formed.fullmatch, spellings), spellings[-1])

    return [respelled(line) if '\\"' in line else line for line in lines]
