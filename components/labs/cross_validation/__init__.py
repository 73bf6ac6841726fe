"""The cross-validation lab: estimate the test error without the truth, then check the estimate."""

from components.framework.lab import Lab, View
from components.labs.cross_validation.choosing import choosing_view
from components.labs.cross_validation.controls import settings
from components.labs.cross_validation.how_many import how_many_view
from components.labs.cross_validation.split_again import split_again_view
from components.labs.cross_validation.stepping import stepping_view
from components.labs.cross_validation.wrong_way import wrong_way_view
from core.language import N_

VIEWS = (
    View("folds", N_("Fold by fold"), stepping_view),
    View("choose", N_("Choose a model"), choosing_view),
    View("again", N_("Split again"), split_again_view),
    View("count", N_("How many folds?"), how_many_view),
    View("wrong", N_("The wrong way"), wrong_way_view),
)
LAB = Lab("cross-validation", "cross-validation", N_("Cross-validation"), VIEWS, settings)
