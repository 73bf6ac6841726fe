"""The lab's trees in plain scikit-learn and in R."""

from components.framework.takeaway import Step
from components.labs.trees.square import Square
from components.teaching import recipes, steps
from components.teaching.recipes import Recipe
from core.checks import Indices
from core.populations.base import Population
from core.sample import Sample

PRUNED = Recipe(
    """from sklearn.tree import DecisionTreeRegressor
model = DecisionTreeRegressor(ccp_alpha=alpha / rows, random_state=0)""",
    """# rpart's cp is a share of the RSS with no split.
whole <- rpart::rpart(y ~ ., data.frame(x, y), cp = 0, minsplit = 2, xval = 0)
model <- rpart::prune(whole, cp = alpha / rows / mean((y - mean(y))^2))""",
    r_differs="rpart may choose another of several equally good splits.",
)
R_COSTS = {
    "rss": "sum((side - mean(side))^2)",
    "gini": "2 * mean(side) * (1 - mean(side)) * length(side) / length(y)",
    "entropy": "-sum(table(side) * log(table(side) / length(side))) / length(y)",
}


def _judged(train: Sample, population: Population, seed: int, fit: Step) -> list[Step]:
    errors = steps.training_error(train), steps.error_on_test(train)
    return [steps.simulated(train, population, seed), fit, *errors]


def split(train: Sample, criterion: str, python: str, across: int, cut: float) -> list[Step]:
    """`python` makes `cost(left)` and `greedy`."""
    r = f"""impurity <- function(side) {R_COSTS[criterion]}
cost <- function(left) sum(tapply(data$y, left, impurity))
greedy <- min(apply(x, 2, function(column) sapply(column, function(cut) cost(column <= cut))))"""
    prints = {
        "unsplit": ("cost(x[:, 0] <= 1)", "cost(x[, 1] <= 1)"),
        "split-cost": (f"cost(x[:, {across}] <= {cut})", f"cost(x[, {across + 1}] <= {cut})"),
        "greedy-cost": ("greedy", "greedy"),
    }
    said = "The greedy split is the cheapest of all cuts of all inputs."
    return [steps.points(train), Step(python + "\n", r, prints, said=said)]


def grown(square: Square, seed: int, splits: int) -> list[Step]:
    recipe = recipes.tree(0) if splits else recipes.MEAN
    return _judged(square.train, square.population, seed, steps.fitted(recipe, leaves=splits + 1))


def pruned(square: Square, seed: int, alpha: float, folds: Indices) -> list[Step]:
    train = square.train
    return [
        steps.simulated(train, square.population, seed, folds),
        steps.fitted(PRUNED, alpha=alpha, rows=len(train)),
        steps.training_error(train),
        steps.error_on_test(train),
        steps.cross_validation(train),
    ]


def boosted(train: Sample, population: Population, seed: int, **knobs: float) -> list[Step]:
    """`knobs` are `rounds`, `rate` and `leaves`."""
    recipe = Recipe(
        """from sklearn.ensemble import GradientBoostingRegressor
model = GradientBoostingRegressor(
    n_estimators=rounds, learning_rate=rate, max_leaf_nodes=leaves, max_depth=None, random_state=0
)""",
        """left <- y - mean(y)
total <- mean(y)
for (round in 1:rounds) {
  tree <- rpart::rpart(y ~ ., data.frame(x, y = left), cp = 0, minsplit = 2, xval = 0,
    maxdepth = ceiling(log2(leaves)))
  left <- left - rate * predict(tree)
  total <- total + rate * predict(tree, data.frame(new))
}""",
        "total",
        r_differs="rpart limits a tree's depth, where the page limits its number of splits.",
    )
    return _judged(train, population, seed, steps.fitted(recipe, **knobs))


def forest(train: Sample, trees: int, m: int) -> list[Step]:
    fit = Step(
        f"""from sklearn.ensemble import RandomForestRegressor
model = RandomForestRegressor({trees}, max_features={m}, oob_score=True, random_state=0)
model.fit(x, y)""",
        f"""set.seed(1)
model <- randomForest::randomForest(x, y, ntree = {trees}, mtry = {m}, nodesize = 1)""",
        {"out-of-bag": ("np.mean((model.oob_prediction_ - y) ** 2)", "tail(model$mse, 1)")},
        said="The page's test errors need the whole population. This estimate does not.",
        r_differs="randomForest draws other resamples and inputs.",
    )
    return [steps.points(train), fit]
