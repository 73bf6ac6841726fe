"""The words in our own Markdown and TOML files, in the pieces by which they are translated."""

import re
import tomllib
from pathlib import Path
from typing import Any

from core.language import ENGLISH, language, tr

# The keys whose values are words, in tours, lessons and weeks.
WORDED_KEYS = {
    *("title", "summary", "text", "question", "answer", "choices", "correct", "why"),
    *("shows", "after", "aims"),
}
WRAPPED_LINE = re.compile(r"(?<!\$\$)\n *+(?!\d+\. |[-*] |\||\$\$)")
NO_WORDS = re.compile(r"\$\$.+?\$\$|\$[^$]+\$|\{\{.+?\}\}", re.DOTALL)


def paragraphs(markdown: str) -> list[str]:
    """Each on one line, apart from the items of a list, so that no translation hangs on a wrap."""
    return [WRAPPED_LINE.sub(" ", it) for it in re.split(r"\n\s*\n", markdown.strip())]


def is_worded(text: str) -> bool:
    return r"\text{" in text or bool(re.search(r"[A-Za-z]{2}", NO_WORDS.sub("", text)))


def translated_markdown(markdown: str) -> str:
    return markdown if language() is ENGLISH else "\n\n".join(map(tr, paragraphs(markdown)))


def read_translated(path: Path) -> dict[str, Any]:
    """One of our own TOML files."""
    return dict(translated_toml(tomllib.loads(path.read_text(encoding="utf-8")), path.stem))


def translated_toml(value: Any, key: str = "") -> Any:
    if key == "glossary":
        forms = language().forms
        return {forms.get(term, [term])[-1]: tr(meaning) for term, meaning in value.items()}
    if isinstance(value, dict):
        return {name: translated_toml(inner, name) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(translated_toml(inner, key) for inner in value)
    return tr(value) if key in WORDED_KEYS and isinstance(value, str) else value
