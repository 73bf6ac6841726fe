"""A view's data as a CSV, with scripts that read it: one in Python without U-Curve, one in R."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from textwrap import wrap
from typing import Any

from components.framework.findings import Quantity

FILE = "takeaway.json"
IMPORT = re.compile(r"^(?:from \S+ )?import .*\n", re.MULTILINE)
WIDTH = 84


@dataclass(frozen=True)
class Step:
    """One paragraph of both scripts."""

    python: str = ""
    r: str = ""
    # By a quantity's key, its expression in Python and in R. One that the view lacks is skipped.
    prints: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    _: KW_ONLY
    columns: Sequence[tuple[str, Iterable[Any]]] = ()  # of the CSV
    said: str = ""  # a comment, in both
    r_differs: str = ""  # why R's numbers from here on are not quite the page's
    approximate: bool = False  # it takes from test points what the page has from the population


def scripts(steps: Sequence[Step], quantities: Mapping[str, Quantity]) -> dict[str, str]:
    python, r = [], []
    for step in steps:
        in_python = [*_comment(step.said), step.python.strip()]
        in_r = [*_comment(step.said), *_comment(step.r_differs), step.r.strip()]
        for label, it in printed(step, quantities):
            text, style = json.dumps(f"{label}:", ensure_ascii=False), f".{it.decimals}f"
            ours, theirs = step.prints[it.key]
            in_python.append(f'print({text}, format({ours}, "{style}"))')
            in_r.append(f'cat({text}, sprintf("%{style}\\n", {theirs}))')
        python.append("\n".join(filter(None, in_python)))
        r.append("\n".join(filter(None, in_r)))
    return {
        "python": _imports_first("\n\n".join(filter(None, python)) + "\n"),
        "r": "\n\n".join(filter(None, r)) + "\n",
    }


def printed(step: Step, quantities: Mapping[str, Quantity]) -> Iterator[tuple[str, Quantity]]:
    uses = Counter(it.name for it in quantities.values() if it.shown)
    for it in (quantities[key] for key in step.prints if key in quantities):
        label = f"{it.name} ({it.hint})" if uses[it.name] > 1 and it.hint else it.name
        if not math.isnan(it.value):
            yield f"{label}, roughly" if step.approximate else label, it


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in wrap(text, WIDTH)]


def _imports_first(code: str) -> str:
    imports = sorted(set(IMPORT.findall(code)), key=lambda line: (line.startswith("from"), line))
    return "".join(imports) + "\n" + IMPORT.sub("", code)
