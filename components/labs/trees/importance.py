"""Two measures of importance, against the inputs that truly matter."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.ranking import ranking
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Columns, Picture
from components.framework.takeaway import Step
from components.framework.wording import sentences
from components.labs.simulations import SEED
from components.labs.trees.controls import NOISE, TWIN, N
from components.teaching import steps
from components.teaching.scripts import script
from core.assessment.importance import FOREST_CODE, forest_importances
from core.language import N_, tr
from core.populations.for_trees import MIXED, TRUE_RISES, TWO_MATTER
from core.populations.surface import Surface
from core.sample import Sample

NAMES = (
    N_("Hours of study"),
    N_("Has a tutor (yes or no)"),
    N_("Lottery number"),
    N_("Coin toss (yes or no)"),
    N_("Hours in the library"),
)
STUDY, TUTOR, LOTTERY, COIN, LIBRARY = range(5)
HELD, REPEATS = 500, 3
CODE = """from sklearn.ensemble import RandomForestRegressor
population = Surface(lambda u: {f}, noise={noise}, inputs=5)
sample = population.sample({n} + {held}, seed={seed})
u, y, held = sample.x, sample.y, slice({n}, None)
x = {inputs}[:, :{count}]
forest = {forest}.fit(x[:{n}], y[:{n}])

def rise(column):
    errors = []
    for seed in range({repeats}):
        shuffled = x.copy()
        shuffled[:, column] = np.random.RandomState(seed).permutation(x[:, column])
        errors.append((forest.predict(shuffled[held]) - y[held]) ** 2)
    return np.mean(errors) - np.mean((forest.predict(x[held]) - y[held]) ** 2)
"""


def importance_view(ask: Ask) -> Picture:
    n, count = ask[N], len(NAMES) - (not ask[TWIN])
    sample = Surface(TWO_MATTER.of, ask[NOISE], len(NAMES)).sample(n + HELD, ask[SEED])
    rows, spans = np.arange(n + HELD), [slice(at, at + 1) for at in range(count)]
    x, names = MIXED.of(sample.x)[:, :count], [tr(name) for name in NAMES[:count]]
    _, rises, shares = forest_importances(x, sample.y, rows[:n], rows[n:], spans, REPEATS)
    measures = (
        ("impurity", shares, tr("by impurity"), theme.TRAIN, "forest.feature_importances_[{}]"),
        ("permutation", rises, tr("by permutation"), theme.ESTIMATE, "rise({})"),
    )
    shown = (
        {"hours": STUDY, "library": LIBRARY} if ask[TWIN] else {"tutor": TUTOR, "lottery": LOTTERY}
    )
    findings = [
        Quantity(f"{key}-{name}", values[at], names[at], hint, colour=ink, code=code.format(at))
        for key, values, hint, ink, code in measures
        for name, at in shown.items()
    ]
    findings = [replace(it, decimals=2) for it in findings]

    def draw() -> Columns:
        top, rise = round_up(max(*rises, *TRUE_RISES)), tr("Rise in MSE when shuffled")
        share, truth = tr("Share of the fall in RSS"), TRUE_RISES[:count]
        return [
            ranking("impurity", tr("Impurity, in training"), share, names, shares, theme.TRAIN, 1),
            ranking(
                "permutation", tr("Permutation, held out"), rise, names, rises, theme.ESTIMATE, top
            ),
            ranking("truth", tr("The true f"), rise, names, truth, theme.TRUTH, top, "truth"),
        ]

    def takeaway() -> list[Step]:
        import pandas as pd

        prints = {
            f"{key}-{name}": (f"{values}[{at}]", f"{values}[{at + 1}]")
            for key, values in (("impurity", "shares"), ("permutation", "rises"))
            for name, at in shown.items()
        }
        whole = Sample(pd.DataFrame(x, columns=NAMES[:count]), sample.y)
        return [
            steps.points(whole, folds=np.where(rows < n, -1, 0)),
            steps.importances(whole, spans, REPEATS, prints),
        ]

    code = CODE.format(
        f=TWO_MATTER.source,
        inputs=MIXED.source,
        noise=ask[NOISE],
        n=n,
        held=HELD,
        seed=ask[SEED],
        count=count,
        forest=FOREST_CODE,
        repeats=REPEATS,
    )
    return Picture(
        draw,
        _caption(ask[TWIN], *findings),
        findings,
        code=script(code, findings),
        takeaway=takeaway,
    )


def _caption(twin: bool, *findings: Quantity) -> str:
    real_share, false_share, real_rise, false_rise = findings
    if twin:
        return tr(
            "Library hours add nothing, but they track hours of study, so the forest can use "
            "either. They get {share} by impurity and {rise} by permutation. Importance shows what "
            "a fit uses, and not what causes the outcome.",
            share=false_share,
            rise=false_rise,
        )
    impurity = tr("Impurity credits the lottery number too, as its many values offer many splits.")
    if false_share.value > real_share.value:
        impurity = tr("Impurity puts the lottery above the tutor: many values offer many splits.")
    permutation = tr("Permutation, on held-out rows, puts the tutor ahead.")
    if false_rise.value >= real_rise.value:
        permutation = tr("On this sample, permutation does not put the tutor ahead.")
    return sentences(tr("Only study and a tutor affect this exam mark."), impurity, permutation)
