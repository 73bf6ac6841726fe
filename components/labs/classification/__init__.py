"""The classification lab: drag K, noise and sample size; see the boundary and the U."""

from collections.abc import Callable

from components.framework.answers import HIDE
from components.framework.ask import Ask
from components.framework.lab import Lab, View
from components.framework.picture import Frames, Picture
from components.labs.classification.controls import MODEL, OTHER_MODEL, settings
from components.labs.classification.experiment import Experiment
from components.labs.classification.probe import probe_view
from components.labs.classification.views import boundary_view, compare_view, mistakes_view


def _of_experiment(
    view: Callable[[Experiment], Callable[[int], Picture]],
) -> Callable[[Ask], Picture | Frames]:
    def render(ask: Ask) -> Picture | Frames:
        if "bayes" in ask[HIDE]:
            for model in (MODEL, OTHER_MODEL):
                others = {name: title for name, title in model.options.items() if name != "bayes"}
                ask.choose(model, others, model.default)
        experiment = Experiment(ask)
        return experiment.knn.frames(view(experiment))

    return render


VIEWS = (
    View("boundary", "Boundary", _of_experiment(boundary_view)),
    View("compare", "Compare", _of_experiment(compare_view)),
    View("probe", "Probe", _of_experiment(probe_view)),
    View("mistakes", "Mistakes", _of_experiment(mistakes_view)),
)
LAB = Lab("classification", "", "Classification", VIEWS, settings)
