"""Write rows as CSV that is safe to open in a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from numbers import Real

# A spreadsheet that separates on semicolons or tabs starts a new cell after each of them.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV text in which numbers stay numbers and no text can run as a formula.

    None and NaN are empty cells. Encode it as "utf-8-sig" for Excel to show accents.
    """
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> str:
    if value is None or (isinstance(value, Real) and math.isnan(value)):
        return ""
    text = str(value)
    if (isinstance(value, Real) and math.isfinite(value)) or _NEGATIVE_NUMBER.fullmatch(text):
        return text
    return _FORMULA_START.sub("'", text)
