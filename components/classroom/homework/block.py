"""Read what a student pasted into the learning platform.

Format 1 is written by assets/classroom/assignment.js:

    U-Curve answer 1, assignment k3x9qa
    ID: 20417
    Link: https://…/?k=21&seed=80412963
    Answer: …
    Reason: …

The answers that "Copy my answer" gives without an assignment begin "U-Curve:" and end in a link.
"""

import html
import re
from contextlib import suppress
from dataclasses import dataclass

from components.framework.link import Link
from components.labs.catalogue import LABS
from core.checks import InputError
from core.language import N_, tr

FORMAT = "1"
LONGEST_TEXT = 20_000
DAMAGED = N_("Its link is damaged or cut short.")
# A platform may keep line breaks, or turn them into spaces, into tags or into nothing.
_HEADING = re.compile(r"U-Curve\s+answer\s+(\d+),\s+assignment\s+(\S+?)\s*ID:")
_FIELDS = re.compile(r"(.{0,200}?)Link:\s*(.*?)(?:(Answer:)(.*?)(?:Reason:(.*))?)?$", re.S)
# What a platform adds to a link when it turns a page into text: "[1]", or the link again.
_FOOTNOTE = re.compile(r"\[\d+\]|[<(\[]https?://\S+[>)\]]")
_ADDRESS = re.compile(r"(?:https?|file)://[^\s<>\"]+")
_MARKUP = re.compile(r"<(p|br|div|a|span|pre)(\s+[\w-]+=[^<>]*)?\s*/?>", re.I)  # not "n<p and K>9"
_BREAK, _TAG = re.compile(r"<br\b[^<>]*>|</(p|div|li)>", re.I), re.compile(r"</?[a-zA-Z][^<>]*>")


@dataclass(frozen=True)
class Block:
    link: Link
    assignment: str = ""
    id: str = ""
    answer: str = ""
    reason: str = ""
    pasted: str = ""  # the whole text, if it is of the kind that quotes its numbers
    damaged: bool = False  # so the link does not say what she chose


def is_block(cell: str) -> bool:
    return bool(_HEADING.search(_plain(cell))) or ("U-Curve:" in cell and "://" in cell)


def read_block(cell: str) -> Block:
    text = _plain(cell)
    *_, heading = None, *_HEADING.finditer(text)  # of two attempts, the last counts
    if heading is None:
        link = _last_link(text)
        return Block(link, pasted=text, damaged=bool(link.damaged))
    if heading[1] != FORMAT:
        raise InputError(tr("It comes from a newer release of U-Curve."))
    fields = _FIELDS.match(text, heading.end())
    if not (fields and fields[2].strip()):
        raise InputError(tr("Its link is missing."))
    id, written, goes_on, answer, reason = (field.strip() for field in fields.groups(""))
    address, *rest = written.split()
    # A link with nothing after it was cut, and one with more of itself after it was broken.
    damaged = not goes_on or not all(map(_FOOTNOTE.fullmatch, rest))
    link = _link(address)
    return Block(link, heading[2], id, answer, reason, damaged=damaged or bool(link.damaged))


def _plain(cell: str) -> str:
    text = cell[:LONGEST_TEXT]
    if _MARKUP.search(text):
        text = html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
    return text.replace("&amp;", "&")


def _link(address: str) -> Link:
    if not _ADDRESS.fullmatch(address := address.strip("<>")) or address.endswith(("…", "...")):
        raise InputError(tr(DAMAGED))
    return Link.read(address.rstrip(".,;)"), LABS)


def _last_link(text: str) -> Link:
    """A copied answer ends in its link, though its question or a remark may hold others."""
    copied = "U-Curve:" in text
    last_first = _ADDRESS.findall(text)[::-1]
    for address in sorted(last_first, key=lambda it: "?" not in it):
        with suppress(InputError):
            link = _link(address)
            if copied or link.bare().texts:
                return link
    raise InputError(tr("It holds no link to a lab."))
