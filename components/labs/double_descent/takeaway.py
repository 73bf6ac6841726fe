"""The cosine series in plain NumPy and in R."""

from components.framework.takeaway import Step
from components.teaching import steps
from components.teaching.recipes import Recipe
from core.populations.base import Population
from core.sample import Sample

WAVES = """j, low, width = np.arange({terms}), x.min(), np.ptp(x)
x, x_test = (np.cos(np.pi * j * (at - low) / width) / np.maximum(j, 1) for at in (x, x_test))"""
R_WAVES = """j <- seq_len({terms}) - 1
waves <- function(at) t(cos(pi * outer(j, at[, 1] - min(x)) / diff(range(x))) / pmax(j, 1))
x_test <- waves(x_test)
x <- waves(x)"""
SMALLEST = Recipe(
    """class Smallest:
    def fit(self, x, y):
        self.centre, self.mean = x.mean(axis=0), y.mean()
        u, d, v = np.linalg.svd(x - self.centre, full_matrices=False)
        real = np.flatnonzero(d > 1e-14 * d.max())[: len(y) - 1]  # the rest is rounding error
        gains = d[real] / (d[real] ** 2 + penalty)
        self.slopes = (y - self.mean) @ u[:, real] * gains @ v[real]
        return self

    def predict(self, x):
        return self.mean + (x - self.centre) @ self.slopes

model = Smallest()""",
    """parts <- svd(scale(x, scale = FALSE))
d <- parts$d
real <- d > 1e-14 * max(d) & seq_along(d) < length(y)  # the rest is rounding error
slopes <- parts$v %*% (ifelse(real, d / (d^2 + penalty), 0) * crossprod(parts$u, y - mean(y)))""",
    "mean(y) + drop(sweep(new, 2, colMeans(x)) %*% slopes)",
    said="Ridge regression; with no penalty, the least-squares fit with the smallest coefficients. "
    "With about as many terms as points, rounding error can change a wild fit's last digits.",
)
SIZE = "np.linalg.norm(model.slopes)", "sqrt(sum((at[-1] - at[1])^2))"


def cosines(
    train: Sample, population: Population, seed: int, terms: int, penalty: float
) -> list[Step]:
    said = "The inputs become a constant, and waves that are smaller the faster they are."
    return [
        steps.simulated(train, population, seed),
        Step(WAVES.format(terms=terms), R_WAVES.format(terms=terms), said=said),
        steps.fitted(SMALLEST, penalty=penalty),
        steps.training_error(train),
        steps.error_on_test(train),
        Step(r="at <- guess(x, y, rbind(0, diag(ncol(x))))", prints={"size": SIZE}),
    ]
