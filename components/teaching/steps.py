"""The steps of which views make their scripts in plain Python and R."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from textwrap import indent
from typing import Any

import numpy as np

from components.framework.takeaway import Step
from components.teaching.flexibility import Flexibility
from components.teaching.recipes import SCALED, Recipe
from core.assessment.importance import FOREST, FOREST_CODE
from core.checks import Floats, Indices, InputError
from core.language import tr
from core.models.scaling import for_trees
from core.populations.base import Population
from core.randomness import Stream, child_seed
from core.sample import Sample

TEST_POINTS = 5000
OWN_COLUMNS = ("y", "test", "fold")
R_SCALING = """unit <- apply(x, 2, function(v) if (sd(v) > 0) sqrt(mean((v - mean(v))^2)) else 1)
x <- scale(x, FALSE, unit)
new <- scale(new, FALSE, unit)"""


def inputs(x: Floats, names: Sequence[str] = (), **more: Iterable[Any]) -> Step:
    """Makes `data`, and `x` from its first columns."""
    count = x.shape[1]
    names = names or [f"x{place + 1}" for place in range(count)]
    names = [f"{name}_" if name in OWN_COLUMNS else name for name in names]
    return Step(
        "import numpy as np\nimport pandas as pd\n"
        f'data = pd.read_csv("data.csv")\nx = data.iloc[:, :{count}].to_numpy()',
        f'data <- read.csv("data.csv")\nx <- as.matrix(data[1:{count}])',
        columns=[*zip(names, x.T, strict=True), *more.items()],
    )


def points(train: Sample, test: Sample | None = None, folds: Indices | None = None) -> Step:
    """Makes `x` and `y`; with test points, `x_test` and `y_test`; and with folds, `fold`."""
    parts = [train] if test is None else [train, test]
    more = {"y": np.concatenate([part.y for part in parts])}
    python = ['y = data["y"].to_numpy()']
    r = ["y <- factor(data$y)" if train.classes else "y <- data$y"]
    said = [] if train.outcome == "y" else [f"y is {_quoted(train.outcome)}."]
    if train.classes:
        named = (f"{code} is {_quoted(name)}" for code, name in enumerate(train.classes))
        said.append(f"Of the classes, {', '.join(named)}.")
    if test is not None:
        more["test"] = np.repeat([0, 1], [len(train), len(test)])
        said.append(f"The {len(test):,} rows with test = 1 are kept out of the fit.")
        python += ['test = data["test"].to_numpy() == 1']
        python += ["x, y, x_test, y_test = x[~test], y[~test], x[test], y[test]"]
        r += ["test <- data$test == 1", "x_test <- x[test, , drop = FALSE]", "y_test <- y[test]"]
        r += ["x <- x[!test, , drop = FALSE]", "y <- y[!test]"]
    if folds is not None:
        more["fold"] = np.pad(folds + 1, (0, len(more["y"]) - len(train)))
        python.append('fold = data["fold"].to_numpy()[: len(y)]')
        r.append("fold <- data$fold[seq_along(y)]")
    step = inputs(np.vstack([part.x for part in parts]), train.names, **more)
    return replace(
        step,
        python="\n".join([step.python, *python]),
        r="\n".join([step.r, *r]),
        said=" ".join(said),
    )


def simulated(
    train: Sample, population: Population, seed: int, folds: Indices | None = None
) -> Step:
    """`points`, with test points that stand in for the population."""
    test = population.sample(TEST_POINTS, child_seed(seed, 0, Stream.TEST_SET))
    return points(train, test, folds)


def model(flexibility: Flexibility, level: float, *, scores: bool = False, sought: int = 1) -> Step:
    family = flexibility.family
    if family.plain is None:  # a notebook's own estimator
        raise InputError(tr("{model} has no script but U-Curve’s.", model=family.title))
    knobs = ({family.knob.key: level} if family.knob else {}) | flexibility.dials
    knobs |= {"sought": sought} if scores else {}
    scaled = family.uses_distance and flexibility.standardise
    return fitted(family.plain(len(flexibility.sample.classes)), scaled, scores, **knobs)


def fitted(recipe: Recipe, scaled: bool = False, scores: bool = False, /, **knobs: float) -> Step:
    """Makes a fitted `model` in Python, and `guess(x, y, new)` in R. With `scores`, `score` too."""
    python = [*(f"{key} = {value}" for key, value in knobs.items()), recipe.python.strip()]
    r, fit = [f"{key} <- {value}" for key, value in knobs.items()], [recipe.r_fit]
    if scaled:
        python.append(f"{SCALED}model = make_pipeline(StandardScaler(), model)")
        fit.insert(0, R_SCALING)
    if recipe.r_differs:
        r.append("set.seed(1)")

    def function(name: str, result: str) -> str:
        body = indent("\n".join(filter(None, [*fit, result])), "  ")
        return f"{name} <- function(x, y, new) {{\n{body}\n}}"

    python.append("model.fit(x, y)")
    r.append(function("guess", recipe.r_guess))
    if scores:
        python.append(
            f"\ndef score(new):  # for the class that is sought\n    return {recipe.score}"
        )
        r.append(function("score", recipe.r_score))
    return Step("\n".join(python), "\n".join(r), said=recipe.said, r_differs=recipe.r_differs)


def _loss(classes: bool, rows: str, new: str, fit: str = "x, y") -> tuple[str, str]:
    """The error on the outcomes `rows`, which lie at `new`."""
    if classes:
        return (
            f"np.mean(model.predict({new}) != {rows})",
            f"mean(as.character(guess({fit}, {new})) != {rows})",
        )
    return (
        f"np.mean((model.predict({new}) - {rows}) ** 2)",
        f"mean((guess({fit}, {new}) - {rows})^2)",
    )


def training_error(sample: Sample, suffix: str = "") -> Step:
    return Step(prints={f"train-error{suffix}": _loss(bool(sample.classes), "y", "x")})


def error_on_test(
    sample: Sample, suffix: str = "", *, exact: bool = False, key: str = "test-error"
) -> Step:
    """`exact` where the page has it from the same test points."""
    said = "The page's test error is over the whole population. The test points approximate it, "
    said += "though badly if the fit runs wild where few of them fall."
    prints = {key + suffix: _loss(bool(sample.classes), "y_test", "x_test")}
    return Step(prints=prints, said="" if exact else said, approximate=not exact)


def fit_and_errors(flexibility: Flexibility, index: int) -> list[Step]:
    sample = flexibility.sample
    return [
        model(flexibility, flexibility.levels[index]),
        training_error(sample),
        error_on_test(sample),
    ]


def cross_validation(sample: Sample, fold: int = 1, *, forward: bool = False) -> Step:
    """Makes `errors`, and leaves `model` as the last fold made it."""
    kept, classes = _kept(forward), bool(sample.classes)
    python = _loss(classes, "y[held]", "x[held]")[0]
    r = _loss(classes, "y[held]", "x[held, , drop = FALSE]", "x[kept, , drop = FALSE], y[kept]")[1]
    return Step(
        f"""errors = []
