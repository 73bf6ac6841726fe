"""The short scripts that "Show the code" offers."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import isnan

from components.framework.findings import Finding, Quantity
from components.framework.takeaway import IMPORT
from components.framework.wording import number_format

# `ucurve.__all__`, which a test holds this to. Importing it here would load all of the product.
PUBLIC = """
    KNN Bayes CosineSeries Curve Discriminant Estimator InputError LeastSquares Logistic Mixture
    LocalRegression Polynomial bootstrap
    RegressionSpline RidgeRegression Sample SmoothingSpline SparseLinear Surface ThinPlateSpline
    Trend agreement bias_variance bootstrap_slopes coefficient_intervals cross_validate
    error_curve example_file explore hillside k_means learning_curve named_curve named_mixture
    read_prepared read_sample read_table roc_curve sampling_distribution validation_split
""".split()  # noqa: SIM905
OWN_DRAWS = """import statsmodels.api as sm
from scipy.stats import norm
def normals(stream, rows, columns):  # the lab's own random numbers
    bits = np.random.PCG64([stream, {seed}]).random_raw((rows, columns)) >> np.uint64(12)
    return norm.ppf((bits + 0.5) / 2**52)
"""


def script(body: str, findings: Iterable[Finding]) -> str:
    """`body` with its imports above it, and below it a print of each quantity that has `code`.

    NumPy and our own names are imported without being asked for.
    """
    prints = _prints([it for it in findings if isinstance(it, Quantity) and it.code])
    own = IMPORT.findall(body)
    lines = "\n".join([IMPORT.sub("", body).strip(), "", *prints]).strip()
    # Without its numbers, the code is the same in every frame of a scene.
    code = re.sub(r'(?<!f)"[^"\n]*"|#.*|\b\d+', "", lines)
    return "\n".join([*_imports(code, *own), "", lines, ""])


@lru_cache(maxsize=256)
def _imports(code: str, *own: str) -> list[str]:
    imported = set(re.findall(r"\w+", " ".join(own)))
    words = set(re.findall(r"\w+", code)) - imported
    names = [name for name in PUBLIC if name in words]
    classes = frozenset(re.findall(r"(?<![\w.])([A-Z]\w+)\(", code)) - {*names, *imported}
    found = {*map(str.strip, own), *_scikit_learn_imports(classes)}
    found |= {"import numpy as np"} if "np." in code else set()
    imports = sorted(found, key=lambda line: (line.startswith("from"), line))
    return imports + ([f"from ucurve import {', '.join(names)}"] if names else [])


def seeded_script(seed: int, body: str, findings: Iterable[Finding]) -> str:
    """A script in statsmodels that draws the lab's own sample, with `normals`."""
    return script(OWN_DRAWS.format(seed=seed) + body, findings)


def _prints(quantities: list[Quantity]) -> list[str]:
    uses, lines = Counter(it.name for it in quantities), []
    for it in (it for it in quantities if not isnan(it.value)):
        label = it.name if uses[it.name] == 1 else f"{it.name} ({it.hint})"
        style = number_format(it.value, it.decimals).removeprefix("z" if it.value >= 0 else "")
        # Before Python 3.12, an f-string cannot hold its own kind of quote.
        value = f'format({it.code}, "{style}")' if '"' in it.code else f'f"{{{it.code}:{style}}}"'
        lines.append(f"print({json.dumps(label + ':', ensure_ascii=False)}, {value})")
    return lines


def _scikit_learn_imports(classes: frozenset[str]) -> list[str]:
    """A model that names one of scikit-learn's classes has loaded its package already."""
    if not classes:
        return []
    packages = {
        n: m for n, m in sys.modules.copy().items() if re.fullmatch(r"sklearn\.[a-z]\w+", n)
    }
    homes = {
        name: home
        for home, package in packages.items()
        for name in classes
        if getattr(vars(package).get(name), "__module__", "").startswith(home)
    }
    return sorted(f"from {home} import {name}" for name, home in homes.items())
