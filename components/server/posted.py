"""The JSON body of a request, checked against what its route takes."""

from typing import Annotated, Self

from flask import request
from pydantic import BaseModel, Field, ValidationError

from core.checks import InputError
from core.language import tr

Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]  # PostgreSQL can store no NUL


class Posted(BaseModel):
    @classmethod
    def read(cls, most_bytes: int | None = None) -> Self:
        request.max_content_length = most_bytes
        try:
            return cls.model_validate_json(request.get_data(), strict=True)
        except ValidationError:
            said = tr("The request is not one that this page makes. Reload it, and try again.")
            raise InputError(said) from None
