"""The short scripts that "Show the code" offers."""

import re
import sys
from collections.abc import Mapping
from functools import lru_cache

import ucurve


def script(body: str, results: Mapping[str, str], decimals: int = 3) -> str:
    """`body` with its imports above it, and below it a print of each label and expression."""
    prints = [f'print("{label}:", f"{{{value}:.{decimals}f}}")' for label, value in results.items()]
    lines = "\n".join([body.strip(), "", *prints]).strip()
    code = re.sub(r'(?<!f)"[^"\n]*"|#.*', "", lines)
    words = set(re.findall(r"\w+", code))
    names = [name for name in ucurve.__all__ if name in words]
    imports = ["import numpy as np"] if "np." in code else []
    imports += _scikit_learn_imports(
        frozenset(re.findall(r"(?<![\w.])([A-Z]\w+)\(", code)) - set(names)
    )
    imports += [f"from ucurve import {', '.join(names)}"] if names else []
    return "\n".join([*imports, "", lines, ""])


@lru_cache(maxsize=256)
def _scikit_learn_imports(classes: frozenset[str]) -> list[str]:
    """A model that names one of scikit-learn's classes has loaded its package already."""
    if not classes:
        return []
    packages = {
        n: m for n, m in sys.modules.copy().items() if re.fullmatch(r"sklearn\.[a-z]\w+", n)
    }
    homes = {
        name: home
        for home, package in packages.items()
        for name in classes
        if getattr(vars(package).get(name), "__module__", "").startswith(home)
    }
    return sorted(f"from {home} import {name}" for name, home in homes.items())
