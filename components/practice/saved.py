"""Practice with no server: a week as one file, or every week in the saved site."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import orjson

from components.page.pages import Page
from components.practice.catalogue import exercises, week_title
from components.practice.encoding import question_json
from components.practice.page import PRACTICE, course
from components.saving.document import Document
from components.saving.packing import packed
from components.saving.parcels import Parcel
from components.saving.workers import computed
from core.language import tr

VARIANTS = 10
Names = Mapping[str, Sequence[str]]  # of each exercise's parcels


def question_parcel(exercise: str, variant: int) -> Parcel:
    return Parcel.of(packed(orjson.loads(question_json(exercises()[exercise].variant(variant)))))


def question_parcels(offered: Iterable[str]) -> tuple[Names, list[Parcel]]:
    made = computed(_variants, keys := list(offered), tr("Setting questions"))
    names = {key: [it.name for it in parcels] for key, parcels in zip(keys, made, strict=True)}
    return names, list({it.name: it for parcels in made for it in parcels}.values())


def _variants(exercise: str) -> list[Parcel]:
    return [question_parcel(exercise, variant) for variant in range(VARIANTS)]


def saved_page(names: Names, week: int | None = None, scorm: bool = False) -> Page:
    data = course({name: exercises()[name] for name in names})
    saved = {"parcels": names, "week": week, "scorm": scorm}
    return replace(PRACTICE, data=lambda: data | {"saved": saved})


def with_practice(pages: Sequence[Page]) -> tuple[list[Page], list[Parcel]]:
    """A site's pages, and the questions that they need."""
    names, parcels = question_parcels(exercises())
    return [saved_page(names) if page is PRACTICE else page for page in pages], parcels


def file_title(week: int) -> str:
    return tr("Practice for week {week}: {title}", week=week, title=week_title(week))


def around_questions(week: int, names: Names, scorm: bool) -> tuple[str, str]:
    """One file is these, with its questions' parcels between them."""
    document = Document([saved_page(names, week, scorm)], [], opening=f"./practice?week={week}")
    head, plotly, foot = document.around_scenes(file_title(week))
    return head, plotly + foot
