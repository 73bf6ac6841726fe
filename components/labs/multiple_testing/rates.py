"""A thousand studies: the family-wise error rate, the false discovery rate and the power."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.path_chart import PathChart
from components.figures.placing import out_of_view
from components.figures.traces import answer, bars, line, points
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.wording import percent, sentences
from components.labs.multiple_testing.controls import (
    ALPHA,
    CORRELATION,
    METHOD,
    METHODS,
    TESTS,
    chosen_hypotheses,
    p_values_code,
)
from components.labs.multiple_testing.one_study import P_TICKS
from components.labs.simulations import SEED
from components.teaching.scripts import seeded_script
from components.teaching.sweeps import along_slider
from core.assessment.multiple_testing import Hypotheses, discoveries
from core.checks import Floats
from core.language import N_, tr

STUDIES, SHOWN = 1000, 100
COLOURS = {"none": theme.TEST, "bonferroni": theme.BIAS, "holm": theme.TRAIN, "bh": theme.VARIANCE}
SHORT = METHODS | {"none": N_("None"), "bh": N_("BH")}
RATES = {
    "fwer": (N_("Family-wise error rate"), N_("Share of studies"), "np.mean(false > 0)"),
    "fdr": (N_("False discovery rate"), N_("Average false share"), "share.mean()"),
    "power": (N_("Power"), N_("Share of real effects found"), "rejected[:, ~null].mean()"),
}
PROMISES = {
    "none": N_("With no correction, α holds for each test alone, and for no more than that."),
    "bonferroni": N_("Bonferroni promises a family-wise error rate of at most α."),
    "holm": N_("Holm makes Bonferroni’s promise, and never finds less."),
    "bh": N_("Benjamini-Hochberg promises a false discovery rate of at most α."),
}
REJECTING = {
    "none": "rejected = p <= alpha",
    "bonferroni": "rejected = p <= alpha / len(null)",
    "holm": """ordered = np.sort(p)
fails = ordered > alpha / np.arange(len(null), 0, -1)
rejected = p < np.where(fails, ordered, 2).min(axis=1, keepdims=True)  # below the first to fail""",
    "bh": """from scipy.stats import false_discovery_control
rejected = false_discovery_control(p, axis=1) <= alpha""",
}
COUNTING = """
false = rejected[:, null].sum(axis=1)
share = false / np.maximum(rejected.sum(axis=1), 1)"""


def family_view(ask: Ask) -> Frames:
    alpha, seed, sweep = ask[ALPHA], ask[SEED], along_slider(ask, TESTS, "m", log=True)
    nulls, counts = (
        Hypotheses(TESTS.high, correlation=ask[CORRELATION]),
        np.array(ask.levels(TESTS)),
    )
    smallest = np.minimum.accumulate(nulls.p_values(seed, STUDIES), axis=1)[:, counts - 1]
    paths = [
        Path(
            f"fwer-{method}",
            sweep,
            (smallest <= bar).mean(axis=0),
            tr(METHODS[method]),
            tr("family-wise error rate"),
            short=tr(SHORT[method]),
            colour=COLOURS[method],
            answer="truth",
            code=f"np.mean(p.min(axis=1) <= {code})",
        )
        for method, bar, code in (
            ("none", alpha, "alpha"),
            ("bonferroni", alpha / counts, "alpha / m"),
        )
    ]
    formula = Path(
        "formula",
        sweep,
        1 - (1 - alpha) ** counts,
        tr("Formula"),
        tr("for independent tests"),
        answer="truth",
        dash="dash",
        code="1 - (1 - alpha) ** m",
    )
    title, up = tr("Studies with a false discovery"), tr("Share of studies")
    chart = PathChart(sweep, [*paths, formula], up, 1.03, id="family-wise", title=title)

    def picture(m: int) -> Picture:
        index = sweep.levels.index(m)
        found = [path.at(index) for path in (paths[0], formula, paths[1])]
        said = tr(
            "Every null is true. With no correction, {none} of studies still discover something; "
            "with Bonferroni’s, {corrected} do.",
            none=percent(found[0].value),
            corrected=percent(found[2].value),
        )
        if nulls.correlation and m > 1:
            said = sentences(
                said, tr("Correlated tests act like fewer tests than the formula counts.")
            )
        code = f"{p_values_code(replace(nulls, count=m), STUDIES)}alpha, m = {alpha}, {m}"

        def drawing() -> Columns:
            return [_smallest(smallest[:SHOWN, index], alpha, m), chart.at(index)]

        return Picture(drawing, said, found, code=seeded_script(seed, code, found))

    return ask.frames(TESTS, picture)


