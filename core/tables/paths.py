"""A script may name a file by its path, where a lab sends its bytes and its name."""

import inspect
from collections.abc import Callable
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from core.checks import InputError
from core.tables import limits
from core.wording import quoted

R = TypeVar("R")


def or_from_path(read: Callable[..., R]) -> Callable[..., R]:
    """Lets a path stand for `data`. The `name` after it may then be left out."""
    signature = inspect.signature(read)

    def gives_name(*arguments: Any, **options: Any) -> bool:
        try:
            given = signature.bind(b"", *arguments, **options).arguments
        except TypeError:
            return False
        return isinstance(given.get("outcome", ""), str)  # or those are the inputs, one place early

    @wraps(read)
    def reading(data: Any, *arguments: Any, **options: Any) -> R:
        if isinstance(data, str | PathLike):
            if not gives_name(*arguments, **options):
                arguments = (Path(data).name, *arguments)
            data = file_bytes(data)
        return read(data, *arguments, **options)

    return reading


def file_bytes(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(limits.MAX_BYTES + 1)  # enough to know that it is too large
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"{quoted(path)} cannot be opened: {reason}. Give the path or the bytes of a file."
        ) from None
