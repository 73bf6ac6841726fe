"""The classification lab: drag K, noise and sample size; see the boundary and the U."""

from components.answers import HIDE
from components.ask import Ask
from components.lab import Lab
from components.labs.classification.controls import MODEL, OTHER_MODEL, SETTINGS, VIEW
from components.labs.classification.experiment import Experiment
from components.labs.classification.probe import probe_view
from components.labs.classification.views import boundary_view, compare_view, mistakes_view
from components.picture import Frames, Picture

VIEWS = {
    "boundary": boundary_view,
    "compare": compare_view,
    "probe": probe_view,
    "mistakes": mistakes_view,
}


def view(ask: Ask) -> Picture | Frames:
    if "bayes" in ask[HIDE]:  # as a model, it would show what is hidden
        for model in (MODEL, OTHER_MODEL):
            others = {name: title for name, title in model.options.items() if name != "bayes"}
            ask.choose(model, others, model.default)
    experiment = Experiment(ask)
    return experiment.knn.frames(VIEWS[ask[VIEW]](experiment))


LAB = Lab("classification", "", "Classification", SETTINGS, view)
