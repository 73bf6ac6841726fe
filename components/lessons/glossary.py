"""The jargon that a page explains where it first appears."""

import tomllib
from functools import cache

from components.framework.files import LESSONS


@cache
def glossary() -> dict[str, str]:
    return tomllib.loads((LESSONS / "glossary.toml").read_text(encoding="utf-8"))
