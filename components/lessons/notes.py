"""The fold-out note of each view: the lab's `notes.md`, with a `# <view>` heading before each.

Under `# <view>, or the model’s`, a family's own note, or its note in `notes/models.md`, is shown.
"""

import re
from pathlib import Path

from components.framework.files import LESSONS
from components.framework.passages import translated_markdown
from components.labs.catalogue import LABS, folder_of
from components.teaching.families import FAMILIES
from core.language import tr

NOTES = LESSONS / "notes"  # of the models, and of pages that are not in the catalogue
BY_MODEL = ", or the model’s"


def notes_for(lab_name: str) -> dict[str, str]:
    """By view, and by "<view> <model>"."""
    path = folder_of(lab_name) / "notes.md" if lab_name in LABS else NOTES / f"{lab_name}.md"
    notes, models = {}, _sections(NOTES / "models.md")
    models |= {name: tr(family.note) for name, family in FAMILIES.items() if family.note}
    for heading, note in _sections(path).items():
        view = heading.removesuffix(BY_MODEL)
        notes[view] = note
        if view != heading:
            notes |= {f"{view} {model}": own for model, own in models.items()}
    return notes


def _sections(path: Path) -> dict[str, str]:
    _, *pieces = re.split(r"^# (.+)$", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    notes = (translated_markdown(note.strip()) for note in pieces[1::2])
    return dict(zip(pieces[::2], notes, strict=True))
