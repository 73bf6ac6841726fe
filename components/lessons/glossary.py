"""The jargon that a page explains where it first appears."""

from components.framework.files import LESSONS
from components.framework.passages import read_translated
from components.labs.catalogue import LABS, lesson_of


def glossary(lab_name: str) -> dict[str, str]:
    own = lesson_of(lab_name).get("glossary", {}) if lab_name in LABS else {}
    return {**read_translated(LESSONS / "glossary.toml"), **own}
