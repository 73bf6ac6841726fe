"""The families in plain scikit-learn and in R. Each function is told the number of classes."""

from dataclasses import dataclass

# The column of the class `sought`. In Python it is zeros, if the fit saw none of that class.
SOUGHT, R_SOUGHT = "[:, model.classes_ == sought].sum(axis=1)", "[, levels(y) == sought]"


@dataclass(frozen=True)
class Recipe:
    """Its code finds each knob in a variable named by its key."""

    python: str  # makes `model`, with scikit-learn's `fit` and `predict`
    r_fit: str  # from the matrix `x` and the outcomes `y`
    r_guess: str = "predict(model, data.frame(new))"  # at the rows of `new`
    r_score: str = ""  # there, for the class `sought`
    score: str = f"model.predict_proba(new){SOUGHT}"
    said: str = ""
    r_differs: str = ""


SCALED = """from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
"""
SCALED_OUTCOME = f"""{SCALED}from sklearn.compose import TransformedTargetRegressor
model = TransformedTargetRegressor(model, transformer=StandardScaler())"""
NEIGHBOURS = "near <- function(point) y[order(colSums((t(x) - point)^2))[1:k]]"
ONE_INPUT = "predict(model, data.frame(x = new[, 1]))"
GREATEST = 'levels(y)[max.col(scores, "first")]'
MARGIN = "model.decision_function(new) * (1 if sought else -1)"  # of two classes
NATURAL = """from scipy.interpolate import CubicSpline
def basis(x, knots):  # natural cubic splines: straight beyond the outer knots
    cubics = CubicSpline(knots, np.eye(len(knots)), bc_type="natural")
    inside = x[:, 0].clip(knots[0], knots[-1])
    return cubics(inside) + cubics(inside, 1) * (x - inside[:, None])
"""
SPLINE_MODEL = """
    def predict(self, x):
        return basis(x, self.knots) @ self.weights

model = Spline()"""
MEAN = Recipe("from sklearn.dummy import DummyRegressor\nmodel = DummyRegressor()", "", "mean(y)")


def _made(package: str, name: str, arguments: str = "") -> str:
    return f"from sklearn.{package} import {name}\nmodel = {name}({arguments})\n"


def _scaled(package: str, name: str, arguments: str = "") -> str:
    made = f"model = make_pipeline(StandardScaler(), {name}({arguments}))"
    return f"{SCALED}from sklearn.{package} import {name}\n{made}"


def _kind(classes: int) -> str:
    return "Classifier" if classes else "Regressor"


def knn(classes: int) -> Recipe:
    python = _made("neighbors", f"KNeighbors{_kind(classes)}", "n_neighbors=k")
    said = "Of points that tie for distance, each program may pick different ones."
    if not classes:
        return Recipe(python, NEIGHBOURS, "apply(new, 1, function(p) mean(near(p)))", said=said)
    return Recipe(
        python,
        "",
        "class::knn(x, new, y, k)",
        f"{NEIGHBOURS}\napply(new, 1, function(p) mean(near(p) == sought))",
        said=said,
        r_differs="knn() settles a tied vote at random, and lets all points that tie for distance "
        "vote. The page gives a tied vote to the first class.",
    )


def linear(classes: int) -> Recipe:
    if not classes:
        python = _scaled("linear_model", "LinearRegression")
        return Recipe(python, "model <- lm(y ~ ., data.frame(x, y))")
    return Recipe(
        _scaled("linear_model", "RidgeClassifier", "alpha=1e-9"),
        "model <- lm(model.matrix(~ y - 1) ~ ., data.frame(x))\n"
        "scores <- predict(model, data.frame(new))",
        GREATEST,
        f"scores{R_SOUGHT}",
        f"((model.decision_function(new) + 1) / 2){SOUGHT}"
        if classes > 2
        else f"({MARGIN} + 1) / 2",
        said="Least squares on an indicator of each class.",
    )


def logistic(classes: int) -> Recipe:
    python = _scaled("linear_model", "LogisticRegression", "C=1e9, tol=1e-9, max_iter=9999")
    said = "With no penalty. If a line separates the classes, each program stops at its own slope."
    if classes == 2:
        fit = "model <- glm(y ~ ., binomial, data.frame(x, y))\n"
        fit += 'chance <- predict(model, data.frame(new), type = "response")'
        score = "if (sought == 1) chance else 1 - chance"
        return Recipe(python, fit, "as.integer(chance > 0.5)", score, said=said)
    fit = "model <- nnet::multinom(y ~ ., data.frame(x, y), maxit = 9999, reltol = 1e-14,\n"
    score = f'rbind(predict(model, data.frame(new), type = "probs")){R_SOUGHT}'
    return Recipe(python, f"{fit}  trace = FALSE)", r_score=score, said=said)


