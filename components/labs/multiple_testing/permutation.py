"""A permutation test beside the t-test, and how often each rejects a true null."""

import numpy as np
from scipy.special import beta

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.regression import LEVEL, p_phrase
from components.figures.tables import long_table
from components.figures.traces import bars, line, points, segments
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.takeaway import Step
from components.framework.wording import percent, sentences
from components.labs.multiple_testing.controls import GAP, SHAPE, SHUFFLES, N
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import seeded_script
from core.assessment.multiple_testing import as_extreme, shuffles, t_statistics, t_test_p
from core.checks import Flags, Floats
from core.language import tr
from core.populations.plane import normals
from core.randomness import Stream

STUDIES = 1000
SKEW = 1.5  # the standard deviation of a skewed outcome's logarithm
SHUFFLED = Step(
    """from scipy.stats import ttest_ind
y = data["y"].to_numpy()
t = np.array([ttest_ind(y[group == 1], y[group == 0]).statistic for group in x.T])""",
    """y <- data$y
t <- apply(x, 2, function(group)
  t.test(y[group == 1], y[group == 0], var.equal = TRUE)$statistic)""",
    {
        "t": ("t[0]", "t[1]"),
        "permutation-p": (
            "np.mean(abs(t) >= abs(t[0]) - 1e-9)",
            "mean(abs(t) >= abs(t[1]) - 1e-9)",
        ),
    },
    said="The first column is the real grouping, and the page's own shuffles of it follow.",
)


def permutation_view(ask: Ask) -> Frames:
    rows, seed, gap, skewed = 2 * ask[N], ask[SEED], ask[GAP], ask[SHAPE] == "skewed"
    groupings = shuffles(seed, rows, max(ask.drawn(SHUFFLES)))
    y = normals(seed, Stream.OUTCOMES, rows, 1)[:, 0] + gap * groupings[0]
    nulls = normals(seed, Stream.REPEATS, rows, STUDIES).T
    if skewed:
        y, nulls = np.exp(SKEW * y), np.exp(SKEW * nulls)
    t, of_nulls = t_statistics(y, groupings), t_statistics(nulls, groupings)
    extreme, by_chance = as_extreme(t), as_extreme(of_nulls)
    hint = tr("rejects a true null")
    by_t = tr("t-test: {p}", p=p_phrase(float(t_test_p(t[0], rows))))
    observed = Quantity("t", t[0], tr("Observed t"), by_t, decimals=2, code="t[0]")
    t_rate = Quantity(
        "t-rate",
        float(np.mean(t_test_p(of_nulls[:, 0], rows) <= LEVEL)),
        tr("The t-test"),
        hint,
        answer="truth",
        code=f"np.mean(ttest_ind(nulls[:, 1::2], nulls[:, ::2], axis=1).pvalue <= {LEVEL})",
    )

    def picture(count: int) -> Picture:
        used = count + 1
        p = Quantity(
            "permutation-p",
            extreme[:used].mean(),
            tr("Permutation p-value"),
            colour=theme.TEST,
            code="p_value(y)",
        )
        rate = Quantity(
            "permutation-rate",
            np.mean(by_chance[:, :used].mean(axis=1) <= LEVEL),
            tr("The permutation test"),
            hint,
            answer="truth",
            code=f"np.mean(p_value(nulls) <= {LEVEL})",
        )
        found = [observed, p, rate, t_rate]
        skewing = f"y, nulls = np.exp({SKEW} * y), np.exp({SKEW} * nulls)\n" if skewed else ""
        code = f"""from scipy.stats import ttest_ind
group = np.arange({rows}) % 2
y, nulls = normals(5, {rows}, 1)[:, 0] + {gap} * group, normals(4, {rows}, {STUDIES}).T
{skewing}groupings = np.vstack([group, normals(3, {count}, {rows}).argsort(axis=1) % 2])
t = ttest_ind(y[group == 1], y[group == 0])
def p_value(y):  # the gap between the groups' sums orders the shuffles as t does
    gaps = abs(y @ (2 * groupings.T - 1))
    return np.mean(gaps >= gaps[..., :1] - 1e-9, axis=-1)"""
        caption = sentences(
            tr(
                "Counting the real grouping, {extreme} of {count} give a t this far from zero, so "
                "p = {p}.",
                extreme=extreme[:used].sum(),
                count=used,
                p=p,
            ),
            tr(
                "At the 5% level, in studies with no effect, this test rejects in {rate} and the "
                "t-test in {t_rate}.",
                rate=percent(rate.value),
                t_rate=percent(t_rate.value),
            ),
        )

        def takeaway() -> list[Step]:
            names = ["group", *(f"shuffle{at}" for at in range(1, used))]
            return [steps.inputs(groupings[:used].T.astype(float), names, y=y), SHUFFLED]

        def drawing() -> Columns:
            return [
                _groups(y, groupings[0], groupings[count]),
                _null(t[:used], extreme[:used], rows),
            ]

        return Picture(
            drawing, caption, found, code=seeded_script(seed, code, found), takeaway=takeaway
        )

    return ask.frames(SHUFFLES, picture)


