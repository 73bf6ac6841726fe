"""Where the project's own files are, and a name for this exact release of them."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"
LESSONS = ROOT / "components" / "lessons"
LIBRARIES = ("contourpy", "dash", "numpy", "plotly", "scipy")


@cache
def release() -> str:
    """A digest of all that shapes a response. It is part of every address that may be cached."""
    digest = hashlib.sha256(" ".join(version(name) for name in LIBRARIES).encode())
    for folder in ("assets", "components", "core"):
        for path in sorted((ROOT / folder).rglob("*.*")):
            if "__pycache__" not in path.parts and path.is_file():
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]
