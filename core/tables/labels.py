"""The cells of a text column → its labels: which are missing, and which are one label."""

import re
import unicodedata
from collections import Counter

from core.language import tr
from core.tables.numerals import MISSING
from core.tables.remedies import Notice
from core.wording import quoted

_REGION = re.compile(r"EU|EMEA|APAC|LATAM|(?i:europe|asia)")
_GENOTYPE = re.compile(r"(?:([a-z])/?\1 ?)+")
_TRUTHS = ("TRUE", "FALSE")
_INITIALS = set("mfwynt")  # of male and female, yes and no, true and false


def labels_of(
    name: str, counts: Counter[str], na_among_numbers: bool
) -> tuple[dict[str, str], list[Notice]]:
    """The label for each spelling that is not missing, given how often each is written."""
    present = Counter({cell: count for cell, count in counts.items() if cell not in MISSING})
    labels, notices = _in_one_case(present), []
    if other := next(
        (cell for cell in labels if labels[cell] != cell and labels[cell] not in _TRUTHS), None
    ):
        said = tr(
            "In {name}, {one} is read as {other}.",
            name=quoted(name),
            one=quoted(other),
            other=quoted(labels[other]),
        )
        notices.append(Notice(said))
    if counts["NA"] and _is_na_a_label(counts["NA"], present, na_among_numbers):
        labels["NA"] = "NA"
        said = tr(
            "In {name}, “NA” is a label. If it means missing, leave those cells empty.",
            name=quoted(name),
        )
        notices.append(Notice(said))
    elif present and 5 * counts["NA"] > counts.total():
        said = tr(
            "In {name}, “NA” counts as missing. If it is a label, spell it out.", name=quoted(name)
        )
        notices.append(Notice(said))
    return labels, notices


def _is_na_a_label(count: int, others: Counter[str], na_among_numbers: bool) -> bool:
    """It is North America beside other regions, and a code beside codes that are no commoner."""
    if any(map(_REGION.fullmatch, others)):
        return True
    codes = all(re.fullmatch("[A-Z]{1,4}", label) for label in others)
    like_na = any(len(label) == 2 for label in others.keys() - {"NO", "OK", "SI", "JA", "UP", "ON"})
    return codes and like_na and not na_among_numbers and 2 * count >= min(others.values())


def _plain(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def _in_one_case(counts: Counter[str]) -> dict[str, str]:
    """Each spelling's commonest form, unless case has a meaning: Aa and aa, A and a, mW and MW."""
    usual = {_plain(cell): cell for cell, _ in reversed(counts.most_common())}
    others = [cell for cell in counts if cell != usual[_plain(cell)]]
    if all(word.upper() in _TRUTHS for word in usual):
        return {cell: cell.upper() for cell in counts}
    symbols = {_plain(cell) for cell in counts if re.fullmatch(r"\w|m[A-Z][a-z]?", cell)}
    symbols -= _INITIALS if len(usual) > 1 else set()
    as_symbols = sum(counts[cell] for cell in others if _plain(cell) in symbols)
    if 5 * as_symbols > counts.total() or len(counts) == counts.total() > 20:  # the latter are ids
        return {cell: cell for cell in counts}
    return {
        cell: cell if _GENOTYPE.fullmatch(_plain(cell)) else usual[_plain(cell)] for cell in counts
    }
