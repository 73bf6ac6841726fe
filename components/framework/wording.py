"""Numbers, lists and sentences as they are written in captions and readouts."""

import math

from core.language import tr
from core.wording import listed as listed
from core.wording import sentences as sentences


def number_format(value: float, decimals: int = 3) -> str:
    """Fixed decimals for everyday sizes, and none that add nothing to a huge one."""
    if abs(value) >= 1e10:
        return ".2e"
    if abs(value) >= 1000:
        return ",.0f" if abs(value) >= 10_000 else ".0f"
    return f"z.{decimals}f"


def number(value: float, decimals: int = 3) -> str:
    return format(value, number_format(value, decimals))


def signed(value: float, decimals: int | None = None) -> str:
    """With a real minus sign. By default it has only the decimals that it needs."""
    text = f"{round(float(value), 8):zg}" if decimals is None else number(value, decimals)
    return "–" if math.isnan(value) else text.replace("-", "−")


def decimals_for(error: float) -> int:
    """Three, or as many more as an outcome in small units needs."""
    return min(2 - math.floor(math.log10(error)), 30) if 0 < error < 0.1 else 3


def roughly(value: float) -> str:
    """Three figures: "28,700", "0.0125"."""
    return f"{float(f'{value:.3g}'):,.10g}"


def percent(share: float) -> str:
    """As a readout of three decimals has it, and never "0%" or "100%" for what is only near."""
    tenths = round(float(number(share)) * 1000)
    if tenths in (0, 1000) and share not in (0, 1):
        return tr("over 99.9%") if tenths else tr("under 0.1%")
    rounds_well = 10 <= tenths <= 990 and tenths % 10 != 5
    return f"{round(tenths / 10) if rounds_well else tenths / 10:g}%"


def line_equation(intercept: float, slope: float) -> str:
    sign = "−" if slope < 0 else "+"
    return f"ŷ = {signed(intercept, 2)} {sign} {number(abs(slope), 2)} x"