for at in range(1, fold.max() + 1):
    kept, held = {kept}, fold == at
    model.fit(x[kept], y[kept])
    errors.append({python})""",
        f"""errors <- sapply(1:max(fold), function(at) {{
  kept <- {kept}
  held <- fold == at
  {r}
}})""",
        {
            "fold-error": (f"errors[{fold - 1}]", f"errors[{fold}]"),
            "estimate": ("np.mean(errors)", "mean(errors)"),
        },
        said="Cross-validation, on the page's own folds. Fold 0, if there is one, only trains.",
    )


def held_out_scores(*, forward: bool) -> Step:
    """Makes `scores` and `truly`, for `calls`."""
    return Step(
        f"""scores = np.zeros(len(y))
for at in range(1, fold.max() + 1):
    kept, held = {_kept(forward)}, fold == at
    model.fit(x[kept], y[kept])
    scores[held] = score(x[held])
scores, truly = scores[fold > 0], y[fold > 0] == sought""",
        f"""scores <- numeric(length(y))
for (at in 1:max(fold)) {{
  kept <- {_kept(forward)}
  held <- fold == at
  scores[held] <- score(x[kept, , drop = FALSE], y[kept], x[held, , drop = FALSE])
}}
scores <- scores[fold > 0]
truly <- y[fold > 0] == sought""",
        said="Each row is scored by a fit that did not see it, on the page's own folds.",
    )


def calls(threshold: float, cost: float = 1) -> Step:
    """From `scores`, and whether each case is `truly` of the class. A miss has this `cost`."""
    alarms = "called[~truly].mean()", "mean(called[!truly])"
    return Step(
        f"from sklearn.metrics import roc_auc_score\ncalled = scores > {threshold}",
        f"called <- scores > {threshold}",
        {
            "accuracy": ("np.mean(called == truly)", "mean(called == truly)"),
            "recall": ("called[truly].mean()", "mean(called[truly])"),
            "false-alarms": alarms,
            "alarms": alarms,
            "threshold-error": ("np.mean(called != truly)", "mean(called != truly)"),
            "precision": ("truly[called].mean()", "mean(truly[called])"),
            "f1": (
                "2 * np.sum(called & truly) / (called.sum() + truly.sum())",
                "2 * sum(called & truly) / (sum(called) + sum(truly))",
            ),
            "average-cost": (
                f"np.mean((called & ~truly) + {cost} * (truly & ~called))",
                f"mean((called & !truly) + {cost} * (truly & !called))",
            ),
            "area": (
                "roc_auc_score(truly, scores)",
                "(mean(rank(scores)[truly]) - (sum(truly) + 1) / 2) / sum(!truly)",
            ),
        },
    )


def importances(
    sample: Sample,
    spans: Sequence[slice],
    repeats: int,
    prints: Mapping[str, tuple[str, str]],
    *,
    forward: bool = False,
    scaled: bool = False,
) -> Step:
    """Makes `baseline`, `estimate`, and each span's `rises` and `shares`, as means over folds."""
    start = "target, unit = y, 1"
    if sample.classes:
        start = f"target, unit = np.eye({len(sample.classes)})[y], 1  # for the Brier score"
    elif scaled:
        start = "unit = y.std() or 1  # no unit may be too small or too large for a tree\n"
        start += "target = (y - y.mean()) / unit"
    if scaled and for_trees(sample).inputs:
        start += "\nfrom sklearn.preprocessing import StandardScaler\n"
        start += "x = StandardScaler().fit_transform(x)"
    target, guess = "cbind(y)", "predict(forest, new)"
    if sample.classes:
        target = "model.matrix(~ y - 1)"
        guess = "sapply(levels(y), function(class)\n"
        guess += "    rowMeans(predict(forest, new, predict.all = TRUE)$individual == class))"
    python = f"""from sklearn.ensemble import RandomForestRegressor
{start}
spans = {[(it.start, it.stop) for it in spans]}
errors, rises, shares = [], [], []
for at in range(1, fold.max() + 1):
    kept, held = {_kept(forward)}, fold == at
    forest = {FOREST_CODE}
    forest.fit(x[kept], target[kept])

    def error(guesses):
        return np.sum((guesses - target[held]) ** 2) / held.sum() * unit**2

    def shuffled(a, b, seed):
        new = x.copy()
        new[:, a:b] = np.random.RandomState(seed).permutation(x[:, a:b])
        return error(forest.predict(new[held]))

    own = error(forest.predict(x[held]))
    errors.append([error(target[kept].mean(axis=0)), own])
    rises.append([np.mean([shuffled(*it, i) for i in range({repeats})]) - own for it in spans])
    shares.append([forest.feature_importances_[a:b].sum() for a, b in spans])
(baseline, estimate), rises, shares = (np.mean(it, axis=0) for it in (errors, rises, shares))
print(pd.DataFrame({{"rise": rises, "share": shares}}, [data.columns[a] for a, _ in spans]))"""
    r = f"""set.seed(1)
target <- {target}
spans <- list({", ".join(f"{it.start + 1}:{it.stop}" for it in spans)})
found <- rowMeans(sapply(1:max(fold), function(at) {{
  kept <- {_kept(forward)}
  held <- fold == at
  forest <- randomForest::randomForest(x[kept, , drop = FALSE], y[kept, drop = TRUE],
    ntree = {FOREST["n_estimators"]}, nodesize = 1,
    mtry = max(1, floor({FOREST["max_features"]} * ncol(x))))
  guess <- function(new) {guess}
  error <- function(guesses) sum((guesses - target[held, ])^2) / sum(held)
  shuffled <- function(span) {{
    x[, span] <- x[sample(nrow(x)), span]
    error(guess(x[held, , drop = FALSE]))
  }}
  own <- error(guess(x[held, , drop = FALSE]))
  falls <- forest$importance[, 1]
  c(error(rep(colMeans(target[kept, , drop = FALSE]), each = sum(held))), own,
    sapply(spans, function(span) mean(replicate({repeats}, shuffled(span)))) - own,
    sapply(spans, function(span) sum(falls[span]) / sum(falls)))
}}))
baseline <- found[1]
estimate <- found[2]
rises <- found[2 + seq_along(spans)]
shares <- tail(found, length(spans))
print(data.frame(rise = rises, share = shares, row.names = colnames(x)[sapply(spans, min)]))"""
    return Step(
        python,
        r,
        prints,
        said="Each input's rise in held-out error when it is shuffled, and its share of the fall "
        "in impurity. A span is the columns of one input. Fold 0, if there is one, only trains.",
        r_differs="R draws other resamples, inputs and shuffles.",
    )