def polynomial(_: int) -> Recipe:
    python = """class Polynomial:  # on an orthogonal basis, since raw powers lose their digits
    def fit(self, x, y):
        self.curve = np.polynomial.Legendre.fit(x[:, 0], y, degree)
        return self

    def predict(self, x):
        return self.curve(x[:, 0])

model = Polynomial()"""
    return Recipe(python, "model <- lm(y ~ poly(x, degree), data.frame(x = x[, 1], y))", ONE_INPUT)


def regression_spline(_: int) -> Recipe:
    python = """
class Spline:
    def fit(self, x, y):
        self.knots = np.quantile(np.unique(x), np.linspace(0, 1, df))
        self.weights = np.linalg.lstsq(basis(x, self.knots), y, rcond=None)[0]
        return self
"""
    fit = """inner <- quantile(unique(x[, 1]), seq(0, 1, length.out = df))[-c(1, df)]
model <- lm(y ~ splines::ns(x, knots = inner), data.frame(x = x[, 1], y))"""
    said = "This df counts the intercept, which the df of R's ns() does not."
    return Recipe(NATURAL + python + SPLINE_MODEL, fit, ONE_INPUT, said=said)


def smoothing_spline(_: int) -> Recipe:
    python = """from scipy.optimize import brentq

class Spline:  # least squares with a penalty on curvature, just strong enough to leave df
    def fit(self, x, y):
        knots = np.unique(x)
        if len(knots) > 200:
            knots = knots[np.linspace(0, len(knots) - 1, 100).round().astype(int)]
        # Curvature is straight between knots, so two points in each gap integrate its square.
        gaps = np.diff(knots)
        at = np.concatenate([knots[:-1] + gaps * (0.5 + side / 12**0.5) for side in (-1, 1)])
        bends = CubicSpline(knots, np.eye(len(knots)), bc_type="natural")(at, 2)
        q, r = np.linalg.qr(basis(x, knots))
        _, rough, turn = np.linalg.svd(np.tile(gaps, 2)[:, None] ** 0.5 * bends @ np.linalg.inv(r))
        rough[-2:] = 0  # a straight line has no curvature

        def kept(log_penalty):
            return 1 / (1 + np.exp(log_penalty) * rough**2)

        target = np.clip(df, 2 + 1e-9, len(knots) - 1e-9)
        shares = kept(brentq(lambda at: kept(at).sum() - target, -200, 200))
        self.knots, self.weights = knots, np.linalg.solve(r, turn.T @ (shares * (turn @ q.T @ y)))
        return self
"""
    return Recipe(
        NATURAL + python + SPLINE_MODEL,
        "model <- smooth.spline(x[, 1], y, df = df)",
        "predict(model, new[, 1])$y",
        r_differs="smooth.spline() uses fewer knots, and meets df only roughly.",
    )


def _discriminant(name: str, arguments: str, function: str) -> Recipe:
    return Recipe(
        _made("discriminant_analysis", name, arguments),
        f"model <- MASS::{function}(x, y)",
        "predict(model, new)$class",
        f"predict(model, new)$posterior{R_SOUGHT}",
        said="Every class needs enough points to estimate its spread.",
        r_differs="MASS makes each covariance unbiased, where scikit-learn may divide by n.",
    )


def lda(_: int) -> Recipe:
    return _discriminant("LinearDiscriminantAnalysis", "", "lda")


def qda(_: int) -> Recipe:
    return _discriminant("QuadraticDiscriminantAnalysis", "tol=1e-12", "qda")


def tree(classes: int) -> Recipe:
    kind = ', type = "class"' if classes else ""
    return Recipe(
        _made("tree", f"DecisionTree{_kind(classes)}", "max_leaf_nodes=leaves, random_state=0"),
        """model <- rpart::rpart(y ~ ., data.frame(x, y), cp = 0, minsplit = 2, xval = 0)
small <- model$cptable[, "nsplit"] < leaves
model <- rpart::prune(model, cp = min(model$cptable[small, "CP"]))""",
        f"predict(model, data.frame(new){kind})",
        f"predict(model, data.frame(new)){R_SOUGHT}",
        r_differs="rpart grows a whole tree and prunes it. The page adds the best split, one at a "
        "time, so its tree can be another.",
    )


def forest(classes: int) -> Recipe:
    size = "n_estimators=trees, max_leaf_nodes=leaves, random_state=0"
    size += "" if classes else ", max_features=0.34"
    return Recipe(
        _made("ensemble", f"RandomForest{_kind(classes)}", size),
        "model <- randomForest::randomForest(x, y, ntree = trees, maxnodes = leaves, nodesize = 1)",
        "predict(model, new)",
        f'predict(model, new, type = "prob"){R_SOUGHT}',
        r_differs="randomForest draws other resamples, and grows each tree level by level. The "
        "page adds the best split first, so with few leaves its forest fits much more closely.",
    )


