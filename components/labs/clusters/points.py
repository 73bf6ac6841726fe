"""Points in the colours of the clusters that a method has found."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import class_points
from components.figures.placing import out_of_view
from components.figures.traces import segments
from components.framework.picture import Column, Figure, Trace
from core.assessment.boundary import Window
from core.checks import Floats, Indices
from core.language import tr
from core.sample import Sample


def clustered(
    title: str,
    x: Floats,
    labels: Indices,
    reach: float,
    titles: Sequence[str] = ("x₁", "x₂"),
    beneath: Sequence[Trace] = (),
) -> Figure:
    """Each point is tied to the centre of its cluster, since many clusters must share colours."""
    count, axes = int(labels.max()) + 1, plane(Window((-reach, reach), (-reach, reach)), titles)
    centres = np.array([x[labels == j].mean(axis=0) for j in range(count)])
    ends = centres[labels]
    ties = segments(x[:, 0], x[:, 1], ends[:, 0], ends[:, 1], theme.FAINT, width=0.8)
    colours = len(theme.CLASS_COLOURS)
    names = [tr("Cluster {number}", number=j + 1) for j in range(min(max(count, 2), colours))]
    dots = class_points(Sample(x, labels % colours, names))
    if count > colours:
        dots = [it | {"name": tr("Points")} for it in dots]
    return Figure(
        "clustering",
        title,
        tr("{n} points, each tied to the centre of its cluster.", n=len(x)),
        [ties, *beneath, *dots, *out_of_view(dots, axes)],
        axes,
        table=lambda: [*map(Column, titles, x.T), Column(tr("cluster"), labels + 1)],
    )
