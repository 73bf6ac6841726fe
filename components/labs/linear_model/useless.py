"""No input matters. How often does a test say that one does?"""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.path_chart import PathChart
from components.figures.regression import LEVEL
from components.figures.traces import points
from components.framework.ask import Ask
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.wording import percent, sentences
from components.labs.linear_model.controls import NOISE, USELESS, N
from components.labs.linear_model.shared import REPEATS, rate_paths
from components.labs.simulations import SEED
from components.teaching.scripts import seeded_script
from components.teaching.sweeps import along_slider
from core.assessment.coverage import false_positives
from core.assessment.linear_fit import LinearFit
from core.language import tr
from core.populations.plane import deviations, normals
from core.randomness import Stream

SHOWN = 30  # samples
FEWEST_ROWS = 30


def useless_view(ask: Ask) -> Frames:
    ask.conceal(NOISE)  # no test depends on it
    n, seed = ask.offer(N, (size for size in N.ladder if size >= FEWEST_ROWS)), ask[SEED]
    x, ys = normals(seed, Stream.POINTS, n, USELESS.high), deviations(seed, n, REPEATS)
    sweep = along_slider(ask, USELESS, "p")
    rates = np.transpose([false_positives(LinearFit(x[:, : int(p)], ys)) for p in sweep.levels])
    hint, any_of = tr("false positive rate"), "(p < 0.05).any(axis=1).mean()"
    paths = rate_paths(
        sweep,
        rates,
        ("first-rate", tr("The t-test of x₁"), hint, "x₁", theme.BIAS, "(p[:, 0] < 0.05).mean()"),
        ("some-rate", tr("Any of the t-tests"), hint, tr("Any t-test"), theme.TEST, any_of),
        ("f-rate", tr("The F-test"), hint, tr("F-test"), theme.ESTIMATE, "(of_f < 0.05).mean()"),
    )
    title = tr("Significant results in {count} samples", count=f"{REPEATS:,}")
    chart = PathChart(sweep, paths, tr("Share of samples"), 0.8, id="false-positives", title=title)

    def picture(p: int) -> Picture:
        index = sweep.levels.index(p)
        first, some, f = found = [path.at(index) for path in paths]
        code = f"""design = sm.add_constant(normals(0, {n}, {USELESS.high})[:, :{p}])
fits = [sm.OLS(y, design).fit() for y in normals(5, {n}, {REPEATS}).T]  # y is pure noise
p = np.array([fit.pvalues[1:] for fit in fits])
of_f = np.array([fit.f_pvalue for fit in fits])"""
        said = tr(
            "No input matters, yet x₁ is significant in {share} of samples.",
            share=percent(first.value),
        )
        moral = tr("With one input, the F-test and the t-test are the same test.")
        if p > 1:
            moral = tr(
                "Among {count} inputs, at least one is in {some}. The F-test asks about all "
                "at once, and is fooled in {f}.",
                count=p,
                some=percent(some.value),
                f=percent(f.value),
            )

        def drawing() -> Columns:
            return [_grid(LinearFit(x[:, :p], ys[:SHOWN])), chart.at(index)]

        return Picture(
            drawing, sentences(said, moral), found, code=seeded_script(seed, code, found)
        )

    return ask.frames(USELESS, picture)


def _grid(fits: LinearFit) -> Figure:
    p = fits.p[:, 1:].ravel()
    samples, inputs = np.indices((SHOWN, fits.inputs)).reshape(2, -1) + 1
    hit, name = p < LEVEL, tr("Significant: p < 0.05")
    traces = [
        points(
            inputs[~hit], samples[~hit], theme.FAINT, name=tr("Not significant"), size=4, keyed=True
        ),
        points(inputs[hit], samples[hit], theme.TEST, name=name, size=10, keyed=True),
    ]
    across = axis(tr("Input"), 0.3, USELESS.high + 0.7, ticks=(1, 5, 10, 15, 20))
    axes = layout(across, axis(tr("Sample"), SHOWN + 1, 0, ticks=(1, 10, 20, 30)), left=44)
    columns = [Column("sample", samples), Column("input", inputs), Column("p-value", p)]
    title = tr("The t-tests of the first {count} samples", count=SHOWN)
    alt = tr("A row for each sample and a column for each input. Large dots are significant.")
    return Figure("t-tests", title, alt, traces, axes, table=lambda: columns)
