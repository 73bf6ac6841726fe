"""Whole sentences with named blanks, looked up in the gettext catalogue of the reader's language.

`make messages` finds the calls of these three functions, so each takes a plain string literal.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

_ENGLISH = NullTranslations()
_catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=_ENGLISH)


def tr(message: str, /, **blanks: object) -> str:
    """`tr("The error is {error}.", error=error)`. With no blanks, braces stay: TeX has its own."""
    translated = _catalogue.get().gettext(message)
    return translated.format(**blanks) if blanks else translated


def trn(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """`trn("{count} data set", "{count} data sets", count)`."""
    return _catalogue.get().ngettext(singular, plural, count).format(count=f"{count:,}", **blanks)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. It goes through `tr` where it is shown."""
    return message


@contextmanager
def speaking(catalogue: NullTranslations) -> Iterator[None]:
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)
