"""The fold-out note of each view: `notes/<lab>.md`, with a `# <view>` heading before each."""

import re

from components.framework.files import LESSONS


def notes_for(lab_name: str) -> dict[str, str]:
    text = (LESSONS / "notes" / f"{lab_name}.md").read_text(encoding="utf-8")
    _, *pieces = re.split(r"^# (.+)$", text, flags=re.MULTILINE)
    return {view: note.strip() for view, note in zip(pieces[::2], pieces[1::2], strict=True)}
