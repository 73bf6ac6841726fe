"""Whole sentences with named blanks, looked up in the gettext catalogue of the reader's language.

`make messages` finds the calls of `tr`, `trn` and `N_`, so each takes a plain string literal.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    # By the English, or its singular: the translation, in each of its plural forms.
    forms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    plural: Callable[[int], int] = lambda count: int(count != 1)  # which form a count takes
    in_scripts: Sequence[str] = ()  # the sentences that the browser needs


ENGLISH = Language("en")
_spoken = ContextVar("language", default=ENGLISH)
language = _spoken.get


class _Constant(str):
    source: str
    blanks: Mapping[str, object]

    def __str__(self) -> str:
        return tr(self.source, **self.blanks)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def N_(message: str, /, **blanks: object) -> str:
    """A constant that is made before anyone asks, such as a label: `N_("Keep {it}", it=TITLE)`.

    It compares as its English. It is in the reader's language wherever it is written out: by `tr`
    or `str`, in a blank or an f-string, and in a scene.
    """
    constant = _Constant(message.format(**blanks) if blanks else message)
    constant.source, constant.blanks = message, blanks
    return constant


def tr(message: str, /, **blanks: object) -> str:
    """`tr("The error is {error}.", error=error)`. With no blanks, braces stay: TeX has its own."""
    if isinstance(message, _Constant):
        return tr(message.source, **message.blanks, **blanks)
    translated = _spoken.get().forms.get(message, (message,))[0]
    return translated.format(**blanks) if blanks else translated


def trn(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """`trn("{count} data set", "{count} data sets", count)`."""
    spoken = _spoken.get()
    forms = spoken.forms.get(singular)
    form = forms[spoken.plural(int(count))] if forms else singular if count == 1 else plural
    return form.format(count=f"{count:,}", **blanks)


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    token = _spoken.set(chosen)
    try:
        yield
    finally:
        _spoken.reset(token)


def per_language(make: Callable[..., T]) -> Callable[..., T]:
    """`functools.lru_cache`, for what holds words."""
    kept = lru_cache(32)(lambda _, *given: make(*given))
    return wraps(make)(lambda *given: kept(language(), *given))
