"""Many columns summed up in a few components: as a biplot, and rebuilt from their scores."""

from dataclasses import replace
from functools import cache

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.biplot import biplot, fitting_code, loadings_panel, scree, share_findings
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT
from components.figures.traces import answer, line, points
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Figure, Frames, Picture
from components.framework.wording import percent, sentences
from components.labs.principal_components.controls import (
    DAY,
    NOISE,
    STANDARDISE,
    M,
    N,
    along_components,
    sources_code,
)
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import script
from core.checks import Floats
from core.language import N_, tr, trn
from core.models.principal_components import principal_components
from core.populations import mixed

MEASURES = (N_("Income"), N_("Graduates"), N_("Rent"), N_("Age"), N_("Retired"), N_("Births"))
TOWNS = f"""traits = np.array({[list(trait) for trait in mixed.TOWN_TRAITS]})
own_noise = np.diag(np.sqrt(1 - (traits**2).sum(axis=0)))
x = z @ np.vstack([traits, own_noise]) * {list(mixed.TOWN_SPREADS)}  # each in its own units
"""
DAYS = """from sklearn.decomposition import PCA
waves = np.sin(np.pi * np.outer([1, 2, 3], np.arange(24) + 0.5) / 24)
truth = z[:, :3] * {spreads} @ waves
x = truth + {noise} * z[:, 3:]
pca, m = PCA().fit(x), {m}
rebuilt = pca.mean_ + pca.transform(x)[:, :m] @ pca.components_[:m]
"""


def biplot_view(ask: Ask) -> Picture:
    mixing, standardised = mixed.towns(), ask[STANDARDISE]
    x = mixed.sources(ask[N], len(mixing), ask[SEED]) @ mixing
    found, names = principal_components(x, standardised), [*map(tr, MEASURES)]
    truth = np.linalg.svd(mixing / mixed.TOWN_SPREADS if standardised else mixing)[1] ** 2
    truth /= truth.sum()
    both = Quantity(
        "share-both",
        found.shares[:2].sum(),
        tr("Both"),
        tr("what the biplot shows"),
        code="pca.explained_variance_ratio_[:2].sum()",
    )
    true = Quantity("true-both", truth[:2].sum(), tr("True share"), shown=False, answer="truth")
    findings = [*share_findings(found), both, true]
    if standardised:
        caption = tr(
            "Six measures of {n} towns come from two hidden traits, wealth and age. Standardised, "
            "each counts equally, and two components hold {share} of the variance; in the whole "
            "population they hold {true}.",
            n=ask[N],
            share=percent(both.value),
            true=percent(true.value),
        )
    else:
        caption = tr(
            "In their own units, rents vary by hundreds and the other measures by about ten or "
            "less. So the first component is little more than rent, and its share of {share} "
            "tells you about the units, not about the towns.",
            share=percent(found.shares[0]),
        )
    code = sources_code(ask, len(mixing)) + TOWNS + fitting_code(standardised)
    return Picture(
        lambda: [
            biplot(found, found.scores(x), names),
            [scree(found.shares, truth), loadings_panel(found, names)],
        ],
        caption,
        findings,
        code=script(code, findings),
        takeaway=lambda: [steps.inputs(x, names), steps.components(standardised)],
    )


def rebuild_view(ask: Ask) -> Frames:
    patterns, noise, day = mixed.daily_patterns(), ask[NOISE], ask[DAY] - 1
    drawn = mixed.sources(ask[N], len(patterns) + mixed.HOURS, ask[SEED])
    truth = drawn[:, : len(patterns)] @ patterns
    x = truth + noise * drawn[:, len(patterns) :]
    found, sweep = principal_components(x), along_components(ask, mixed.HOURS)
    rebuilt = np.array([found.rebuilt(x, count) for count in range(mixed.HOURS + 1)])
    to_data, to_truth = (np.mean((rebuilt - aim) ** 2, axis=(1, 2)) for aim in (x, truth))
    data = Path("to-readings", sweep, to_data, tr("MSE to the readings"), tr("over all days"))
    data = replace(data, short=tr("Readings"), colour=theme.TRAIN, code="np.mean((rebuilt - x)**2)")
    true = Path("to-truth", sweep, to_truth, tr("MSE to the truth"), tr("without the noise"))
    true = replace(true, short=tr("Truth"), better="low", answer="truth", dash="dash")
    true = replace(true, code="np.mean((rebuilt - truth)**2)")
    held = Path("held", sweep, np.append(0, found.shares.cumsum()), tr("Share of variance"))
    held = replace(held, hint=tr("in the kept components"), colour=theme.BIAS)
    held = replace(held, code="pca.explained_variance_ratio_[:m].sum()")
    reach = round_up(1.1 * np.abs([x[day], truth[day], *rebuilt[:, day]]).max())

    @cache
    def chart() -> PathChart:
        top, title = (
            round_up(1.1 * to_data[0]),
            tr("Distance from the readings, and from the truth"),
        )
        return PathChart(sweep, [data, true], tr("MSE"), top, title=title, height=HALF_HEIGHT)

    def picture(count: int) -> Picture:
        findings = [path.at(count) for path in (held, data, true)]
        lead = trn(
            "Each day’s 24 readings are rebuilt from {count} score.",
            "Each day’s 24 readings are rebuilt from {count} scores.",
            count,
        )
        best = true.best or 0
        if count == best:
            ending = tr("No other number of components comes closer to the truth.")
        elif count < best:
            ending = tr(
                "Part of the pattern is lost: M = {best} is closest to the truth.", best=best
            )
        else:
            ending = tr(
                "The last components mostly rebuild noise: M = {best} is closest to the truth.",
                best=best,
            )
        code = DAYS.format(spreads=list(mixed.DAILY_SPREADS), noise=noise, m=count)
        return Picture(
            lambda: [
                _day(day, count, x[day], rebuilt[count, day], truth[day], reach),
                [chart().at(count), scree(found.shares, kept=count)],
            ],
            sentences(lead, ending),
            findings,
            code=script(sources_code(ask, drawn.shape[1]) + code, findings),
            takeaway=lambda: [
                steps.inputs(x),
                steps.components(
                    held=(f"shares[:{count}].sum()", f"sum(head(shares, {count}))"),
                    to_readings=(
                        f"shares[{count}:].sum() * x.var(axis=0).mean()",
                        f"sum(shares[seq_along(shares) > {count}]) * "
                        "mean(scale(x, scale = FALSE)^2)",
                    ),
                ),
            ],
        )

    return ask.frames(M, picture)


def _day(day: int, count: int, x: Floats, rebuilt: Floats, truth: Floats, reach: float) -> Figure:
    hours, names = np.arange(1, len(x) + 1), (tr("Readings"), tr("Rebuilt"), tr("Truth"))
    return Figure(
        "one-day",
        tr("Day {day}, rebuilt with M = {count}", day=day + 1, count=count),
        tr("One day’s readings by the hour, and the curve that its scores rebuild."),
        [
            *answer(
                "truth", line(hours, truth, theme.TRUTH, name=names[2], dash="dash", keyed=True)
            ),
            line(hours, rebuilt, theme.FIT, name=names[1], width=2.6, keyed=True),
            points(hours, x, theme.TRAIN, name=names[0], keyed=True),
        ],
        layout(axis(tr("Hour"), 0.3, len(x) + 0.7), axis(tr("Reading"), -reach, reach, grid=True)),
        table=lambda: [
            Column(tr("Hour"), hours),
            Column(names[0], x),
            Column(names[1], rebuilt),
            Column(names[2], truth, "truth"),
        ],
    )
