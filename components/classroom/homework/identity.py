"""A student ID sets a sample. Handed-in work depends on this, so it must never change.

assets/classroom/identity.js has the twins of what a sealed homework's file works out.
"""

import hashlib
import re
import unicodedata
import zlib
from collections.abc import Callable

from core.checks import InputError
from core.language import tr

LONGEST_ID = 80


def plain_id(typed: str, fold: Callable[[str], str] = str.casefold) -> str:
    """The same for "S 012-345" and "s012345", and for the 007 that a spreadsheet made into 7."""
    letters = re.sub(r"[\W_]", "", fold(unicodedata.normalize("NFKC", typed)))
    return letters.lstrip("0") or letters[:1]


def seed_for(assignment: str, typed_id: str) -> int:
    """For a link with `assignment=`."""
    if not plain_id(typed_id) or len(typed_id) > LONGEST_ID:
        raise InputError(
            tr("A student ID is 1 to {longest_id} letters and digits.", longest_id=LONGEST_ID)
        )
    digest = hashlib.sha256(f"{assignment}\n{plain_id(typed_id)}".encode()).digest()
    return int.from_bytes(digest[:8]) % 10**9


def sample_for(assignment: str, typed_id: str, samples: int) -> int:
    """Her place in a sealed homework's pool."""
    return _checksum(assignment, typed_id) % samples


def check_for(assignment: str, typed_id: str, setting: str, level: str) -> str:
    """It tells damage from a choice. It is no signature: she may choose any level anyway."""
    return f"{_checksum(assignment, typed_id, setting, level):08x}"


def _checksum(assignment: str, typed_id: str, *more: str) -> int:
    # A browser has no case folding, and lends its hashes to no page that came over http.
    return zlib.crc32("\n".join([assignment, plain_id(typed_id, str.lower), *more]).encode())
