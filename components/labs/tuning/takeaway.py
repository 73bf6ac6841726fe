"""Kernel ridge regression, and a search for its knobs, in plain scikit-learn and in R."""

from dataclasses import replace
from textwrap import fill, indent

from components.framework.takeaway import Step
from components.teaching import steps
from components.teaching.recipes import Recipe
from core.checks import Floats
from core.sample import Sample

BUMPS = Recipe(
    """from sklearn.kernel_ridge import KernelRidge
model = KernelRidge(kernel="rbf", gamma=gamma, alpha=penalty)""",
    """bumps <- function(at) exp(-gamma * outer(at[, 1], x[, 1], "-")^2)
weights <- solve(bumps(x) + diag(penalty, length(y)), y)""",
    "drop(bumps(new) %*% weights)",
)
R_GUESS = replace(steps.fitted(BUMPS), python="")


def setting(train: Sample, gamma: float, penalty: float) -> list[Step]:
    fit = steps.fitted(BUMPS, gamma=gamma, penalty=penalty)
    return [fit, steps.error_on_test(train), steps.cross_validation(train)]


def search(train: Sample, key: str, gammas: Floats, penalties: Floats) -> list[Step]:
    """Its R follows R_GUESS."""
    listed = [fill(", ".join(f"{it:g}" for it in values), 80) for values in (gammas, penalties)]
    python = f"""from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV, PredefinedSplit
gammas = [{listed[0]}]
penalties = [{listed[1]}]
tried = [dict(gamma=[gamma], alpha=[penalty]) for gamma, penalty in zip(gammas, penalties)]
model = GridSearchCV(
    KernelRidge(kernel="rbf"), tried, scoring="neg_mean_squared_error", cv=PredefinedSplit(fold)
)
print(model.fit(x, y).best_params_)"""
    r = f"""gammas <- c({listed[0]})
penalties <- c({listed[1]})
scores <- c()
for (tried in seq_along(gammas)) {{
  gamma <- gammas[tried]
  penalty <- penalties[tried]
{indent(steps.cross_validation(train).r, "  ")}
  scores[tried] <- mean(errors)
}}
gamma <- gammas[which.min(scores)]
penalty <- penalties[which.min(scores)]
print(c(gamma = gamma, penalty = penalty))"""
    prints = {f"{key}-score": ("-model.best_score_", "min(scores)")}
    return [
        Step(python, r, prints, said=f"The {key} search, on the page's own candidates and folds."),
        steps.error_on_test(train, key=f"{key}-error"),
    ]
