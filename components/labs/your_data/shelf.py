"""The tables that a link can open: the examples, and those of an instructor's folder."""

from functools import cache

from components.framework.files import table_files
from core.checks import InputError
from core.tables import limits
from core.tables.examples import EXAMPLES, Example

OWN = "own"


@cache
def shelf() -> dict[str, Example]:
    """By link value, which for an instructor's table is its file's name without the ending."""
    tables = dict(EXAMPLES)
    for file_name, content in table_files().items():
        name = file_name.rpartition(".")[0].strip()
        if name in (OWN, *tables):
            raise InputError(f"In UCURVE_TABLES, the name of {file_name} is taken. Rename it.")
        if len(content) > limits.MAX_BYTES:
            raise InputError(f"In UCURVE_TABLES, {file_name} is larger than {limits.SIZE_LIMIT}.")
        tables[name] = Example(name, file_name, content=content)
    return tables
