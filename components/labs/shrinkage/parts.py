"""What the penalty trades: the slopes of many training sets, and their bias and variance."""

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.traces import points, segments
from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import Column, Columns, Frames, Picture
from components.framework.wording import sentences
from components.labs.decomposition import leading, part_paths, parts_chart
from components.labs.shrinkage.controls import N
from components.labs.shrinkage.problem import Problem
from components.labs.simulations import SEED
from components.teaching.scripts import script
from core.assessment.bias_variance import training_sets
from core.assessment.shrinkage import slope_spread, slope_sums
from core.checks import Floats
from core.language import N_, tr

BATCHES, SETS_A_BATCH = 4, 15
LEADERS = {
    "wild": N_("At {level}, a few training sets give slopes so wild that they rule the average."),
    "bias": N_(
        "At {level}, slopes differ from the true ones by more than they vary, so bias² leads."
    ),
    "variance": N_("At {level}, slopes swing from sample to sample, so variance leads."),
    "neither": N_("At {level}, bias² and variance are of like size."),
}


def parts_view(ask: Ask) -> Frames | Picture:
    problem = Problem(ask)
    model, population, n, seed = problem.model, problem.population, ask[N], ask[SEED]

    def batch(index: int) -> dict[str, Floats]:
        draws = range(index * SETS_A_BATCH, (index + 1) * SETS_A_BATCH)
        return slope_sums(model, population, training_sets(population, n, seed, draws, False))

    progress = ask.study.run(BATCHES, batch)
    count = progress.done * SETS_A_BATCH
    parts, means, deviations = slope_spread(model, population, progress.tally, count)
    paths = part_paths(problem.sweep, parts, problem.family.title)
    title = tr("The penalty trades variance for bias")
    chart = parts_chart(problem.sweep, parts, round_up(1.3 * parts.total[0]), title)
    at, width = problem.inputs, float(np.clip(200 / population.inputs, 1.2, 6))
    code = f"parts = bias_variance(model, population, n={n}, seed={seed}, draws={count})"

    def draw(index: int) -> Columns:
        mean, reach, name = means[index], deviations[index], tr("± 1 standard deviation")
        spread = at, mean - reach, at, mean + reach
        marks = [
            segments(*spread, theme.VARIANCE, name=name, width=width, keyed=True),
            points(at, mean, theme.BIAS, name=tr("Average"), size=width + 3, keyed=True),
        ]
        columns = [Column(tr("Average slope"), mean), Column(tr("Standard deviation"), reach)]
        title = tr("{model}: slopes of {n} training sets", model=problem.title_at(index), n=count)
        return [problem.against_inputs(title, marks, columns), chart.at(index)]

    def picture(index: int) -> Picture:
        story = tr(LEADERS[leading(parts, index)], level=problem.name_at(index))
        caption, findings = sentences(story, _lowest(paths.total, index)), paths.at(index)
        body = problem.code(index, sampled=False) + code
        return Picture(lambda: draw(index), caption, findings, code=script(body, findings))

    return problem.frames(picture)


def _lowest(total: Path, index: int) -> str:
    best, last = total.best or 0, len(total.values) - 1
    if total.values[index] < total.values[best]:
        return tr("Its sum is lower than at any of the slider’s values.")
    if best == last:
        return tr("The weakest penalty is best: there is little to cure.")
    return tr(
        "The sum is lowest at {level}: {least}, against {last} at the weakest penalty.",
        level=total.along.name_at(best),
        least=total.at_best,
        last=total.at(last),
    )
