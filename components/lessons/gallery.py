"""The textbook figures that the labs recreate, as listed in gallery.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache

from components.framework.files import LESSONS


@dataclass(frozen=True)
class GalleryCard:
    lab: str
    after: str
    title: str
    settings: str  # a query string
    figures: str = ""  # the ids of those that the thumbnail shows; by default, the first few


@cache
def gallery_cards() -> list[GalleryCard]:
    listed = tomllib.loads((LESSONS / "gallery.toml").read_text(encoding="utf-8"))
    return [GalleryCard(lab, *row) for lab, rows in listed.items() for row in rows]
