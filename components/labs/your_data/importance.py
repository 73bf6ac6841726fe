"""Which columns a random forest relies on, judged on rows that it has not seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.intervals import intervals
from components.figures.tables import from_rows
from components.framework.ask import Ask
from components.framework.elements import table
from components.framework.findings import Quantity
from components.framework.picture import Columns, Figure, Panel, Picture
from components.framework.study import planned
from components.framework.wording import decimals_for, number, percent, sentences
from components.labs.your_data import controls as c
from components.labs.your_data.comparison import Unfittable
from components.labs.your_data.notes import about
from components.labs.your_data.rows import words_for
from components.labs.your_data.source import Source
from components.teaching import steps
from components.teaching.scripts import script
from core.assessment.comparison import FEW_ROWS, Trial
from core.assessment.folds import validation_split
from core.assessment.importance import FOREST_CODE, forest_importances
from core.checks import Floats, InputError
from core.language import tr
from core.models.scaling import for_trees
from core.tables.prepare import Prepared
from core.wording import quoted, shortened

FOLDS, MOST_DRAWN, LONGEST_NAME = 5, 15, 30
MOST_CELLS = 100_000  # rows times inputs, beyond which a fold's forest takes over a second
SHUFFLED_ROWS = 2000  # a small table is shuffled several times, to make about so many
PRINTS = {
    "baseline": ("baseline", "baseline"),
    "estimate": ("estimate", "estimate"),
    "largest-rise": ("max(rises)", "max(rises)"),
}
CODE = """from sklearn.ensemble import RandomForestRegressor
blind = Sample(np.zeros(len(sample)), sample.y, sample.classes)
folds = cross_validate(LeastSquares(), blind, {folds}, {options}).fold_ids
y, unit, results = {y}, []
# No unit may be too small or too large for a tree.
x, y = {x}, y / unit
for fold in range(folds.max() + 1):
    train, held = folds {trains} fold, folds == fold
    forest = {forest}.fit(x[train], y[train])
    error = lambda fit: np.sum((fit - y[held]) ** 2) / held.sum()
    own, rises = error(forest.predict(x[held])), []
    for first, last in {spans}:  # a text column has several inputs
        errors = []
        for seed in range({repeats}):
            shuffled = x.copy()
            shuffled[:, first:last] = np.random.RandomState(seed).permutation(x[:, first:last])
            errors.append(error(forest.predict(shuffled[held])))
        rises.append(np.mean(errors) - own)
    results.append([error(y[train].mean(axis=0)), own, *rises])
