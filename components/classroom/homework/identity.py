"""A student ID sets a sample. Handed-in work depends on this, so it must never change."""

import hashlib
import re
import unicodedata

from core.checks import InputError

LONGEST_ID = 80


def plain_id(typed: str) -> str:
    """The same for "S 012-345" and "s012345", and for the 007 that a spreadsheet made into 7."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).casefold())
    return letters.lstrip("0") or letters[:1]


def seed_for(assignment: str, typed_id: str) -> int:
    if not plain_id(typed_id) or len(typed_id) > LONGEST_ID:
        raise InputError(f"A student ID is 1 to {LONGEST_ID} letters and digits.")
    digest = hashlib.sha256(f"{assignment}\n{plain_id(typed_id)}".encode()).digest()
    return int.from_bytes(digest[:8]) % 10**9
