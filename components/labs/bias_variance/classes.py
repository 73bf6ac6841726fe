"""The same story for classes: many boundaries over the Bayes boundary."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import bare_plane, round_up
from components.figures.classes import bayes_boundary, boundaries
from components.figures.simulated import plane_of
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.wording import sentences
from components.labs.bias_variance.controls import CLASS_DATA, OVERLAP, REDRAW, SETS, N, classifier
from components.labs.bias_variance.many_sets import ManySets
from components.labs.decomposition import parts_chart, parts_verdict
from components.labs.simulations import SEED, chosen_mixture
from components.teaching.families import LOCAL, STRAIGHT
from components.teaching.flexibility import SECOND, Flexibility, knob_slider
from core.assessment.bias_variance import bias_variance
from core.checks import Floats
from core.language import tr
from core.models.base import Model, decide

# Fewer than for a curve: a classifier's error varies little between training sets.
DRAWS = 60
MOST_SETS = 12
CELLS = 56


def classes_view(ask: Ask) -> Picture | Frames:
    population, source = chosen_mixture(ask, CLASS_DATA, OVERLAP)
    n, family = ask.prefer(N, 100), classifier(ask, probabilities=True)
    if family is LOCAL and family.knob:
        ask.prefer(knob_slider(family.knob), 3)
    ask.offer(SETS, range(1, MOST_SETS + 1), default=4 if family.seconds else 8)
    many = ManySets(ask, family, [population], DRAWS)
    flexibility, (parts,) = many.flexibility, many.decompositions(ask[SETS], per_batch=DRAWS)
    sets, line = many.shown(), STRAIGHT.model()
    options: dict[str, Any] = {"seed": ask[SEED], "fixed_inputs": not ask[REDRAW], "draws": DRAWS}
    of_line, count = bias_variance(line, population, n, **options), len(sets)
    window = plane_of(population, CELLS)
    bayes, axes = bayes_boundary(replace(window, cells=2 * CELLS), population), bare_plane(window)

    def table(scores: Sequence[Floats]) -> list[Column]:
        """The class that each fit gives to each point of a grid."""
        names, truth = np.array(population.classes), population.truth(window.grid)
        return [
            *map(Column, ("x₁", "x₂"), window.grid.T),
            Column("Bayes", names[decide(truth)], "bayes"),
            *(Column(f"Fit {at}", names[decide(fit)]) for at, fit in enumerate(scores, 1)),
        ]

    def figure(id: str, name: str, scores: Sequence[Floats], width: float) -> Figure:
        alt = tr("{fit}: a faint boundary for each training set.", fit=name)
        traces = [boundaries(window, scores, theme.GHOST, tr("One fit"), width=1.5), *bayes]
        if width < 1:  # the key above the large picture serves the small ones
            traces = [trace | {"showlegend": False} for trace in traces]
        return Figure(id, name, alt, traces, axes, width=width, table=partial(table, scores))

    def first_level(id: str, name: str, model: Model) -> Figure:
        return figure(id, name, [fit[0] for fit in model.predict_each(sets, window.grid)], 0.62)

    others = [("boundaries-line", STRAIGHT.title, line)]
    if family.knob:
        second = Flexibility(ask, family, sets[0], suffix=SECOND)
        second.reach([second.level])
        others.insert(0, ("boundaries-2", second.title_at(0), second.model))
    small = cache(lambda: [first_level(*other) for other in others])
    model = flexibility.model.at(flexibility.drawn)
    scores = cache(lambda: list(model.predict_each(sets, window.grid)))
    line_sum = Quantity("line-total", of_line.total[0], tr("Line’s sum"), answer="test", dash="dot")
    line_sum = replace(line_sum, shown=False, colour=theme.INK, model=STRAIGHT.title)
    top = round_up(1.1 * max(parts.total.max(), line_sum.value))
    y_title = tr("Squared error of the probabilities")
    chart = parts_chart(flexibility, parts, top, many.title(), y_title=y_title, more=[line_sum])
    paths = many.paths(parts, tr("error of the probabilities"))

    def drawing(index: int) -> Columns:
        fits = [fit[flexibility.drawn_at(index)] for fit in scores()]
        large = figure("boundaries", flexibility.title_at(index), fits, 1)
        return [large, small(), replace(chart.at(index), width=1.1)]

    def picture(index: int) -> Picture:
        bias2, variance, _, total = paths.at(index)
        found = [bias2, variance, total, line_sum]
        verdict = parts_verdict(flexibility, parts, index, count)
        caption = sentences(verdict, tr("These are errors of the probabilities."))
        code = many.script(index, source, found)
        return Picture(partial(drawing, index), caption, found, code=code)

    return flexibility.frames(picture)
