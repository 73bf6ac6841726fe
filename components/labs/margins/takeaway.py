"""The lab's machines in plain scikit-learn and in R."""

import json

from components.framework.takeaway import Step
from components.labs.margins.scenery import World
from components.teaching import steps
from components.teaching.recipes import Recipe
from core.sample import Sample

IN_R = {"rbf": "radial", "poly": "polynomial", "C": "cost", "tol": "tolerance"}
MARGIN = "1 / np.linalg.norm(model.coef_)", "1 / sqrt(sum(slopes^2))"
LINE = Step(
    "slack = np.maximum(0, 1 - (2 * y - 1) * model.decision_function(x))",
    """slopes <- t(machine$coefs) %*% machine$SV
# e1071 takes the first row's class for the positive one.
side <- ifelse(y == y[1], 1, -1)
slack <- pmax(0, 1 - side * (x %*% t(slopes) - machine$rho))""",
    {
        "margin": MARGIN,
        "widest-margin": MARGIN,
        "budget": ("slack.sum()", "sum(slack)"),
    },
)


def machine(
    world: World, train: Sample, seed: int, lift: float | None = None, **options: float | str
) -> list[Step]:
    """`options` are those of scikit-learn's SVC."""
    python = ", ".join(f"{key}={json.dumps(it)}" for key, it in options.items())
    r = ", ".join(
        f"{IN_R.get(key, key)} = {json.dumps(IN_R.get(str(it), it))}" for key, it in options.items()
    )
    fit = f"e1071::svm(x, y, {r}, scale = FALSE)"
    recipe = Recipe(
        f"from sklearn.svm import SVC\nmodel = SVC({python})",
        "",
        "predict(machine, new)",
    )
    found = [steps.simulated(train, world.population, seed)]
    if lift is not None:
        found.append(
            Step(
                f"x, x_test = (np.c_[at, {lift} * (at**2).sum(axis=1)] for at in (x, x_test))",
                f"x <- cbind(x, {lift} * rowSums(x^2))\n"
                f"x_test <- cbind(x_test, {lift} * rowSums(x_test^2))",
            )
        )
    found += [
        Step(r=f"machine <- {fit}"),
        steps.fitted(recipe),
        Step(prints={"support": ("len(model.support_)", "machine$tot.nSV")}),
        steps.training_error(train),
        steps.error_on_test(train),
    ]
    return [*found, LINE] if options["kernel"] == "linear" and lift is None else found