def rates_view(ask: Ask) -> Frames:
    hypotheses, method, seed = chosen_hypotheses(ask), ask[METHOD], ask[SEED]
    tests = hypotheses.tested(seed, STUDIES)
    sweep = replace(along_slider(ask, ALPHA, "α"), ticks=(0, 0.1, 0.2, 0.3))
    paths: dict[str, dict[str, Path]] = {rate: {} for rate in RATES}
    for way in METHODS:
        made = discoveries(tests, way, sweep.levels)
        values = made.false > 0, made.false_share, made.true / (hypotheses.real or np.nan)
        for (rate, (name, _, code)), of_studies in zip(RATES.items(), values, strict=True):
            paths[rate][way] = Path(
                f"{rate}-{way}",
                sweep,
                of_studies.mean(axis=1),
                tr(name),
                tr(METHODS[way]),
                short=tr(SHORT[way]),
                colour=COLOURS[way],
                dash="dot" if way == "holm" else "solid",
                answer="truth",
                code=code,
            )
    promise = [
        line(sweep.levels, sweep.levels, theme.MUTED, name="α", width=1.2, dash="dot", keyed=True)
    ]
    charts = [
        PathChart(
            sweep,
            list(paths[rate].values()),
            tr(up),
            1.03,
            beneath=[] if rate == "power" else promise,
            id=f"{rate}-curves",
            title=tr(name),
        )
        for rate, (name, up, _) in RATES.items()
    ]

    def picture(alpha: float) -> Picture:
        index = sweep.levels.index(alpha)
        found = [paths[rate][method].at(index, key=rate) for rate in RATES]
        said = tr(
            "Over 1,000 studies, the family-wise error rate is {fwer} and the false discovery "
            "rate {fdr}.",
            fwer=found[0],
            fdr=found[1],
        )
        cost = tr("With no real effect, those two are the same thing.")
        if hypotheses.real:
            cost = tr("The power is {power}.", power=found[2])
        code = seeded_script(seed, _counting_code(hypotheses, method, alpha), found)
        caption = sentences(tr(PROMISES[method]), said, cost)
        return Picture(lambda: [chart.at(index) for chart in charts], caption, found, code=code)

    return ask.frames(ALPHA, picture)


def spread_view(ask: Ask) -> Frames:
    hypotheses, seed, levels = chosen_hypotheses(ask), ask[SEED], ask.levels(ALPHA)
    made = discoveries(hypotheses.tested(seed, STUDIES), "bh", levels)
    most = max(float(np.max(made.false + made.true)), 5)

    def picture(alpha: float) -> Picture:
        index = levels.index(alpha)
        shares, counts = made.false_share[index], made.false[index] + made.true[index]
        rate = Quantity(
            "fdr",
            shares.mean(),
            tr("False discovery rate"),
            tr("the average false share"),
            answer="truth",
            code="share.mean()",
        )
        theory = Quantity(
            "theory",
            alpha * (1 - hypotheses.real / hypotheses.count),
            tr("α × share of true nulls"),
            tr("for independent tests"),
            answer="truth",
            code="alpha * null.mean()",
        )
        above = Quantity(
            "above",
            np.mean(shares > alpha),
            tr("Studies above α"),
            tr("in their own false share"),
            answer="truth",
            colour=theme.TEST,
            code="np.mean(share > alpha)",
        )
        found = [rate, theory, above]
        caption = tr(
            "Benjamini-Hochberg’s promise is about the average false share, which is {rate} here. "
            "A study’s own share is above α in {above} of studies, and no study knows its own.",
            rate=rate,
            above=percent(above.value),
        )
        code = seeded_script(seed, _counting_code(hypotheses, "bh", alpha), found)
        return Picture(lambda: _shares(shares, counts, alpha, most), caption, found, code=code)

    return ask.frames(ALPHA, picture)