def _groups(y: Floats, real: Flags, shuffled: Flags) -> Figure:
    """A dot keeps the colour of its real group."""
    nudge, traces = 0.36 * (np.arange(len(y)) / (len(y) - 1) - 0.5), []
    for start, grouping in ((0.0, real), (2.4, shuffled)):
        for group in (0, 1):
            its, name = real == group, tr("Really in {group}", group="AB"[group])
            colour, symbol = theme.CLASS_COLOURS[group], theme.CLASS_SYMBOLS[group]
            x, mean = (start + grouping + nudge)[its], y[grouping == group].mean()
            traces += [
                points(x, y[its], colour, name=name, size=8, symbol=symbol, keyed=not start),
                segments(start + group - 0.3, mean, start + group + 0.3, mean, theme.INK),
            ]
    ticks = {0: "A", 1: "B", 2.4: tr("New A"), 3.4: tr("New B")}
    room = 0.06 * np.ptp(y)
    up = axis(tr("Outcome"), y.min() - room, y.max() + room, grid=True)
    labels = (np.where(it, "B", "A") for it in (real, shuffled))
    columns = [Column("outcome", y), *map(Column, ("group", "latest shuffle"), labels)]
    alt = tr("The outcomes and their means in the two real groups, and after shuffling the labels.")
    axes, title = (
        layout(axis("", -0.5, 4, ticks=ticks), up),
        tr("The real groups, and the latest shuffle"),
    )
    return Figure("groups", title, alt, traces, axes, table=lambda: columns)


def _null(t: Floats, extreme: Flags, rows: int) -> Figure:
    reach = np.ceil(max(4, 1.05 * np.abs(t).max()))
    edges, grid = np.linspace(-reach, reach, 33), np.linspace(-reach, reach, 81)
    every, far = (np.histogram(it, edges)[0] for it in (t[1:], t[1:][extreme[1:]]))
    df, width = rows - 2, edges[1] - edges[0]
    density = (1 + grid**2 / df) ** (-(df + 1) / 2) / (np.sqrt(df) * beta(0.5, df / 2))
    expected = density * (len(t) - 1) * width
    top, left, right = (
        round_up(1.1 * max(every.max(), expected.max())),
        edges[:-1],
        edges[1:] - width / 10,
    )
    traces = [
        bars(left, right, every, theme.FAINT) | {"name": tr("Shuffles")},
        bars(left, right, far, theme.TEST) | {"name": tr("As extreme"), "showlegend": True},
        line(grid, expected, theme.BIAS, name=tr("The t-test assumes"), keyed=True),
        line([t[0]] * 2, [0, top], theme.INK, name=tr("Observed t"), keyed=True),
        line([-t[0]] * 2, [0, top], theme.INK, width=1, dash="dot"),
    ]

    def table() -> list[Column]:
        blocks = (None, "observed", t[0], np.nan), (None, "shuffle", t[1:], 1)
        return long_table(
            ("series", "t", "shuffles"), *blocks, (None, "t distribution", grid, expected)
        )

    alt = tr("A histogram of t over the shuffles, with the observed t and the t distribution.")
    axes = layout(axis("t", -reach, reach), axis(tr("Shuffles"), 0, top, grid=True))
    return Figure(
        "null", tr("What t would be by chance"), alt, traces, axes, width=1.1, table=table
    )
