"""The same story for classes: many boundaries over the Bayes boundary."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from components.figures import theme
from components.figures.axes import bare_plane, round_up
from components.figures.classes import bayes_boundary, boundaries
from components.figures.path_chart import Series
from components.figures.simulated import plane_of
from components.framework.ask import Ask
from components.framework.picture import Figure, Frames, Picture
from components.labs.bias_variance.controls import CLASS_DATA, OVERLAP, REDRAW, SETS, N, classifier
from components.labs.bias_variance.many_sets import ManySets
from components.labs.decomposition import (
    PART_RESULTS,
    part_readouts,
    parts_chart,
    parts_verdict,
)
from components.labs.simulations import SEED, chosen_mixture
from components.teaching.families import LOCAL, STRAIGHT
from components.teaching.flexibility import SECOND, Flexibility, knob_slider
from components.teaching.scripts import script
from core.assessment.bias_variance import bias_variance
from core.checks import Floats
from core.models.base import Model
from core.wording import counted

# Fewer than for a curve: a classifier's error varies little between training sets.
DRAWS = 60
MOST_SETS = 12
CELLS = 56
NOT_THE_RATE = " These are errors of the probabilities."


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

    def figure(id: str, name: str, scores: Sequence[Floats], width: float) -> Figure:
        alt = f"The boundaries of {name} on {counted(count, 'training set')}, drawn faintly."
        traces = [boundaries(window, scores, theme.GHOST, "One fit", width=1.5), *bayes]
        if width < 1:  # the key above the large picture serves the small ones
            traces = [trace | {"showlegend": False} for trace in traces]
        return Figure(id, name, alt, traces, axes, width=width)

    def first_level(id: str, name: str, model: Model) -> Figure:
        return figure(id, name, [fit[0] for fit in model.predict_each(sets, window.grid)], 0.62)

    scores = list(flexibility.model.at(flexibility.drawn).predict_each(sets, window.grid))
    small = [first_level("boundaries-line", STRAIGHT.title, line)]
    if family.knob:
        second = Flexibility(ask, family, sets[0], suffix=SECOND)
        second.reach([second.level])
        small.insert(0, first_level("boundaries-2", second.title_at(0), second.model))
    top = round_up(1.1 * max(parts.total.max(), of_line.total[0]))
    line_sum = Series("Line’s sum", float(of_line.total[0]), theme.INK, "dot", "test")
    title, y_title = (
        f"{family.short_title}, over {many.done} training sets",
        "Squared error of the probabilities",
    )
    chart = parts_chart(flexibility, parts, top, title, y_title=y_title, more=[line_sum])

    def picture(index: int) -> Picture:
        fits = [fit[flexibility.drawn_at(index)] for fit in scores]
        readouts = part_readouts(parts, index, "error of the probabilities")
        return Picture(
            [
                figure("boundaries", flexibility.title_at(index), fits, 1),
                small,
                replace(chart.at(index), width=1.1),
            ],
            parts_verdict(flexibility, parts, index, count) + NOT_THE_RATE,
            [readout for readout in readouts if readout.id != "noise-floor"],
            code=script(f"population = {source}\nparts = {many.call(index)}", PART_RESULTS),
        )

    return flexibility.frames(picture)
