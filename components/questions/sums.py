"""Arithmetic as it is written in a prompt or a worked solution."""

from collections.abc import Iterable

from components.framework.wording import number


def signed(value: float, decimals: int | None = None) -> str:
    """With a real minus sign. By default it has only the decimals that it needs."""
    text = f"{round(float(value), 8):zg}" if decimals is None else number(value, decimals)
    return text.replace("-", "−")


def added(terms: Iterable[float], decimals: int | None = None) -> str:
    """Such as "3 + 0.5 − 2"."""
    return " + ".join(signed(term, decimals) for term in terms).replace("+ −", "− ")
