"""KNN against least squares: as useless inputs are added, and as the sample grows."""

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart, Series, Sweep, padded
from components.figures.traces import answer, points
from components.framework.ask import Ask
from components.framework.picture import Frames, Picture, Readout
from components.labs.dimensions.controls import TRUTH, K, N, P, along_p
from components.labs.simulations import CURVE_NOISE, SEED
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment.cross_validation import lowest
from core.assessment.useless_inputs import SPARE_ROWS, contest, diluted, draws_for, takeover
from core.checks import Floats
from core.models.catalogue import FAMILIES
from core.wording import counted

# The sample sizes of "More data", in batches of about equal work.
SIZE_BATCHES = ((10, 20, 50, 100, 200), (500, 1000, 2000), (5000,), (10_000,))
SIZES = [n for batch in SIZE_BATCHES for n in batch]
Y_TITLE = "Expected test MSE"


def useless_inputs_view(ask: Ask) -> Frames:
    n, noise = ask[N], ask[CURVE_NOISE]
    ask.prefer(P, 2)
    ask.limit(P, n - SPARE_ROWS)
    levels = ask.levels(P)
    knn = Flexibility(ask, FAMILIES["knn"], diluted(ask[TRUTH], noise, 1).sample(n, 0))
    result = contest(ask[TRUTH], noise, n, levels, knn.levels, ask[SEED])
    at_k, best = knn.levels.index(ask[K]), result.knn.min(axis=1)
    top, turning = round_up(1.3 * best.max()), takeover(levels, result)
    marks = []
    if turning:
        name, height = f"The line leads from p = {turning}", result.line[levels.index(turning)]
        ring = points([turning], [height], theme.INK, name=name, size=18, symbol="circle-open")
        marks = answer("test", ring | {"showlegend": True})
    against_p = PathChart(
        along_p(levels),
        [
            *_series(noise, result.line, best, "Best K"),
            Series(f"K = {ask[K]}", result.knn[:, at_k], theme.VARIANCE, "dot", "test"),
        ],
        Y_TITLE,
        top,
        beneath=marks,
        id="against-p",
        title="As useless inputs are added",
    )

    def picture(p: int) -> Picture:
        index = levels.index(p)
        line, errors = float(result.line[index]), result.knn[index]
        series = _series(noise, line, errors, "KNN", mark_best=True)
        u = PathChart(knn, series, Y_TITLE, top, title=f"KNN’s whole U, at p = {p}")
        when = (
            f"The line first leads at p = {turning}." if turning else "The line never leads here."
        )
        return Picture(
            [u.at(at_k), against_p.at(index)],
            f"With {counted(p - 1, 'useless input') if p > 1 else 'no useless inputs'}, "
            f"{_verdict(line, errors.min())}. {when}",
            _readouts(noise, line, errors[at_k], f"KNN, K = {ask[K]}", "expected test MSE"),
            code=_code(ask, p, n, ask[K]),
        )

    return ask.frames(P, picture)


def more_data_view(ask: Ask) -> Picture:
    p, noise = ask[P], ask[CURVE_NOISE]

    def batch(index: int) -> dict[str, Floats]:
        rows = np.zeros((len(SIZES), 3))
        for n in SIZE_BATCHES[index]:
            ks = [k for k in K.ladder if k <= n]
            knn, line = contest(ask[TRUTH], noise, n, [p], ks, ask[SEED])
            rows[SIZES.index(n)] = np.nan_to_num(line[0]), knn.min(), ks[lowest(knn[0])]
        return {"rows": rows}

    progress = ask.study.run(len(SIZE_BATCHES), batch)
    sizes = [n for done in SIZE_BATCHES[: progress.done] for n in done]
    line, knn, ks = progress.tally["rows"][: len(sizes)].T
    line = np.where(np.array(sizes) >= p + SPARE_ROWS, line, np.nan)
    title, ends = "Sample size, n", padded(SIZES[0], SIZES[-1])
    along_n = Sweep(
        title,
        title.lower(),
        None,
        sizes,
        lambda i: f"n = {sizes[i]:,}",
        ends,
        ticks=(10, 100, 1000, 10_000),
    )
    chart = PathChart(
        along_n,
        _series(noise, line, knn, "Best KNN"),
        Y_TITLE,
        round_up(1.3 * knn[0]),
        id="against-n",
        title=f"Can more data save KNN, with {counted(p, 'input')}?",
    )
    largest = f"at n = {sizes[-1]:,}"
    return Picture(
        [chart.at(len(sizes) - 1)],
        f"{_crossing(sizes, line, knn)} At n = {sizes[-1]:,}, {_verdict(line[-1], knn[-1])}.",
        _readouts(noise, line[-1], knn[-1], f"KNN at its best, K = {ks[-1]:.0f}", largest),
        code=_code(ask, p, sizes[-1], int(ks[-1])),
    )


def _series(
    noise: float, line: Floats | float, knn: Floats, name: str, mark_best: bool = False
) -> list[Series]:
    return [
        Series("Noise", noise**2, theme.TRUTH, "dash", "bayes"),
        Series("Line", line, theme.INK, answer="test"),
        Series(name, knn, theme.TEST, answer="test", mark_best=mark_best),
    ]


def _readouts(noise: float, line: float, knn: float, name: str, hint: str) -> list[Readout]:
    return [
        Readout("knn-error", name, number(knn), theme.TEST, hint, "test"),
        Readout("line-error", "Least squares", number(line), theme.INK, hint, "test"),
        Readout(
            "noise-floor",
            "Noise floor",
            number(noise**2),
            theme.TRUTH,
            "the least possible",
            "bayes",
        ),
    ]


def _verdict(line: float, knn: float) -> str:
    if line < knn:
        return f"the line beats even the best K, {number(line)} against {number(knn)}"
    return f"KNN at its best K beats the line, {number(knn)} against {number(line)}"


def _crossing(sizes: list[int], line: Floats, knn: Floats) -> str:
    behind = np.flatnonzero(line < knn)
    if not len(behind):
        return "KNN leads at every sample size."
    if behind[-1] < len(sizes) - 1:
        return f"More data saves KNN: it leads for good from n = {sizes[behind[-1] + 1]:,}."
    matched = np.flatnonzero(line <= knn[-1])
    return f"More data has not saved KNN: the line does as well with {sizes[matched[0]]:,} points."


def _code(ask: Ask, p: int, n: int, k: int) -> str:
    options = f"population, n={n}, seed={ask[SEED]}, draws={draws_for(n)}"
    code = f"""
curve = named_curve("{ask[TRUTH]}")
population = Surface(lambda x: curve.truth(x[:, 0]), noise={ask[CURVE_NOISE]}, inputs={p})
knn = bias_variance(KNN([{k}]), {options})
line = bias_variance(LeastSquares(), {options})"""
    results = {"KNN": "knn.total[0]", "Least squares": "line.total[0]", "Noise": "line.noise[0]"}
    return script(code, results)
