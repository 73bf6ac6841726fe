"""From an export, and a key if it needs one, to its marking."""

from collections import Counter
from collections.abc import Sequence

from components.classroom.homework.block import SealedBlock
from components.classroom.homework.key import HomeworkKey, is_key
from components.classroom.homework.link_marks import LinkMarking
from components.classroom.homework.marks import Marking
from components.classroom.homework.sealed_marks import SealedMarking
from components.classroom.homework.sheet import Sheet
from components.framework.link import Link
from core.checks import InputError
from core.language import N_, tr
from core.wording import quoted

MISSING = N_("These answers are to a sealed homework. Marking them needs its key, {file}.")
WRONG = N_("This is the key of {title}, but the answers are to another homework. They need {file}.")


class NeedsKey(InputError):
    """The export is good, but its key is not at hand."""


def export_rows(data: bytes, name: str) -> list[list[str]]:
    from core.tables.reader import read_cells

    if is_key(data):
        raise InputError(tr("That is the homework’s key, and not the export of the answers."))
    return read_cells(data, name)


def marking_of(
    rows: Sequence[Sequence[str]],
    key: HomeworkKey | None = None,
    column: str = "",
    handout: Link | None = None,
) -> Marking:
    sheet = Sheet(rows, column, key.name if key else "")
    blocks = [entry.block for entry in sheet.entries if entry.block]
    sealed = Counter(it.assignment for it in blocks if isinstance(it, SealedBlock))
    # One student may have pasted her answer to an earlier homework.
    if key and sealed[key.name] == max(sealed.values(), default=1):
        return SealedMarking(sheet, key)
    if 2 * sealed.total() <= len(blocks):
        return LinkMarking(sheet, handout)
    file = quoted(key_file(sealed.most_common(1)[0][0]))
    said = tr(WRONG, title=quoted(key.terms.title), file=file) if key else tr(MISSING, file=file)
    raise NeedsKey(said)


def key_file(name: str) -> str:
    return f"homework-{name}-key.json"