baseline, estimate, *rises = np.mean(results, axis=0) * unit**2
"""


def importance_view(ask: Ask, source: Source, prepared: Prepared) -> Picture:
    from sklearn.preprocessing import StandardScaler

    whole, names, seed = prepared.sample, prepared.inputs, ask[c.SPLIT]
    assert whole.schema
    spans, code, facts = list(whole.schema.spans.values()), source.code(prepared), []
    rows, most = np.arange(len(whole)), min(max(MOST_CELLS // whole.inputs, 300), FEW_ROWS)
    dealing = f"seed={seed}, stratify={bool(whole.classes)}"
    if len(whole) > most:
        rows = rows[validation_split(whole, most / len(whole), seed, bool(whole.classes)) == 0]
        facts.append(tr("To save time, a random {rows:,} rows are used.", rows=most))
        code += f"few = validation_split(sample, {most} / len(sample), {dealing}) == 0\n"
        code += "sample = sample.subset(few)\n"
        code += "".join(f"{name} = {name}[few]\n" for name in source.dependence.arguments)
    try:
        trial = Trial(whole, source.dependence, FOLDS, seed, rows)
    except InputError as error:
        raise Unfittable(str(error)) from None
    sample, split, repeats = trial.sample, trial.split, min(max(SHUFFLED_ROWS // len(rows), 1), 5)
    # scikit-learn's trees see inputs with 32 bits, and take a tiny spread for none.
    y, unit = (
        (sample.targets, 1) if sample.classes else (sample.y - sample.y.mean(), sample.y.std() or 1)
    )
    rescales = for_trees(sample).inputs
    x, y = StandardScaler().fit_transform(sample.x) if rescales else sample.x, y / unit

    def work(folds: Sequence[int]) -> dict[str, Floats]:
        errors, parts = np.zeros((split.count, 2)), np.zeros((2, split.count, len(spans)))
        for fold in folds:
            train, held = split.rows(fold)
            own, *parts[:, fold] = forest_importances(x, y, train, held, spans, repeats)
            errors[fold] = np.sum((y[held] - y[train].mean(axis=0)) ** 2) / len(held), own
        parts[0] *= unit**2
        return {"errors": errors * unit**2, "parts": parts}

    seconds = 0.1 + 0.005 * len(spans) + 1e-5 * sample.x.size
    tally, done = ask.study.work(planned(range(split.count), lambda _: seconds), work)
    (baseline, estimate), (rises, shares) = (
        tally["errors"][done].mean(axis=0),
        tally["parts"][:, done],
    )
    means, decimals = rises.mean(axis=0), decimals_for(baseline)
    order, loss = (
        np.argsort(-means, kind="stable"),
        tr("Brier score") if sample.classes else tr("MSE"),
    )
    top = shortened(names[order[0]], LONGEST_NAME)
    findings = [
        Quantity(
            "baseline",
            baseline,
            tr("With no inputs"),
            tr("{loss}, held out", loss=loss),
            code="baseline",
            colour=theme.MUTED,
        ),
        Quantity(
            "estimate",
            estimate,
            tr("Random forest"),
            tr("{loss}, held out", loss=loss),
            code="estimate",
            colour=theme.ESTIMATE,
            model=tr("Random forest"),
        ),
        Quantity("largest-rise", means[order[0]], tr("Largest rise"), top, code="max(rises)"),
    ]
    findings = [replace(it, decimals=decimals) for it in findings]
    if sample.classes:
        facts.append(tr("The Brier score is the squared error of the predicted probabilities."))
    notes = about(ask, source, prepared, [*facts, words_for(source.dependence).folds])

    def draw() -> Columns:
        across = tr("Rise in {loss} when shuffled", loss=loss)
        header = [tr("input"), across, tr("lowest fold"), tr("highest fold"), tr("impurity share")]
        columns = means, rises.min(axis=0), rises.max(axis=0), shares.mean(axis=0)
        ranked = [(names[at], *(column[at] for column in columns)) for at in order]
        drawn = order[:MOST_DRAWN]
        mean, low, high = (column[drawn, None] for column in columns[:3])
        key = [tr("Average, and range over the folds")]
        traces, axes = intervals(mean, low, high, [names[at] for at in drawn], key, across, False)
        title = (
            tr("Permutation importance")
            if len(drawn) == len(names)
            else tr("The most important inputs")
        )
        alt = tr("For each input, how much the held-out error rises when it is shuffled.")
        figure = Figure(
            "importance",
            title,
            alt,
            traces,
            axes,
            width=1.2,
            table=lambda: from_rows(header, ranked),
        )
        cells = [
            (
                shortened(name, LONGEST_NAME),
                number(rise, decimals).replace("-", "−"),
                percent(share),
            )
            for name, rise, *_, share in ranked
        ]
        body = [table(["", tr("Rise, held out"), tr("Impurity, in training")], cells, "compact")]
        return [figure, [Panel("measures", tr("Two measures"), body, table=figure.table), notes]]

    tied = [f"{name}={name}" for name in trial.dependence.arguments]
    code += CODE.format(
        folds=trial.asked_folds,
        options=", ".join(tied if split.forward else [dealing, *tied]),
        y="np.eye(len(sample.classes))[sample.y], 1"
        if sample.classes
        else "sample.y - sample.y.mean(), sample.y.std() or 1",
        x="StandardScaler().fit_transform(sample.x)" if rescales else "sample.x",
        trains="<" if split.forward else "!=",
        forest=FOREST_CODE,
        spans=[(span.start, span.stop) for span in spans],
        repeats=repeats,
    )
    caption = source.caveat or _caption(estimate < baseline, top, rises[:, order[0]])
    return Picture(
        draw,
        caption,
        findings,
        code=script(code, findings),
        takeaway=lambda: [
            steps.points(sample, folds=split.ids),
            steps.importances(sample, spans, repeats, PRINTS, forward=split.forward, scaled=True),
        ],
    )


def _caption(predicts: bool, name: str, rises: Floats) -> str:
    if not predicts:
        return tr(
            "The forest predicts held-out rows no better than a guess with no inputs, so its "
            "ranking of the inputs should not be trusted."
        )
    lead = tr("Shuffling {name} hurts the forest most, on rows it has not seen.", name=quoted(name))
    if rises.min() <= 0:
        lead = tr("{name} ranks first, but it does not help in every fold.", name=quoted(name))
    return sentences(
        lead,
        tr("Inputs that are alike cover for each other, so each may look small."),
        tr("Importance shows what a fit uses, not what causes the outcome."),
    )
