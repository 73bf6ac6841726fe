"""What the penalty trades: the slopes of many training sets, and their bias and variance."""

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.traces import points, segments
from components.framework.ask import Ask
from components.framework.picture import Column, Frames, Picture
from components.labs.decomposition import PART_RESULTS, leading_part, part_readouts, parts_chart
from components.labs.shrinkage.controls import PENALTY, N
from components.labs.shrinkage.problem import Problem
from components.labs.simulations import SEED
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment.bias_variance import BiasVariance, training_sets
from core.assessment.shrinkage import slope_spread, slope_sums
from core.checks import Floats

BATCHES, SETS_A_BATCH = 4, 15


def parts_view(ask: Ask) -> Frames:
    problem = Problem(ask)
    model, population, n, seed = problem.model, problem.population, ask[N], ask[SEED]

    def batch(index: int) -> dict[str, Floats]:
        draws = range(index * SETS_A_BATCH, (index + 1) * SETS_A_BATCH)
        return slope_sums(model, population, training_sets(population, n, seed, draws, False))

    progress = ask.study.run(BATCHES, batch)
    count = progress.done * SETS_A_BATCH
    parts, means, deviations = slope_spread(model, population, progress.tally, count)
    top = round_up(1.3 * parts.total[0])
    chart = parts_chart(problem.sweep, parts, top, "The penalty trades variance for bias")
    inputs = np.arange(1, population.inputs + 1)
    width = float(np.clip(200 / len(inputs), 1.2, 6))

    def picture(penalty: float) -> Picture:
        index = problem.levels.index(penalty)
        mean, reach = means[index], deviations[index]
        name = "± 1 standard deviation"
        marks = [
            segments(
                inputs,
                mean - reach,
                inputs,
                mean + reach,
                theme.VARIANCE,
                name=name,
                width=width,
                keyed=True,
            ),
            points(inputs, mean, theme.BIAS, name="Average", size=width + 3, keyed=True),
        ]
        columns = [Column("Average slope", mean), Column("Standard deviation", reach)]
        title = f"{problem.name_at(index)}: the slopes of {count} training sets"
        code = f"parts = bias_variance(model, population, n={n}, seed={seed}, draws={count})"
        return Picture(
            [problem.against_inputs(title, marks, columns), chart.at(index)],
            _caption(problem, parts, index),
            part_readouts(parts, index),
            code=script(problem.code(index, sampled=False) + code, PART_RESULTS),
        )

    return ask.frames(PENALTY, picture)


def _caption(problem: Problem, parts: BiasVariance, index: int) -> str:
    name, best = problem.name_at(index), problem.best(parts.total)
    if not parts.reliable[index]:
        story = "a few training sets give slopes so wild that they dominate the average"
    else:
        story = leading_part(
            parts,
            index,
            bias="the slopes miss the true ones by more than they vary, so bias² leads",
            variance="the slopes swing from one training set to the next, so variance leads",
        )
    if parts.total[index] < parts.total[best]:
        return f"At {name}, {story}. Its sum is lower than at any of the slider’s values."
    if best == len(parts.total) - 1:
        return f"At {name}, {story}. The weakest penalty is best: there is little to cure."
    where = "here" if best == index else f"at {problem.name_at(best)}"
    return (
        f"At {name}, {story}. The sum is lowest {where}: {number(parts.total[best])}, "
        f"against {number(parts.total[-1])} at the weakest penalty."
    )
