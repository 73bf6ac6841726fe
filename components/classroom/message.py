"""The small JSON body of a classroom request. Secrets travel here, where no log sees them."""

from typing import Any, TypeVar

import orjson
from flask import request

from core.checks import InputError

T = TypeVar("T")
LARGEST_MESSAGE = 16 * 2**10


class Message:
    def __init__(self) -> None:
        request.max_content_length = LARGEST_MESSAGE
        try:
            self._fields: Any = orjson.loads(request.get_data())
        except orjson.JSONDecodeError:
            self._fields = None
        if not isinstance(self._fields, dict):
            raise InputError("The request must be a JSON object.")

    def get(self, name: str, default: T) -> T:
        """A field, which must be of the same type as its default."""
        value = self._fields.get(name, default)
        too_large = type(value) is int and abs(value) > 10**9
        if type(value) is not type(default) or too_large or "\0" in str(value):
            raise InputError(f"The request’s “{name}” cannot be used.")
        return value

    def texts(self, name: str) -> dict[str, str]:
        given: dict[str, Any] = self.get(name, {})
        if not all(isinstance(text, str) and "\0" not in text for text in given.values()):
            raise InputError(f"The request’s “{name}” must hold only texts.")
        return given
