"""The same story for classes: many boundaries over the Bayes boundary."""

from collections.abc import Sequence
from dataclasses import replace

from components.figures import theme
from components.figures.axes import bare_plane, round_up
from components.figures.classes import bayes_boundary, boundaries
from components.figures.path_chart import Series
from components.figures.simulated import plane_of
from components.framework.ask import Ask
from components.framework.picture import Figure, Frames, Picture
from components.labs.bias_variance.controls import (
    CLASS_DATA,
    OTHER_K,
    OVERLAP,
    REDRAW,
    SETS,
    K,
    N,
    call,
)
from components.labs.bias_variance.many_sets import asked_sets
from components.labs.bias_variance.parts import (
    PART_RESULTS,
    part_readouts,
    parts_chart,
    parts_verdict,
)
from components.labs.simulations import SEED, chosen_mixture
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from core.assessment.bias_variance import bias_variance
from core.checks import Floats
from core.models.catalogue import FAMILIES
from core.models.knn import KNN
from core.models.least_squares import LeastSquares
from core.wording import counted

# Fewer than for a curve: a classifier's error varies little between training sets.
DRAWS = 60
MOST_SETS = 12
CELLS = 56


def classes_view(ask: Ask) -> Picture | Frames:
    population, source = chosen_mixture(ask, CLASS_DATA, OVERLAP)
    n = ask.prefer(N, 100)
    ask.prefer(K, 3)
    count = ask.offer(SETS, range(1, MOST_SETS + 1), default=8)
    sets = list(asked_sets(ask, population, range(count)))
    knn = Flexibility(ask, FAMILIES["knn"], sets[0])
    parts, of_line = (
        bias_variance(
            model, population, n, seed=ask[SEED], fixed_inputs=not ask[REDRAW], draws=DRAWS
        )
        for model in (knn.model, LeastSquares())
    )
    window = plane_of(population, CELLS)
    bayes, axes = bayes_boundary(replace(window, cells=2 * CELLS), population), bare_plane(window)

    def figure(id: str, name: str, scores: Sequence[Floats], width: float) -> Figure:
        alt = f"The boundaries of {name} on {counted(count, 'training set')}, drawn faintly."
        traces = [boundaries(window, scores, theme.GHOST, "One fit", width=1.5), *bayes]
        if width < 1:  # the key above the large picture serves the small ones
            traces = [trace | {"showlegend": False} for trace in traces]
        return Figure(id, name, alt, traces, axes, width=width)

    other_k = ask.limit(OTHER_K, n)
    scores = list(KNN([*knn.drawn, other_k]).predict_each(sets, window.grid))
    lines = [LeastSquares().predict(train, window.grid)[0] for train in sets]
    small = [
        figure("boundaries-2", f"KNN, K = {other_k}", [fit[-1] for fit in scores], 0.62),
        figure("boundaries-line", "Least squares", lines, 0.62),
    ]
    top = round_up(1.1 * max(parts.total.max(), of_line.total[0]))
    line_sum = Series("Line’s sum", float(of_line.total[0]), theme.INK, "dot", "test")
    y_title = "Squared error of the probabilities"
    chart = parts_chart(
        knn, parts, top, "KNN, over many training sets", y_title=y_title, more=[line_sum]
    )

    def picture(index: int) -> Picture:
        k = knn.levels[index]
        main = figure("boundaries", f"KNN, K = {k}", [fit[knn.drawn.index(k)] for fit in scores], 1)
        readouts = part_readouts(parts, index, "error of the probabilities")
        code = f"population = {source}\nparts = {call(ask, knn.source(k), more=f', draws={DRAWS}')}"
        return Picture(
            [main, small, replace(chart.at(index), width=1.1)],
            f"{parts_verdict(knn, parts, index)} This is the error of the estimated probabilities, "
            "not the misclassification rate.",
            [readout for readout in readouts if readout.id != "noise-floor"],
            code=script(code, PART_RESULTS),
        )

    return knn.frames(picture)
