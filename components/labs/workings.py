"""Each family's own idea, shown beside its fit: a tree, support vectors, the out-of-bag error."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.classes import class_colour, marker_size
from components.figures.path_chart import Series
from components.figures.placing import HALF_HEIGHT, HEIGHT
from components.figures.traces import points
from components.figures.trees import tree_diagram
from components.framework.elements import Content, coloured, table
from components.framework.picture import Card, Panel, Readout, Trace
from components.teaching.family import Family
from components.teaching.flexibility import Flexibility
from components.teaching.wording import number
from core.assessment.workings import Tree, out_of_bag_error, support_vectors, tree_of
from core.models.base import Fit
from core.models.estimator import Estimator, source_of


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
        name, size = f"{len(rows):,} support vectors", min(marker_size(len(train)), 8.5) * 1.3 + 3
        ring = points(x, y, theme.MUTED, name=name, size=size, symbol="circle-open", opacity=0.6)
        return [ring | {"showlegend": True}]

    def series(self) -> list[Series]:
        if self._shows != "out-of-bag":
            return []
        errors = np.array(
            [out_of_bag_error(self._fit, i) for i in range(len(self._flexibility.levels))]
        )
        return [] if np.isnan(errors).all() else [Series("Out of bag", errors, theme.ESTIMATE)]

    def readouts(self, index: int) -> list[Readout]:
        if self._shows != "out-of-bag":
            return []
        error = out_of_bag_error(self._fit, index)
        value, hint = number(error), "estimates the test error"
        if np.isnan(error):
            value, hint = "–", "it needs more trees"
        return [Readout("out-of-bag", "Out-of-bag error", value, theme.ESTIMATE, hint)]

    def code(self, index: int) -> tuple[str, dict[str, str]]:
        """More lines for a script that has `train`, and what it should print."""
        model = self._flexibility.model
        if self._shows != "out-of-bag" or np.isnan(out_of_bag_error(self._fit, index)):
            return "", {}
        assert isinstance(model, Estimator)
        forest = model.configured(model.levels[index]).set_params(oob_score=True)
        error = "np.mean((forest.oob_prediction_ - train.y) ** 2)"
        return (
            f"\nforest = {source_of(forest)}.fit(train.x, train.y)",
            {"Out-of-bag error": "1 - forest.oob_score_" if self._train.classes else error},
        )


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
    scale = f"log-odds against {classes[0]}" if family.probabilities else "score, from 0 to 1"
    body = table(["", "Intercept", "Slope on x₁", "Slope on x₂"], rows, "compact")
    return [Panel("coefficients", f"Coefficients of the {scale}", [body])]
