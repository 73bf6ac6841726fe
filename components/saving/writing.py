"""Write a saved page or site whole, or not at all."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from components.saving.making import PARCELS
from core.checks import InputError
from core.language import N_, tr

MARK = 'content="U-Curve saved page'


def require_writable(path: Path, *, folder: bool) -> None:
    """Asked before the work, which may take minutes."""
    if path.exists() and path.is_dir() != folder:
        said = N_("-o must name a file, and {path} is a folder.")
        if folder:
            said = N_("-o must name a folder, and {path} is a file.")
        raise InputError(tr(said, path=path))
    if path.exists() and not (folder or path.is_file()):
        raise InputError(tr("-o must name an ordinary file, and {path} is not one.", path=path))
    if folder and any(not _is_ours(file) for file in path.glob("*.html")):
        raise InputError(
            tr("{path} has web pages that U-Curve did not make. Name another folder.", path=path)
        )
    home = path if folder and path.exists() else path.parent
    try:
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise InputError(
            tr(
                "Cannot write {path}: {home}: {strerror}.",
                path=path,
                home=home,
                strerror=error.strerror,
            )
        ) from None


def _is_ours(page: Path) -> bool:
    return MARK.encode() in page.read_bytes()[:1000]


def write_file(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".ucurve-") as draft:
        (Path(draft) / path.name).write_bytes(data)
        os.replace(Path(draft) / path.name, path)


def write_site(folder: Path, files: Mapping[str, str]) -> None:
    """An earlier site there is replaced. Other files, such as CNAME, stay."""
    home = folder if folder.exists() else folder.parent
    with tempfile.TemporaryDirectory(dir=home, prefix=".ucurve-") as temporary:
        draft = Path(temporary)
        (draft / PARCELS).mkdir()
        for name, text in files.items():
            (draft / name).write_text(text, encoding="utf-8", newline="")
        (folder / PARCELS).mkdir(parents=True, exist_ok=True)
        earlier = [*folder.glob("*.html"), *folder.glob(f"{PARCELS}/{'[0-9a-f]' * 16}.js")]
        for name in files:
            os.replace(draft / name, folder / name)
    for path in earlier:
        if path.relative_to(folder).as_posix() not in files:
            path.unlink()
