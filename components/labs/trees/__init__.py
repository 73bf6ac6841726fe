"""Inside trees: a split, growing and pruning; then forests, boosting and importance."""

from components.framework.lab import Lab, View
from components.labs.trees.boosting import boosting_view
from components.labs.trees.controls import settings
from components.labs.trees.forest import forest_view
from components.labs.trees.importance import importance_view
from components.labs.trees.split import split_view
from components.labs.trees.subtrees import growing_view, pruning_view
from core.language import N_

VIEWS = (
    View("split", N_("Place a split"), split_view),
    View("grow", N_("Grow"), growing_view),
    View("prune", N_("Prune"), pruning_view),
    View("forest", N_("Bagging and forests"), forest_view),
    View("boost", N_("Boosting"), boosting_view),
    View("importance", N_("Importance"), importance_view),
)
LAB = Lab("trees", "trees", N_("Inside trees"), VIEWS, settings)
