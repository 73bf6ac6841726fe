"""The jargon that a page explains where it first appears."""

import tomllib

from components.framework.files import LESSONS
from components.labs.catalogue import LABS, lesson_of


def glossary(lab_name: str) -> dict[str, str]:
    own = lesson_of(lab_name).get("glossary", {}) if lab_name in LABS else {}
    return {**tomllib.loads((LESSONS / "glossary.toml").read_text(encoding="utf-8")), **own}
