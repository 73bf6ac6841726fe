"""The columns that a method with no outcome works on."""

from typing import NamedTuple

import numpy as np

from components.framework.ask import Ask
from components.labs.your_data import controls as c
from components.labs.your_data.source import Source
from core.checks import Floats
from core.language import tr
from core.tables.prepare import Prepared
from core.wording import quoted


class Measures(NamedTuple):
    x: Floats  # a text input has a 0/1 column for each label, or one for two labels
    names: list[str]
    has_outcome: bool
    said: str  # what became of the outcome
    code: str  # Python that makes `x`


def measures_of(ask: Ask, source: Source, prepared: Prepared) -> Measures:
    """The inputs, and a numeric outcome that is only a guess: such a table may have none."""
    x, names, code = prepared.sample.x, list(prepared.features), source.code(prepared)
    name, is_numeric = quoted(prepared.outcome), source.table.column(source.outcome).kind != "text"
    ask.choose(c.WHOLE, c.WHOLE.options, "in" if source.outcome_is_a_guess else "out")
    if not is_numeric:
        ask.conceal(c.WHOLE)
    if not is_numeric or ask[c.WHOLE] == "out":
        said = tr("The outcome, {name}, is left out.", name=name)
        return Measures(x, names, False, said, f"{code}x = sample.x\n")
    y = "np.array(sample.classes, float)[sample.y]" if prepared.sample.classes else "sample.y"
    return Measures(
        np.column_stack([x, prepared.frame[prepared.outcome].to_numpy(float)]),
        [*names, prepared.outcome],
        True,
        tr("Nothing is predicted here, so {name} counts as one of the columns.", name=name),
        f"{code}x = np.column_stack([sample.x, {y}])\n",
    )
