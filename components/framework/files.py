"""Where the project's own files are, and a name for this exact release of them."""

import hashlib
import os
import re
import tomllib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from core.checks import InputError

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "assets"
LESSONS = ROOT / "components" / "lessons"
TOUR_NAME = "[!.]*.toml"
# Less the hidden files and the locks that spreadsheets leave beside an open workbook.
TABLE_NAME = re.compile(
    r"[^.~].*\.(csv|tsv|txt|data?|xlsx?|ods|dta|z?sav|rds|rda|rdata|arff)", re.I
)


def asset_names(pattern: str = "*.*") -> list[str]:
    """Scripts, styles and icons, as their addresses below static/ name them."""
    return sorted(path.relative_to(ASSETS).as_posix() for path in ASSETS.rglob(pattern))


def tour_files() -> list[Path]:
    """The tours that an instructor has added."""
    folder = os.environ.get("UCURVE_TOURS")
    if folder and not Path(folder).is_dir():
        raise InputError(f"UCURVE_TOURS must name a folder, and {folder} is not one.")
    return sorted(Path(folder).glob(TOUR_NAME)) if folder else []


@cache
def tour_bytes(path: Path) -> bytes:
    """Read once, so that `release` names the tour that is served, however the file is edited."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"The tour {path.name} cannot be read: {error.strerror}.") from None


@cache
def table_files() -> dict[str, bytes]:
    """An instructor's tables by file name. They are read once, so that `release` names them."""
    folder = os.environ.get("UCURVE_TABLES")
    if not folder:
        return {}
    try:
        paths = sorted(path for path in Path(folder).iterdir() if TABLE_NAME.fullmatch(path.name))
        return {path.name: path.read_bytes() for path in paths}
    except OSError as error:
        raise InputError(
            f"UCURVE_TABLES must name a folder of tables, but {error.filename}: {error.strerror}."
        ) from None


@cache
def release() -> str:
    """A digest of all that shapes a response. It is part of every address that may be cached."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    libraries = [re.split(r"[^\w.-]", line)[0] for line in project["dependencies"]]
    digest = hashlib.sha256(" ".join(map(version, libraries)).encode())
    ours = [
        path for part in ("assets", "components", "core") for path in (ROOT / part).rglob("*.*")
    ]
    for path in sorted(ours):
        if "__pycache__" not in path.parts and path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    for path in tour_files():
        digest.update(path.name.encode() + tour_bytes(path))
    for name, content in table_files().items():
        digest.update(name.encode() + content)
    return digest.hexdigest()[:12]
