"""The textbook figures that the labs recreate: each is a [[card]] of a lab's lesson.toml."""

from dataclasses import dataclass

from components.labs.catalogue import LABS, lesson_of
from components.lessons.course import chapter_of
from core.language import per_language


@dataclass(frozen=True)
class GalleryCard:
    lab: str
    chapter: int | None  # by default, the lab's
    after: str
    title: str
    settings: str = ""  # a query string
    figures: str = ""  # the ids of those that the thumbnail shows; by default, the first few

    @property
    def href(self) -> str:
        return f"./{LABS[self.lab].path}?{self.settings}".rstrip("?")


@per_language
def gallery_cards() -> list[GalleryCard]:
    return [
        GalleryCard(lab, **{"chapter": chapter_of(lab), **card})
        for lab in LABS
        for card in lesson_of(lab).get("card", ())
    ]
