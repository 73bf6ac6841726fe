"""Build the wheel with one top-level name, `ucurve`, so that it is safe beside anything else.

The checkout's modules import each other as `core` and `components`. In the wheel they all lie below
`ucurve`, so this hook copies them there with their imports renamed. Line numbers stay as they are.
"""

import ast
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "ucurve"
PARTS = ("app", "core", "components")


class BelowOneName(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._copies = TemporaryDirectory()
        if version == "editable":
            return
        root = Path(self.root)
        modules = {"__init__.py": root / "ucurve.py", "app.py": root / "app.py"}
        for part in PARTS:
            modules |= {
                path.relative_to(root).as_posix(): path for path in root.glob(f"{part}/**/*.py")
            }
        for name, path in modules.items():
            copy = Path(self._copies.name, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(with_renamed_imports(path.read_bytes(), name))
            build_data["force_include"][str(copy)] = name  # `sources` puts it below PACKAGE

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._copies.cleanup()


def with_renamed_imports(source: bytes, name: str) -> bytes:
    lines = source.splitlines(keepends=True)
    for node in ast.walk(ast.parse(source, name)):
        if isinstance(node, ast.Import) and any(_is_ours(alias.name) for alias in node.names):
            raise ValueError(f"{name}, line {node.lineno}: write this import as `from … import …`.")
        if isinstance(node, ast.ImportFrom) and not node.level and _is_ours(node.module or ""):
            line, start = lines[node.lineno - 1], node.col_offset + len("from ")
            lines[node.lineno - 1] = line[:start] + f"{PACKAGE}.".encode() + line[start:]
    return b"".join(lines)


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in PARTS
