"""Numbers and missing values as people write them."""

import re

DECIMAL_MARKS = {".": "point", ",": "comma"}

MISSING = frozenset(
    {"", "?", ".", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
)
# Among words these may be real answers, so they mean "missing" only among numbers.
NO_NUMBER = frozenset(
    {marker.lower() for marker in MISSING} | {"-", "--", "–", "—", ":", "..", "...", "none", "n.a."}
)

_UNIT = re.compile(r"[$€£¥₹%]")
_PLAIN_CHARACTERS = str.maketrans(
    "０１２３４５６７８９．，＋－−–\u00a0\u202f\u2009’", "0123456789.,+---   '"
)
_NEGATIVE = re.compile(r"\(([0-9.,' ]+)\)|([0-9.,' ]+)-")
_CLOCK = re.compile(r"(-?)([0-9]{1,9}):([0-5][0-9]):([0-5][0-9](?:[.,][0-9]+)?)")


def _grammar(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}+(?:[{thousands} '][0-9]{{3}})++"
    lakhs = rf"[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}"
    digits = rf"(?:{grouped}|[0-9]++|{lakhs})(?:[{decimal}][0-9]*+)?|[{decimal}][0-9]+"
    return re.compile(rf"[+-]?(?:(?:{digits})(?:e[+-]?[0-9]+)?|inf|infinity)", re.I | re.A)


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}


def lacks_number(cell: str) -> bool:
    return cell.lower() in NO_NUMBER


def unit_of(cell: str) -> str:
    """The currency or per cent signs in a cell."""
    return "".join(_UNIT.findall(cell))


def plain(cell: str) -> str:
    """A cell without its unit, and with ordinary digits and a leading minus sign."""
    if not cell.isascii():
        cell = cell.translate(_PLAIN_CHARACTERS)
    if unit := _UNIT.search(cell):
        before, after = cell[: unit.start()].strip(), cell[unit.end() :].strip()
        if before in ("", "+", "-", "(") or after in ("", ")"):
            cell = before + after
    negative = cell.endswith((")", "-")) and _NEGATIVE.fullmatch(cell)
    return f"-{negative[1] or negative[2]}" if negative else cell


def value_of(cell: str, decimal: str) -> float | None:
    """The value of a plain cell under one decimal mark, if it is a number that way."""
    # The first test only saves time: no thousands separator follows the decimal mark.
    thousands = "," if decimal == "." else "."
    if 0 <= cell.find(decimal) < cell.find(thousands) or not _GRAMMARS[decimal].fullmatch(cell):
        return None
    return float(cell.replace(thousands, "").replace(",", ".").replace(" ", "").replace("'", ""))


def is_number(cell: str) -> bool:
    cell = plain(cell)
    return any(grammar.fullmatch(cell) for grammar in _GRAMMARS.values())


def seconds_of(cell: str) -> float | None:
    """The length of a time written as hours, minutes and seconds."""
    found = _CLOCK.fullmatch(cell)
    if found is None:
        return None
    seconds = 3600 * int(found[2]) + 60 * int(found[3]) + float(found[4].replace(",", "."))
    return -seconds if found[1] else seconds


def is_word(cell: str) -> bool:
    """Neither a number nor a mark for a missing one."""
    return not lacks_number(cell) and not is_number(cell)
