"""Naive Bayes: within each class, the inputs are independent Gaussians."""

from components.teaching.family import Family
from components.teaching.recipes import R_SOUGHT, Recipe
from core.language import N_
from core.models.estimator import Estimator
from core.models.scaling import inputs_only


def naive_bayes() -> Estimator:
    from sklearn.naive_bayes import GaussianNB

    return Estimator(GaussianNB())


NOTE = N_(r"""
**Naive Bayes** uses Bayes’ theorem, as LDA and QDA do, but assumes that within each class the
inputs are independent:

$$\Pr(Y = k \mid x) \propto \pi_k \, f_{k1}(x_1) \cdots f_{kp}(x_p)$$

Here each $f_{kj}$ is a bell curve with its own mean and spread, so this is QDA with no
correlations. The assumption is seldom true, which adds bias. But there is far less to estimate,
which cuts variance when the inputs are many and the points are few.

In the picture of the class densities, each fitted ellipse lies along the axes: it cannot tilt.

**Try this**

1. Choose Rings, and then XOR. Which one defeats a model that looks at each input on its own?
2. Compare it with QDA on 20 points, over several training sets. Which boundary varies less?
""")
PLAIN = Recipe(
    "from sklearn.naive_bayes import GaussianNB\nmodel = GaussianNB()",
    "model <- e1071::naiveBayes(x, y)",
    r_score=f'predict(model, data.frame(new), type = "raw"){R_SOUGHT}',
    r_differs="naiveBayes() divides each variance by n - 1, where the page divides by n.",
)
FAMILY = Family(
    N_("Naive Bayes"),
    naive_bayes,
    for_numbers=False,
    parametric=True,
    rescaling=inputs_only,  # it adds a share of the largest variance to every other
    shows="densities",
    seconds=lambda work: 0.0012 + 6e-8 * work.rows * work.inputs,
    note=NOTE,
    plain=lambda _: PLAIN,
)
