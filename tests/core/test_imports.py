import ast
import sys
from pathlib import Path

import core

ROOT = Path(core.__file__).parent
ALLOWED = sys.stdlib_module_names | {"core", "numpy", "scipy", "contourpy", "sklearn", "cachetools"}
ALLOWED |= {"joblib", "tqdm"}
GIVE_FRAMES = {"schema.py", "wiring.py", "given.py"}
FOR_TABLES = {"pandas", "chardet", "orjson"}
FOR_TABLES |= {"python_calamine", "pyreadstat", "rdata"}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.split(".")[0]


def test_core_knows_nothing_of_the_web_and_keeps_pandas_to_tables():
    files = list(ROOT.rglob("*.py"))
    assert len(files) > 20
    for path in files:
        in_tables = path.relative_to(ROOT).parts[0] == "tables" or path.name in GIVE_FRAMES
        assert set(imported(path)) <= ALLOWED | (FOR_TABLES if in_tables else set()), path