def boosting(classes: int) -> Recipe:
    size = "n_estimators=rounds, max_depth=2, random_state=0"
    python = _made("ensemble", f"GradientBoosting{_kind(classes)}", size)
    fit = """boost <- function(target) {
  left <- target - mean(target)
  total <- mean(target)
  for (round in 1:rounds) {
    tree <- rpart::rpart(y ~ ., data.frame(x, y = left), maxdepth = 2, cp = 0,
      minsplit = 2, xval = 0)
    left <- left - 0.1 * predict(tree)
    total <- total + 0.1 * predict(tree, data.frame(new))
  }
  total
}"""
    if not classes:
        return Recipe(python, fit, "boost(y)")
    fit += "\nscores <- rbind(sapply(levels(y), function(class) boost(1 * (y == class))))"
    differs = "This boosts each class's indicator by least squares. The page boosts the log-odds."
    return Recipe(python, fit, GREATEST, f"scores{R_SOUGHT}", r_differs=differs)


def svm(classes: int) -> Recipe:
    if not classes:
        return Recipe(
            _made("svm", "SVR", "C=3, gamma=gamma") + SCALED_OUTCOME,
            "unit <- sqrt(mean((y - mean(y))^2))\n"
            "model <- e1071::svm(x, (y - mean(y)) / unit, gamma = gamma, cost = 3, scale = FALSE)",
            "mean(y) + unit * predict(model, new)",
        )
    margin = 'margin <- attr(predict(model, new, decision.values = TRUE), "decision.values")'
    score = f"1 / (1 + np.exp(-{MARGIN}))"
    r_score = "plogis(if (startsWith(colnames(margin), paste(sought))) margin else -margin)"
    if classes > 2:
        score = f"softmax(model.decision_function(new), axis=1){SOUGHT}"
        r_score = f"""# Each pair of classes votes, and the margins settle ties, as in scikit-learn.
pairs <- do.call(rbind, strsplit(colnames(margin), "/"))
first <- outer(pairs[, 1], levels(y), "==")
second <- outer(pairs[, 2], levels(y), "==")
lead <- margin %*% (first - second)
odds <- exp((margin > 0) %*% first + (margin <= 0) %*% second + lead / (3 * abs(lead) + 3))
odds{R_SOUGHT} / rowSums(odds)"""
    return Recipe(
        ("from scipy.special import softmax\n" if classes > 2 else "")
        + _made("svm", "SVC", "gamma=gamma"),
        "model <- e1071::svm(x, y, gamma = gamma, scale = FALSE)",
        "predict(model, new)",
        f"{margin}\n{r_score}",
        score,
    )


def network(classes: int) -> Recipe:
    settings = """
    hidden_layer_sizes=(width,) * depth, activation="tanh", learning_rate_init=0.03,
    max_iter=epochs, n_iter_no_change=10_000, random_state=0,
"""
    python = _made("neural_network", f"MLP{_kind(classes)}", settings)
    python += SCALED if classes else f"{SCALED_OUTCOME}\n"
    target, output = ("nnet::class.ind(y)", "softmax") if classes else ("scale(y)", "linout")
    fit = f"""x <- scale(x)
new <- scale(new, attr(x, "scaled:center"), attr(x, "scaled:scale"))
model <- nnet::nnet(x, {target}, size = width, maxit = epochs, {output} = TRUE,
  decay = 0.01, MaxNWts = 1e5, trace = FALSE)
scores <- predict(model, new)"""
    return Recipe(
        f"{python}model = make_pipeline(StandardScaler(), model)",
        fit,
        GREATEST if classes else "mean(y) + sd(y) * scores[, 1]",
        f"scores{R_SOUGHT}",
        r_differs="nnet has one hidden layer whatever the depth, and another optimiser and start.",
    )


def _glmnet(python: str, alpha: int, strength: str) -> Recipe:
    fit = f"""{strength}
# glmnet needs two columns, and ignores a constant one.
model <- glmnet::glmnet(cbind(x, 0), y, alpha = {alpha}, lambda = lambda, thresh = 1e-20,
  maxit = 1e7)"""
    return Recipe(python, fit, "predict(model, cbind(new, 0))[, 1]")


def ridge(_: int) -> Recipe:
    strength = """# glmnet's scale is not the page's: it averages the squares, and standardises y.
lambda <- penalty * sqrt(mean((y - mean(y))^2)) / length(y)"""
    return _glmnet(_scaled("linear_model", "Ridge", "alpha=penalty"), 0, strength)


def lasso(_: int) -> Recipe:
    return _glmnet(_scaled("linear_model", "LassoLars", "alpha=penalty"), 1, "lambda <- penalty")
