"""The course: thirteen weeks, which follow the chapters of ISL's second edition."""

from components.labs.catalogue import week_of
from core.language import N_, tr

CHAPTERS = {
    2: N_("Statistical learning"),
    3: N_("Linear regression"),
    4: N_("Classification"),
    5: N_("Resampling"),
    6: N_("Selection and shrinkage"),
    7: N_("Beyond linearity"),
    8: N_("Trees"),
    9: N_("Support vector machines"),
    10: N_("Deep learning"),
    11: N_("Survival analysis"),
    12: N_("Unsupervised learning"),
    13: N_("Multiple testing"),
}


def chapter_of(lab_name: str) -> int | None:
    """Chapter 2 takes the first two weeks. Each later week has its chapter's number."""
    week = week_of(lab_name)
    return week and max(week, 2)


def chapter_title(chapter: int | None) -> str:
    return f"{chapter} · {tr(CHAPTERS[chapter])}" if chapter else tr("For any week")
