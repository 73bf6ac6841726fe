"""The short scripts that "Show the code" offers."""

import re
from collections.abc import Mapping

import ucurve


def script(body: str, results: Mapping[str, str], decimals: int = 3) -> str:
    """`body` with its imports above it, and below it a print of each label and expression."""
    prints = [f'print("{label}:", f"{{{value}:.{decimals}f}}")' for label, value in results.items()]
    lines = "\n".join([body.strip(), "", *prints]).strip()
    code = re.sub(r'(?<!f)"[^"\n]*"|#.*', "", lines)
    words = set(re.findall(r"\w+", code))
    names = [name for name in ucurve.__all__ if name in words]
    imports = ["import numpy as np"] if "np." in code else []
    imports += [f"from ucurve import {', '.join(names)}"] if names else []
    return "\n".join([*imports, "", lines, ""])
