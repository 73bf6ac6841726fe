"""Each family's own idea, shown beside its fit: a tree, support vectors, the out-of-bag error."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from components.figures import theme
from components.figures.classes import class_colour, marker_size
from components.figures.densities import densities
from components.figures.placing import HALF_HEIGHT, HEIGHT
from components.figures.traces import points
from components.figures.trees import tree_diagram
from components.framework.elements import Content, coloured, table
from components.framework.findings import Path, Quantity
from components.framework.picture import Card, Panel, Trace
from components.framework.wording import number
from components.teaching.family import Family
from components.teaching.flexibility import Flexibility
from components.teaching.sweeps import along
from core.assessment.densities import class_bells
from core.assessment.workings import Tree, out_of_bag_error, support_vectors, tree_of
from core.language import tr, trn
from core.models.base import Fit
from core.models.estimator import Estimator, source_of
from core.populations.mixture import Mixture


class Workings:
    """Whatever a family `shows`. Each method gives nothing for the families that lack its part."""

    def __init__(self, flexibility: Flexibility, fit: Fit) -> None:
        self._flexibility, self._fit, self._train = flexibility, fit, fit.train
        self._shows = flexibility.family.shows
        self.inputs = ("x₁", "x₂") if fit.train.inputs == 2 else ("x",)

    @property
    def chart_height(self) -> float:
        """A diagram takes half of the error chart's column."""
        return HALF_HEIGHT if self._shows == "tree" else HEIGHT

    def tree(self, index: int) -> Tree | None:
        return tree_of(self._fit, index) if self._shows == "tree" else None

    def cards(self, index: int, lit: Sequence[int] = ()) -> list[Card]:
        tree = self.tree(index)
        return [tree_diagram(tree, self.inputs, self._train.classes, lit)] if tree else []

    def marks(self, index: int) -> list[Trace]:
        if self._shows != "support":
            return []
        train, rows = self._train, support_vectors(self._fit, index)
        x, y = train.x[rows].T if train.classes else (train.x[rows, 0], train.y[rows])
        name = trn("{count} support vector", "{count} support vectors", len(rows))
        size = min(marker_size(len(train)), 8.5) * 1.3 + 3
        ring = points(x, y, theme.MUTED, name=name, size=size, symbol="circle-open", opacity=0.6)
        return [ring | {"showlegend": True}]

    @cached_property
    def paths(self) -> list[Path]:
        if self._shows != "out-of-bag":
            return []
        flexibility = self._flexibility
        squared = "np.mean((forest.oob_prediction_ - train.y) ** 2)"
        errors = Path(
            "out-of-bag",
            along(flexibility),
            np.array([out_of_bag_error(self._fit, i) for i in range(len(flexibility.levels))]),
            tr("Out-of-bag error"),
            tr("estimates the test error"),
            short=tr("Out of bag"),
            better="low",
            colour=theme.ESTIMATE,
            model=flexibility.family.title,
            code="1 - forest.oob_score_" if self._train.classes else squared,
        )
        return [errors]

    def quantities(self, index: int) -> list[Quantity]:
        unknown = {"hint": tr("it needs more trees")}
        return [it.at(index, **unknown if np.isnan(it.values[index]) else {}) for it in self.paths]

    def code(self, index: int) -> str:
        """More lines for a script that has `train`, from which it prints `quantities`."""
        model = self._flexibility.model
        if not self.paths or np.isnan(self.paths[0].values[index]):
            return ""
        assert isinstance(model, Estimator)
        forest = model.configured(model.levels[index]).set_params(oob_score=True)
        return f"\nforest = {source_of(forest)}.fit(train.x, train.y)"


def class_densities(family: Family | None, fit: Fit, truth: Mixture) -> list[Card]:
    if family is None or family.shows != "densities":
        return []
    return [densities(family.title, class_bells(fit), truth)]


def class_coefficients(family: Family | None, fit: Fit) -> list[Card]:
    """With two classes the first's row would only mirror the second's."""
    if family is None or fit.coefficients is None:
        return []
    classes = fit.train.classes
    rows: list[list[Content]] = [
        [
            coloured(name, class_colour(index)),
            *(number(value).replace("-", "−") for value in fit.coefficients[:, index]),
        ]
        for index, name in enumerate(classes)
        if index or (len(classes) > 2 and not family.probabilities)
    ]
    title = tr("Coefficients of the score, from 0 to 1")
    if family.probabilities:
        title = tr("Coefficients of the log-odds against {name}", name=classes[0])
    header = ["", tr("Intercept"), tr("Slope on x₁"), tr("Slope on x₂")]
    return [Panel("coefficients", title, [table(header, rows, "compact")])]