def least_squares(**prints: tuple[str, str]) -> Step:
    """Makes `fit`, and prints its summary."""
    return Step(
        "import statsmodels.api as sm\n"
        "design = sm.add_constant(data.iloc[:, : x.shape[1]])\n"
        "fit = sm.OLS(y, design).fit()\nprint(fit.summary())",
        "fit <- lm(y ~ ., data.frame(x, y))\nprint(summary(fit))",
        {
            "r2": ("fit.rsquared", "summary(fit)$r.squared"),
            "adjusted-r2": ("fit.rsquared_adj", "summary(fit)$adj.r.squared"),
            "rse": ("fit.scale**0.5", "sigma(fit)"),
            "f": ("fit.fvalue", "summary(fit)$fstatistic[1]"),
            "train-error": ("np.mean(fit.resid**2)", "mean(resid(fit)^2)"),
            "slope": ("fit.params.iloc[1]", "coef(fit)[2]"),
            **{key.replace("_", "-"): pair for key, pair in prints.items()},
        },
    )


def components(standardised: bool = False, **prints: tuple[str, str]) -> Step:
    """Makes `pca`, and each component's `shares` of the variance."""
    scaled = "x / x.std(axis=0, ddof=1)" if standardised else "x"
    return Step(
        f"from sklearn.decomposition import PCA\npca = PCA().fit({scaled})\n"
        "shares = pca.explained_variance_ratio_\nprint(pca.components_[:2].T.round(3))",
        f"pca <- prcomp(x, scale. = {str(standardised).upper()})\n"
        "shares <- pca$sdev^2 / sum(pca$sdev^2)\nprint(round(pca$rotation[, 1:2], 3))",
        {
            "share-1": ("shares[0]", "shares[1]"),
            "share-2": ("shares[1]", "shares[2]"),
            "share-both": ("shares[:2].sum()", "sum(shares[1:2])"),
            **{key.replace("_", "-"): pair for key, pair in prints.items()},
        },
        said="The loadings of the first two components. A component's sign is arbitrary.",
    )


def _kept(forward: bool) -> str:
    return "fold < at" if forward else "fold != at"


def _quoted(name: object) -> str:
    """In ASCII and on one line, so that a user's text stays inside its comment."""
    return json.dumps(str(name))