def _counting_code(hypotheses: Hypotheses, method: str, alpha: float) -> str:
    return f"{p_values_code(hypotheses, STUDIES)}alpha = {alpha}\n{REJECTING[method]}{COUNTING}"


def _smallest(p: Floats, alpha: float, m: int) -> Figure:
    study, ends, hit = np.arange(1, SHOWN + 1), [-1, SHOWN + 2], p <= alpha
    up = axis(tr("Smallest p-value"), 1e-6, 1.6, log=True, ticks=P_TICKS, grid=True)
    axes = layout(axis(tr("Study"), *ends), up)
    dots = [
        points(study[which], p[which], colour, name=tr("Smallest p-value"))
        for which, colour in ((~hit, theme.FAINT), (hit, theme.TEST))
    ]
    traces = [
        line(ends, [alpha] * 2, COLOURS["none"], name="α", width=1.6, keyed=True),
        line(ends, [alpha / m] * 2, COLOURS["bonferroni"], name="α/m", width=1.6, keyed=True),
        *dots,
        *out_of_view(dots, axes),
    ]
    columns = [Column("study", study), Column("smallest p-value", p)]
    columns += [Column("α", [alpha] * SHOWN), Column("α/m", [alpha / m] * SHOWN)]
    title = tr("The smallest p-value in each of {count} studies", count=SHOWN)
    alt = tr("A dot for each study’s smallest p-value, with lines at α and at α/m.")
    return Figure("smallest", title, alt, traces, axes, table=lambda: columns)


def _shares(shares: Floats, counts: Floats, alpha: float, most: float) -> Columns:
    up = axis(tr("False share"), -0.02, 1.02, grid=True)
    dots = points(counts, shares, theme.VARIANCE, name=tr("Studies"), size=6, opacity=0.25)
    across = axis(tr("Discoveries"), -0.02 * most, 1.02 * most)
    level = line(
        [-most, 2 * most], [alpha] * 2, theme.INK, name="α", width=1.4, dash="dot", keyed=True
    )
    columns = [Column("discoveries", counts), Column("false share", shares, "truth")]
    columns.append(Column("α", [alpha] * len(counts)))
    each = Figure(
        "studies",
        tr("1,000 studies under Benjamini-Hochberg"),
        tr("A dot for each study: its number of discoveries, and the share of them that is false."),
        [level, *answer("truth", dots)],
        layout(across, up),
        table=lambda: columns,
    )
    heights, edges = np.histogram(shares, np.arange(41) / 40)
    top = round_up(1.05 * heights.max())
    mean = line(
        [shares.mean()] * 2, [0, top], theme.TRUTH, name=tr("Average"), dash="dash", keyed=True
    )
    shape = bars(edges[:-1] + 0.002, edges[1:] - 0.002, heights, theme.VARIANCE)
    level = line([alpha] * 2, [0, top], theme.INK, name="α", width=1.4, dash="dot", keyed=True)
    bins = [
        Column("from", edges[:-1]),
        Column("to", edges[1:]),
        Column("studies", heights, "truth"),
    ]
    histogram = Figure(
        "shares",
        tr("Their false shares"),
        tr("A histogram of the share of each study’s discoveries that is false."),
        [*answer("truth", shape | {"name": tr("Studies")}, mean), level],
        layout(axis(tr("False share"), 0, 1), axis(tr("Studies"), 0, top, grid=True)),
        table=lambda: bins,
    )
    return [each, histogram]
