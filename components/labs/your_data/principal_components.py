"""A table's principal components: the biplot, the scree plot, and every row's scores."""

import numpy as np

from components.figures import theme
from components.figures.biplot import (
    biplot,
    component_name,
    fitting_code,
    loadings_panel,
    scree,
    share_findings,
)
from components.figures.classes import class_points
from components.figures.traces import points
from components.framework.ask import Ask
from components.framework.elements import download_button
from components.framework.picture import Column, Columns, Picture
from components.framework.wording import percent, sentences
from components.labs.your_data import controls as c
from components.labs.your_data.comparison import Unfittable
from components.labs.your_data.notes import about
from components.labs.your_data.source import Source
from components.labs.your_data.unsupervised import Measures, measures_of
from components.teaching import steps
from components.teaching.scripts import script
from core.language import tr, trn
from core.models.principal_components import Components, principal_components
from core.randomness import Stream, permutation
from core.sample import Sample
from core.tables.prepare import Prepared
from core.wording import quoted, shortened

FILE = "scores.csv"
MOST_DRAWN, MOST_SAVED = 2000, 20
ENOUGH, DOMINANT = 0.9, 0.9  # of the variance; of the first component's squared loadings


def components_view(ask: Ask, source: Source, prepared: Prepared) -> Picture:
    measures, standardised = measures_of(ask, source, prepared), ask[c.SCALED]
    x, names, classes = measures.x, measures.names, prepared.sample.classes
    found = principal_components(x, standardised)
    if len(found.variances) < 2:
        raise Unfittable(
            tr("Principal components need at least two columns that vary. Tick another input.")
            if len(names) < 2
            else tr(
                "These columns are exactly collinear, or one’s units dwarf all the others, so "
                "there is only one component. Tick another input, or standardise."
            )
        )
    scores, facts = found.scores(x), [measures.said, *_cautions(source, measures, found)]
    findings, varies = share_findings(found), np.ptp(x, axis=0) > 0

    def draw() -> Columns:
        rows = np.sort(permutation(0, Stream.POINTS, len(x))[:MOST_DRAWN])
        shown, size = scores[rows, :2], 7 if len(x) <= 400 else 4
        across, up = shown.T
        dots = [points(across, up, theme.BIAS, name=tr("Rows"), size=size, opacity=0.5, keyed=True)]
        if classes and not measures.has_outcome:
            labelled = Sample(shown, prepared.sample.y[rows], classes)
            dots = class_points(labelled, size=size, keyed=True)
        notes = about(ask, source, prepared, facts, [download_button(tr("Scores as CSV"), FILE)])
        return [
            [biplot(found, scores, names, dots), notes],
            [scree(found.shares), loadings_panel(found, names)],
        ]

    def saved() -> list[Column]:
        own = (Column(component_name(at), it) for at, it in enumerate(scores.T[:MOST_SAVED]))
        return [Column(tr("line"), prepared.lines), *own]

    return Picture(
        draw,
        _caption(found, names, standardised),
        findings,
        code=script(measures.code + fitting_code(standardised), findings),
        downloads={FILE: saved},
        takeaway=lambda: [
            steps.inputs(x[:, varies], np.array(names)[varies].tolist()),
            steps.components(standardised),
        ],
    )


def _cautions(source: Source, its: Measures, found: Components) -> list[str]:
    said, (rows, columns) = [], its.x.shape
    if rows <= columns:
        said.append(
            tr(
                "With {rows} rows and {columns} columns, only {count} components vary.",
                rows=rows,
                columns=columns,
                count=len(found.variances),
            )
        )
    if source.dependence.kind != "none":
        said.append(
            tr(
                "The rows are not independent. Each counts once, so the components describe these "
                "rows, and a large group weighs more than a small one."
            )
        )
    if rows > MOST_DRAWN:
        said.append(tr("All rows are used, and {count:,} are drawn.", count=MOST_DRAWN))
    return said


def _caption(found: Components, names: list[str], standardised: bool) -> str:
    first = found.loadings[0]
    name = quoted(shortened(names[int(np.abs(first).argmax())], 30))
    needed = int(np.searchsorted(found.shares.cumsum(), ENOUGH)) + 1
    return sentences(
        tr(
            "The first component holds {first} of the variance, and the second {second}.",
            first=percent(found.shares[0]),
            second=percent(found.shares[1]),
        ),
        trn(
            "It takes {count} component to hold 90%.",
            "It takes {count} components to hold 90%.",
            needed,
        ),
        tr("The first is little more than {name}, whose numbers spread most.", name=name)
        if not standardised and np.max(first**2) > DOMINANT
        else tr("A component’s sign is arbitrary: another program may turn it round."),
    )
