"""A family as it is fitted to a table, whose columns may be in any units."""

from dataclasses import replace
from functools import cache, wraps
from typing import Any

from components.teaching.family import Family
from components.teaching.recipes import SCALED, SCALED_OUTCOME, Recipe
from core.models.base import Model
from core.models.library import rescaled
from core.models.scaling import Rescaling
from core.sample import Sample

R_STANDARDISED = """unit <- apply(x, 2, function(v) if (sd(v) > 0) sd(v) else 1)
new <- scale(new, colMeans(x), unit)
x <- scale(x, TRUE, unit)"""


def for_table(family: Family, sample: Sample) -> Family:
    """Behind whatever standardising keeps its fit the same in any units. So is its script."""
    needed = family.rescaling(sample) if family.rescaling else Rescaling()
    return _behind(family, needed) if any(needed) else family


@cache  # fits are remembered under their family
def _behind(family: Family, needed: Rescaling) -> Family:
    @wraps(family.constructor)
    def constructor(*levels: Any, **options: Any) -> Model:
        return rescaled(family.constructor(*levels, **options), needed)

    def plain(classes: int) -> Recipe:
        assert family.plain
        recipe = family.plain(classes)
        python = f"{recipe.python.strip()}\n" + (
            f"{SCALED_OUTCOME}\n" if needed.outcome else SCALED
        )
        python += "model = make_pipeline(StandardScaler(), model)" if needed.inputs else ""
        r_fit = f"{R_STANDARDISED}\n{recipe.r_fit}" if needed.inputs else recipe.r_fit
        return replace(recipe, python=python, r_fit=r_fit)

    return replace(family, constructor=constructor, plain=plain, rescaling=None)
