"""A view's address. Links are only ever parsed, and never fetched.

assets/player/query.js reads them in the same way, and tests/support/links.json tests both.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from components.framework.answers import HIDE
from components.framework.lab import Lab, Scene
from components.framework.settings import Setting
from components.framework.values import LinkValues
from core.checks import InputError
from core.language import tr
from core.wording import shortened

# Keys that change the page around a lab, but no number in it. No setting may take one.
PAGE_KEYS = (
    *("tour", "step", "present", "embed", "question", "without", "assignment", "lang"),
    *("week", "topic"),  # of practice
)
OWN_SAMPLE = "own"  # as a seed: each browser draws one, and keeps it


@dataclass(frozen=True)
class Link:
    lab: Lab
    texts: Mapping[str, str]  # settings, and the keys of the page around them

    @classmethod
    def read(cls, address: str, labs: Mapping[str, Lab]) -> "Link":
        """From any server, below any prefix, or from a saved page or site."""
        # The host is not looked at, and may well be a blank such as [your-server].
        parts = urlsplit("./" + re.sub(r"^(\w+:)?//[^/?#]*", "", address.strip()))
        if parts.fragment.startswith("/"):
            parts = urlsplit(f".{parts.fragment}")
        pages = {name: lab for lab in labs.values() for name in (lab.name, lab.path)}
        page = re.sub(r"(^index)?\.html$", "", parts.path.rstrip("/").rpartition("/")[2])
        if page not in pages and parts.path.endswith("/"):
            page = ""  # it was the folder below which the site is served
        if page not in pages or not address.strip():
            paths = ", ".join(f"/{lab.path}" for lab in labs.values())
            said = tr(
                "This links to “{page}”, which is not a lab. The labs are {paths}.",
                page=shortened(page, 80),
                paths=paths,
            )
            raise InputError(said)
        link = cls(pages[page], _read_query(f"{parts.query}&{parts.fragment}"))
        return link.without(link._kept_in("memory"))

    def __str__(self) -> str:
        """Relative to the site's root. No link holds a table."""
        query = urlencode(self.public().texts, safe=",")
        fragment = urlencode(self.only(self._kept_in("fragment")).texts)
        return f"./{self.lab.path}?{query}".rstrip("?") + f"#{fragment}".rstrip("#")

    @property
    def settings(self) -> dict[str, Setting[Any]]:
        return {setting.key: setting for setting in self.lab.settings}

    @property
    def hidden(self) -> set[str]:
        """The kinds of answer that wait for Reveal."""
        return set(HIDE.parse(self.texts.get(HIDE.key, "")))

    @property
    def withheld(self) -> set[str]:
        """The controls that the author keeps from the reader. The list may end a sentence."""
        return set(re.findall(r"[\w-]+", self.texts.get("without", "").lower()))

    @property
    def damaged(self) -> list[str]:
        """The keys whose text means nothing, so that a default would be shown in its place."""
        values = LinkValues(self.lab.settings, self.bare().texts)
        given = {key for key, setting in self.settings.items() if values.given(setting)}
        return [key for key in self.bare().texts if key not in given]

    def changed(self, changes: Mapping[str, str | None]) -> "Link":
        """None takes a key out."""
        merged = {**self.texts, **changes}.items()
        return replace(self, texts={key: text for key, text in merged if text is not None})

    def only(self, keys: Collection[str]) -> "Link":
        return self.without([key for key in self.texts if key not in keys])

    def without(self, keys: Collection[str]) -> "Link":
        return self.changed(dict.fromkeys(keys))

    def public(self) -> "Link":
        """With none of a user's own points or table."""
        return self.without(self._kept_in("fragment", "memory"))

    def bare(self) -> "Link":
        """The lab's own settings, with nothing hidden. The default sample stands for one's own."""
        own = ["seed"] if self.texts.get("seed") == OWN_SAMPLE else []
        return self.only(self.settings).without(own)

    def scene(self) -> Scene:
        """The current frame alone, finished, with nothing hidden."""
        return self.lab.finished_scene(self.bare().texts, draft=True)

    def _kept_in(self, *places: str) -> list[str]:
        return [setting.key for setting in self.lab.settings if setting.kept_in in places]


def _read_query(query: str) -> dict[str, str]:
    """A link that is damaged on its way to a class must still hide what it was meant to."""
    texts: dict[str, str] = {}
    mended = re.sub("&(amp(;|%3B))+", "&", query, flags=re.IGNORECASE)
    for name, text in parse_qsl(mended, keep_blank_values=True):
        key = name.lower()
        before = texts.get(key) if key in ("hide", "without") else None
        texts[key] = ",".join(filter(None, [before, text]))
    return texts
