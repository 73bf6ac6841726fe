"""The part of a link after its "?", read as assets/player/query.js reads it."""

import re
from urllib.parse import parse_qsl

OWN_SAMPLE = "own"  # as a seed: each browser draws one, and keeps it


def read_query(query: str) -> dict[str, str]:
    """A link that is damaged on its way to a class must still hide what it was meant to."""
    texts: dict[str, str] = {}
    mended = re.sub("&(amp(;|%3B))+", "&", query, flags=re.IGNORECASE)
    for name, text in parse_qsl(mended, keep_blank_values=True):
        key = name.lower()
        before = texts.get(key) if key in ("hide", "without") else None
        texts[key] = ",".join(filter(None, [before, text]))
    return texts


def listed(text: str) -> set[str]:
    """The keys in a list such as "noise,hide.", which has caught the end of a sentence."""
    return set(re.findall(r"[\w-]+", text.lower()))
