"""Local regression: a weighted line through the points near each input."""

from components.teaching.family import Family, Knob
from components.teaching.recipes import ONE_INPUT, Recipe
from core.language import N_
from core.models.local_regression import LocalRegression

SPANS = (1.0, 0.85, 0.7, 0.6, 0.5, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.12, 0.1, 0.08, 0.06, 0.05)
SPAN = Knob("span", N_("span"), N_("Span: share of the points"), SPANS, 0.3)
NOTE = N_(r"""
**Local regression** predicts at $x_0$ with a line of its own, fitted to the nearest points alone.
The **span** is their share of the sample, though there are never fewer than four. The line makes

$$\sum_i w_i \, (y_i - \beta_0 - \beta_1 x_i)^2$$

least, where the weight $w_i$ falls smoothly from 1 at $x_0$ to 0 at the farthest of those points.
So the fit has none of KNN’s jumps, and it follows a slope right to the edge of the data.

**Try this**

1. Drag the span from 1 to the right. Where is the test MSE least?
2. Choose the exact line as the true f. Which span is best now, and why?
""")
PLAIN = Recipe(
    """from statsmodels.nonparametric.smoothers_lowess import lowess
class Local:
    def fit(self, x, y):
        self.x, self.y = x[:, 0], y
        return self

    def predict(self, x):
        return lowess(self.y, self.x, frac=max(span, 4 / len(self.y)), it=0, xvals=x[:, 0])

model = Local()""",
    """model <- loess(y ~ x, data.frame(x = x[, 1], y), span = max(span, 4 / length(y)),
  degree = 1, surface = "direct")""",
    ONE_INPUT,
)
FAMILY = Family(
    N_("Local regression"),
    LocalRegression,
    SPAN,
    nickname=N_("Local"),
    for_classes=False,
    one_input=True,
    seconds=lambda work: 0.0002 + 1e-8 * work.rows * (work.rows + work.queries),
    note=NOTE,
    plain=lambda _: PLAIN,
)
