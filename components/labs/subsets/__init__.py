"""The subsets lab: which inputs to keep, how many, and what choosing does to p-values."""

from components.framework.lab import Lab, View
from components.labs.subsets.one_sample import rules_view, search_view
from components.labs.subsets.problem import settings
from components.labs.subsets.studies import p_values_view, recovery_view
from core.language import N_

VIEWS = (
    View("search", N_("Which inputs?"), search_view),
    View("rules", N_("How many?"), rules_view),
    View("recovery", N_("Many samples"), recovery_view),
    View("p-values", N_("p-values after selection"), p_values_view),
)
LAB = Lab("subsets", "subsets", N_("Subset selection"), VIEWS, settings)
