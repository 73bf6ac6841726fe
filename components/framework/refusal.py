"""A refusal that the user can answer with a control."""

from collections.abc import Mapping

from core.checks import InputError


class CorrectableError(InputError):
    """`remedies` names the menus that could help, each with its options if not its usual ones."""

    def __init__(self, message: str, remedies: Mapping[str, Mapping[str, str] | None]) -> None:
        super().__init__(message)
        self.remedies = remedies
