"""The fold-out note of each view: `notes/<lab>.md`, with a `# <view>` heading before each.

Under `# <view>, or the model’s`, a family with a note in `notes/models.md` shows that instead.
"""

import re

from components.framework.files import LESSONS

BY_MODEL = ", or the model’s"


def notes_for(lab_name: str) -> dict[str, str]:
    """By view, and by "<view> <model>"."""
    notes = {}
    for heading, note in _sections(lab_name).items():
        view = heading.removesuffix(BY_MODEL)
        notes[view] = note
        if view != heading:
            notes |= {f"{view} {model}": own for model, own in _sections("models").items()}
    return notes


def _sections(name: str) -> dict[str, str]:
    text = (LESSONS / "notes" / f"{name}.md").read_text(encoding="utf-8")
    _, *pieces = re.split(r"^# (.+)$", text, flags=re.MULTILINE)
    return {title: note.strip() for title, note in zip(pieces[::2], pieces[1::2], strict=True)}
