"""One study's p-values: their histogram, their sorted plot, and what a correction rejects."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.placing import out_of_view
from components.figures.traces import answer, bars, line, points
from components.framework.ask import Ask
from components.framework.elements import Content, el, table
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Panel, Picture
from components.framework.takeaway import Step
from components.framework.wording import sentences
from components.labs.multiple_testing.controls import (
    ALPHA,
    METHOD,
    METHODS,
    chosen_hypotheses,
    p_values_code,
)
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import seeded_script
from components.teaching.sweeps import log_ticks
from core.assessment.multiple_testing import adjusted, multipliers
from core.checks import Flags, Floats
from core.language import N_, tr, trn

BINS = np.linspace(0, 1, 21)
P_TICKS = {1e-8: "10⁻⁸", 1e-6: "10⁻⁶", 1e-4: "0.0001", 0.01: "0.01", 1: "1"}
RULES = {
    "none": N_("With no correction, every p-value up to α counts."),
    "bonferroni": N_("Bonferroni compares every p-value with α/m."),
    "holm": N_("Holm starts at the smallest p-value, and stops at the first above its line."),
    "bh": N_("Benjamini-Hochberg rejects up to the last p-value below its line."),
}


def study_view(ask: Ask) -> Frames:
    hypotheses, method, seed = chosen_hypotheses(ask), ask[METHOD], ask[SEED]
    (p,), (null,) = hypotheses.tested(seed)
    least, histogram = adjusted(p, method), _histogram(p, null)

    def picture(alpha: float) -> Picture:
        rejected = least <= alpha
        count, false = int(rejected.sum()), int((rejected & null).sum())
        made = Quantity("discoveries", count, tr("Discoveries"), tr("nulls rejected"), decimals=0)
        known = Quantity("false", false, tr("False discoveries"), decimals=0, answer="truth")
        found = [
            replace(made, code="rejected.sum()"),
            replace(known, colour=theme.TEST, code="np.sum(rejected & null)"),
            replace(
                known,
                key="missed",
                value=hypotheses.real - (count - false),
                name=tr("Real effects missed"),
                code="np.sum(~rejected & ~null)",
            ),
            Quantity(
                "false-share",
                false / max(count, 1),
                tr("False share"),
                tr("of the discoveries"),
                answer="truth",
                code="np.sum(rejected & null) / max(rejected.sum(), 1)",
            ),
        ]
        name, in_r = ("fdr_bh", "BH") if method == "bh" else (method, method)
        rule = f'sm.stats.multipletests(p, {alpha}, "{name}")[0]'
        rejecting = f"rejected = {f'p <= {alpha}' if method == 'none' else rule}"
        code = p_values_code(hypotheses) + rejecting
        said = trn(
            "That makes {count} discovery. False ones: {false}. Real effects missed: {missed}.",
            "That makes {count} discoveries. False ones: {false}. Real effects missed: {missed}.",
            count,
            false=false,
            missed=found[2],
        )

        def drawing() -> Columns:
            plot = _sorted(p, null, rejected, alpha / multipliers(method, len(p)), least, method)
            return [plot, [histogram, _outcomes(null, rejected)]]

        def takeaway() -> list[Step]:
            step = Step(
                f"import statsmodels.api as sm\np = x[:, 0]\n{rejecting}",
                f'rejected <- p.adjust(data$p, "{in_r}") <= {alpha}',
                {"discoveries": ("rejected.sum()", "sum(rejected)")},
            )
            return [steps.inputs(p[:, None], ["p"]), step]

        caption = sentences(tr(RULES[method]), said)
        return Picture(
            drawing, caption, found, code=seeded_script(seed, code, found), takeaway=takeaway
        )

    return ask.frames(ALPHA, picture)


def _sorted(
    p: Floats, null: Flags, rejected: Flags, bar: Floats, least: Floats, method: str
) -> Figure:
    rank, size = np.arange(1, len(p) + 1), 7 if len(p) <= 150 else 5
    across = axis(tr("Rank"), 0.85, 1.2 * len(p), log=True, ticks=log_ticks(1, len(p)))
    floor = min(1e-6, max(float(p[0]) / 2, 1e-9))
    axes = layout(across, axis(tr("p-value"), floor, 1.6, log=True, ticks=P_TICKS, grid=True))
    dots = [
        points(rank[which], p[which], colour, name=name, size=size, opacity=0.9, keyed=True)
        for which, colour, name in (
            (~rejected, theme.FAINT, tr("Not rejected")),
            (rejected, theme.BIAS, tr("Rejected")),
        )
    ]
    false, name = rejected & null, tr("False discovery")
    rings = points(
        rank[false],
        p[false],
        theme.TEST,
        name=name,
        size=size + 5,
        symbol="circle-open",
        keyed=True,
    )
    ends = np.r_[0.85, rank, 1.2 * len(p)], np.pad(bar, 1, "edge")
    rule = line(*ends, theme.INK, name=tr("Threshold"), width=1.6, keyed=True)
    traces = [rule, *dots, *answer("truth", rings), *out_of_view(dots, axes)]
    names = ("rank", "p-value", "threshold", "adjusted p-value", "rejected")
    columns = [*map(Column, names, (rank, p, bar, least, rejected.astype(int)))]
    columns.append(Column("the null is true", null.astype(int), "truth"))
    title = tr("Sorted p-values: {method}", method=tr(METHODS[method]))
    alt = tr("The p-values from the smallest to the largest, and the line that they must pass.")
    return Figure("sorted", title, alt, traces, axes, width=1.3, table=lambda: columns)


def _histogram(p: Floats, null: Flags) -> Figure:
    every, nulls = np.histogram(p, BINS)[0], np.histogram(p[null], BINS)[0]
    left, right = BINS[:-1] + 0.003, BINS[1:] - 0.003
    real = bars(left, right, every, theme.TRUTH, nulls)
    traces = [
        bars(left, right, every, theme.FAINT) | {"name": tr("Tests"), "showlegend": True},
        *answer("truth", real | {"name": tr("Of which real effects"), "showlegend": True}),
    ]
    up = axis(tr("Tests"), 0, round_up(1.05 * every.max()), grid=True)
    columns = [Column("from", BINS[:-1]), Column("to", BINS[1:]), Column("tests", every)]
    columns.append(Column("real effects", every - nulls, "truth"))
    alt = tr("A histogram of the p-values, in twenty bins from 0 to 1.")
    axes = layout(axis(tr("p-value"), 0, 1), up)
    return Figure("histogram", tr("All the p-values"), alt, traces, axes, table=lambda: columns)


def _outcomes(null: Flags, rejected: Flags) -> Panel:
    names, header = [tr("Rejected"), tr("Not rejected")], [tr("Null is true"), tr("Real effect")]
    counts = np.array([[np.sum(row & it) for it in (null, ~null)] for row in (rejected, ~rejected)])
    rows: list[list[Content]] = [
        [name, *(el("span", str(it), answer="truth") for it in row), str(row.sum())]
        for name, row in zip(names, counts, strict=True)
    ]
    columns = [Column("decision", names), Column(tr("Total"), counts.sum(axis=1))]
    columns += [Column(name, it, "truth") for name, it in zip(header, counts.T, strict=True)]
    body = [table(["", *header, tr("Total")], rows, "compact")]
    return Panel("outcomes", tr("Decisions against the truth"), body, table=lambda: columns)
