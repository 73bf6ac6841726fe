"""Read what a student pasted into the learning platform.

A sealed homework writes format 2 (assets/classroom/sealed.js), and a link with `assignment=`
format 1 (assets/classroom/assignment.js):

    U-Curve answer 2, assignment 5be0c1d7       U-Curve answer 1, assignment k3x9qa
    ID: 20417                                   ID: 20417
    Choice: k = 21                              Link: https://…/?k=21&seed=80412963
    Check: 0a41f6c2                             Answer: …
    Reason: …                                   Reason: …

The check leaves out the reason, which platforms respell and students go on editing.
The answers that "Copy my answer" gives with no assignment begin "U-Curve:" and end in a link.
"""

import html
import re
from contextlib import suppress
from dataclasses import dataclass

from components.classroom.homework.identity import check_for
from components.framework.link import Link
from components.labs.catalogue import LABS
from core.checks import InputError
from core.language import N_, tr

LONGEST_TEXT = 100_000
DAMAGED = N_("Its link is damaged or cut short.")
# A platform may keep line breaks, or turn them into spaces, into tags or into nothing.
_HEADING = re.compile(r"U\W?Curve\s*answer\s*(\d+),\s*assignment\s*(\S{1,400}?)\s*ID:")
_FIELDS = re.compile(r"(.{0,200}?)Link:\s*(.*?)(?:(Answer:)(.*?)(?:Reason:(.*))?)?$", re.S)
_SEALED_ID = re.compile(r".{0,200}?(?=Choice:|Check:|Reason:|$)", re.S)
_CHOICE = re.compile(r"Choice:\s*([\w-]+)\s*=\s*(-?[\d.]+)\s*Check:\s*([\da-f]{8})")
# What a platform adds to a link when it turns a page into text: "[1]", or the link again.
_FOOTNOTE = re.compile(r"\[\d+\]|[<(\[]https?://\S+[>)\]]")
_ADDRESS = re.compile(r"(?:https?|file)://[^\s<>\"]+")
_ATTRIBUTES = r"(\s+[\w:-]+=[^<>]*)?\s*/?>"  # so that "n<p and K>9" is no tag
_MARKUP = re.compile(rf"<(p|br|div|a|span|pre){_ATTRIBUTES}", re.I)
_BREAK = re.compile(rf"<br{_ATTRIBUTES}|</(p|div|li)>", re.I)
_TAG = re.compile(rf"</?[a-zA-Z][\w:]*{_ATTRIBUTES}")
_ENTITY = re.compile(r"&(#\d{1,6}|[a-z]{2,6});")  # with its semicolon, unlike a link's "&copy="
_UNSEEN = re.compile("[\u00ad\u200b\ufeff]|_x000D_")


@dataclass(frozen=True, kw_only=True)
class Block:
    assignment: str = ""
    id: str = ""
    answer: str = ""
    reason: str = ""
    damaged: bool = False  # so it does not say what she chose


@dataclass(frozen=True)
class LinkBlock(Block):
    link: Link
    pasted: str = ""  # the whole text, if it is of the kind that quotes its numbers


@dataclass(frozen=True)
class SealedBlock(Block):
    level: str = ""


def has_heading(cell: str) -> bool:
    return "Curve" in cell and bool(_HEADING.search(_plain(cell)))


def is_copied(cell: str) -> bool:
    return "U-Curve:" in cell and "://" in cell


def read_block(cell: str) -> Block:
    text = _plain(cell)
    *_, heading = None, *_HEADING.finditer(text)  # of two attempts, the last counts
    if heading is None:
        link = _last_link(text)
        return LinkBlock(link, text, damaged=bool(link.damaged))
    if heading[1] not in _FORMATS:
        raise InputError(tr("It comes from a newer release of U-Curve."))
    return _FORMATS[heading[1]](heading[2], text[heading.end() :])


def _linked(assignment: str, text: str) -> Block:
    fields = _FIELDS.match(text)
    if not (fields and fields[2].strip()):
        raise InputError(tr("Its link is missing."))
    id, written, goes_on, answer, reason = (field.strip() for field in fields.groups(""))
    address, *rest = written.split()
    link = _link(address)
    # A link with nothing after it was cut, and one with more of itself after it was broken.
    damaged = not goes_on or not all(map(_FOOTNOTE.fullmatch, rest)) or bool(link.damaged)
    return LinkBlock(
        link, assignment=assignment, id=id, answer=answer, reason=reason, damaged=damaged
    )


def _sealed(assignment: str, text: str) -> Block:
    named, reason = _SEALED_ID.match(text), text.partition("Reason:")[2].strip()
    id, chosen = named[0].strip() if named else "", named and _CHOICE.match(text, named.end())
    if not chosen or chosen[3] != check_for(assignment, id, chosen[1], chosen[2]):
        return SealedBlock(assignment=assignment, id=id, reason=reason, damaged=True)
    answer = f"{chosen[1]} = {chosen[2]}"
    return SealedBlock(chosen[2], assignment=assignment, id=id, answer=answer, reason=reason)


_FORMATS = {"1": _linked, "2": _sealed}


def _plain(cell: str) -> str:
    text = _UNSEEN.sub("", cell[:LONGEST_TEXT])
    if _MARKUP.search(text.partition("Reason:")[0]):  # a tag in the reason alone is her own
        text = _TAG.sub("", _BREAK.sub("\n", text))
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text).replace("&amp;", "&")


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
    raise InputError(tr("It holds nothing that “Copy my answer” gives."))
