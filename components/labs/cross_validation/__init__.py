"""The cross-validation lab: estimate the test error without the truth, then check the estimate."""

from components.ask import Ask
from components.lab import Lab
from components.labs.cross_validation.choosing import choosing_view
from components.labs.cross_validation.controls import SETTINGS, VIEW
from components.labs.cross_validation.how_many import how_many_view
from components.labs.cross_validation.split_again import split_again_view
from components.labs.cross_validation.stepping import stepping_view
from components.labs.cross_validation.wrong_way import wrong_way_view
from components.picture import Frames, Picture

VIEWS = {
    "folds": stepping_view,
    "choose": choosing_view,
    "again": split_again_view,
    "count": how_many_view,
    "wrong": wrong_way_view,
}


def view(ask: Ask) -> Picture | Frames:
    return VIEWS[ask[VIEW]](ask)


LAB = Lab("cross-validation", "cross-validation", "Cross-validation", SETTINGS, view)
