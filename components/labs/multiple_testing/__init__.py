"""Multiple testing: what each correction promises, and how its errors really turn out."""

from components.framework.lab import Lab, View
from components.labs.multiple_testing.controls import settings
from components.labs.multiple_testing.one_study import study_view
from components.labs.multiple_testing.permutation import permutation_view
from components.labs.multiple_testing.rates import family_view, rates_view, spread_view
from core.language import N_

VIEWS = (
    View("study", N_("One study"), study_view),
    View("family", N_("Nothing to find"), family_view),
    View("rates", N_("Error rates"), rates_view),
    View("spread", N_("Only on average"), spread_view),
    View("permutation", N_("Permutation test"), permutation_view),
)
LAB = Lab("multiple-testing", "multiple-testing", N_("Multiple testing"), VIEWS, settings)
