"""Arithmetic as it is written in a prompt or a worked solution."""

from collections.abc import Iterable

from components.framework.wording import signed


def added(terms: Iterable[float], decimals: int | None = None) -> str:
    """Such as "3 + 0.5 − 2"."""
    return " + ".join(signed(term, decimals) for term in terms).replace("+ −", "− ")
