"""What the subsets lab and a user's own table both show of a search: its names and its grid."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT
from components.figures.traces import answer, bars, line, points
from components.framework.findings import Path, Sweep
from components.framework.picture import Column, Figure, Pointer, Trace
from components.framework.takeaway import Step
from components.teaching import steps
from components.teaching.sweeps import padded
from core.assessment.subsets import Selection
from core.language import N_, tr
from core.models.subset_search import Flags
from core.sample import Sample
from core.wording import shortened

SEARCH_TITLES = {"best": N_("Best subset"), "forward": N_("Forward"), "backward": N_("Backward")}
RULE_TITLES = {
    "rss": N_("RSS"),
    "adjusted": N_("Adjusted R²"),
    "cp": N_("Cp"),
    "aic": N_("AIC"),
    "bic": N_("BIC"),
    "cv": N_("Cross-validation"),
}
LONGEST_TICK = 20
# For a script that has x, y and n, the `subsets` of each size, and their `rss`.
SCORES = """
size = np.arange(len(rss))
cp = (rss + 2 * size * rss[-1] / (n - len(rss))) / n
aic = n * np.log(rss / rss[0]) + 2 * (size + 1)
bic = n * np.log(rss / rss[0]) + np.log(n) * (size + 1)
adjusted = 1 - (rss / (n - size - 1)) / (rss[0] / (n - 1))
"""
_RSS = """
def rss_of(x, y, subsets):  # all of one size
    x, y, at = x - x.mean(axis=0), y - y.mean(), np.array(subsets, dtype=int)
    x = x / np.where(x.any(axis=0), np.linalg.norm(x, axis=0), 1)
    squares = x.T @ x + 1e-14 * np.eye(x.shape[1])  # a fold may leave an input constant
    squares, products = squares[at[:, :, None], at[:, None, :]], (y @ x)[at, None]
    return y @ y - (products * np.linalg.solve(squares, products)).sum(axis=(1, 2))

def search(x, y):  # the subset of each size, from no input to all
    p = x.shape[1]
"""
_SEARCHES = {
    "best": """from itertools import combinations
    tried = (list(combinations(range(p), size)) for size in range(p + 1))
    return [list(each[rss_of(x, y, each).argmin()]) for each in tried]
""",
    "forward": """    path = [[]]
    for _ in range(p):
        tried = [[*path[-1], new] for new in range(p) if new not in path[-1]]
        path.append(tried[rss_of(x, y, tried).argmin()])
    return path
""",
    "backward": """    path = [list(range(p))]
    for _ in range(p):
        tried = [[kept for kept in path[-1] if kept != out] for out in path[-1]]
        path.append(tried[rss_of(x, y, tried).argmin()])
    return path[::-1]
""",
}
FIT = """
def fit(x, y, kept):  # the intercept, and a slope for every input
    slopes = np.zeros(p)
    slopes[kept] = np.linalg.lstsq(x[:, kept] - x[:, kept].mean(axis=0), y, rcond=None)[0]
    return y.mean() - x.mean(axis=0) @ slopes, slopes

"""
_VALIDATE = """
folds = cross_validate(LeastSquares(), Sample(x, y), {count}, {options}).fold_ids
errors = []
for fold in range(folds.max() + 1):  # each fold makes its own search
    held, rest = folds == fold, folds {others} fold
    fits = [fit(x[rest], y[rest], kept) for kept in search(x[rest], y[rest])]
    errors.append([np.mean((y[held] - a - x[held] @ b) ** 2) for a, b in fits])
cv = np.mean(errors, axis=0)
"""
SEARCHED = "subsets = search(x, y)\nrss = np.array([rss_of(x, y, [s])[0] for s in subsets])\n"


def search_code(search: str) -> str:
    """Python that defines `rss_of` and `search`."""
    return f"{_RSS}{_SEARCHES[search]}\n"


def subset_steps(sample: Sample, search: str, size: int, *, mallows: bool = False) -> list[Step]:
    """The subset of one size that a search finds, and its scores. Cp is an MSE, or `mallows`."""
    cp = "rss / noise - n + 2 * (d + 1)" if mallows else "(rss + 2 * d * noise) / n"
    scores = {
        "train-error": "rss / n",
        "rss": "rss",
        "cp": cp,
        "aic": "n * log(rss / tss) + 2 * (d + 1)",
        "bic": "n * log(rss / tss) + log(n) * (d + 1)",
        "adjusted": "1 - (rss / (n - d - 1)) / (tss / (n - 1))",
    }
    method = "exhaustive" if search == "best" else search
    found = f'summary(leaps::regsubsets(x, y, nvmax = ncol(x), method = "{method}"))'
    if sample.inputs == 1:  # which leaps refuses
        found = "list(which = cbind(TRUE, TRUE), rss = deviance(lm(y ~ x)))"
    step = Step(
        f"""from math import log
{search_code(search)}d, (n, p), subsets = {size}, x.shape, search(x, y)
print(list(data.columns[subsets[d]]))
tss, rss, least = (rss_of(x, y, [subsets[at]])[0] for at in (0, d, p))
noise = least / (n - p - 1)""",
        f"""d <- {size}
n <- nrow(x)
found <- {found}
print(colnames(x)[found$which[d, -1]])
tss <- sum((y - mean(y))^2)
rss <- c(tss, found$rss)[d + 1]
noise <- tail(found$rss, 1) / (n - ncol(x) - 1)""",
        {key: (code, code) for key, code in scores.items()},
    )
    return [steps.points(sample), step]


def validation_code(count: int, seed: int, tie: str = "") -> str:
    """Python that makes `cv`, after FIT. `tie` is "groups" or "times", which the script has."""
    options = {"": f"seed={seed}", "groups": f"seed={seed}, groups=groups", "times": "times=times"}
    return _VALIDATE.format(
        count=count, options=options[tie], others="<" if tie == "times" else "!="
    )


def along_sizes(key: str, most: int, least: int = 0) -> Sweep:
    sizes, title = range(least, most + 1), tr("Inputs in the model, d")
    return Sweep(
        title,
        tr("the number of inputs"),
        key,
        sizes,
        lambda index: f"d = {sizes[index]}",
        padded(least - 0.3, most + 0.3, log=False),
        log=False,
        ticks=sizes[:: 1 + most // 13],
        column="d",
    )


def rule_path(along: Sweep, found: Selection, rule: str) -> Path:
    """For a script that has SCORES, and `cv`."""
    path = partial(Path, rule, along, found.scores[rule], tr(RULE_TITLES[rule]))
    colour = theme.ESTIMATE if rule == "cv" else theme.BIAS
    return path(better="high" if rule == "adjusted" else "low", colour=colour, code=f"{rule}[d]")


def rule_chart(path: Path, pick: int) -> PathChart:
    """Close enough to the rule's pick to show how near the other sizes come."""
    distance = np.abs(path.values - path.values[pick])
    reach = float(np.quantile(distance, 0.8) or distance.max() or 1)
    below, above = (1.3, 0.25) if path.better == "high" else (0.25, 1.3)
    name = tr("Its pick: {size}", size=path.along.name_at(pick))
    ring = points(
        [pick], [path.values[pick]], path.ink, name=name, symbol="circle-open", size=18, keyed=True
    )
    return PathChart(
        path.along,
        [path],
        path.name,
        path.values[pick] + above * reach,
        bottom=path.values[pick] - below * reach,
        beneath=[ring],
        id="rule-curve",
        title=tr("{rule}: higher is better", rule=path.name)
        if path.better == "high"
        else tr("{rule}: lower is better", rule=path.name),
        height=HALF_HEIGHT,
        ringed=[],
    )


class SubsetGrid:
    """A column for each size, with a square for each input that is in it.

    The first `useful` inputs are marked as the truth. `best` is ringed where it differs.
    """

    def __init__(
        self,
        along: Sweep,
        found: Selection,
        names: Sequence[str],
        title: str,
        useful: int = 0,
        best: Flags | None = None,
    ) -> None:
        self._along, self._found, self._names, self._title = along, found, names, title
        chosen = self._chosen = found.chosen
        self._size = float(np.clip(170 / len(names), 4, 15))
        every = 1 + (len(names) - 1) // 24
        ticks = {float(at): shortened(name, LONGEST_TICK) for at, name in enumerate(names)}
        ticks = dict(list(ticks.items())[::every])
        self._ends = [len(names) - 0.4, -0.6]
        self._layout = layout(
            axis(along.title, *along.ends, ticks=along.ticks),
            axis("", self._ends[0], self._ends[1], ticks=ticks, grid=True),
            left=18 + 7 * max(map(len, ticks.values())),
        )
        self._beneath: list[Trace] = []
        if useful:
            tint = bars(*along.ends, useful - 0.5, theme.TRUTH_TINT, -0.5)
            named = {"name": tr("Truly matters"), "showlegend": True}
            self._beneath = answer("truth", tint | named)
        self._marks = [self._squares(chosen, theme.FAINT, tr("In the model"))]
        if best is not None and (differs := (best != chosen).any(axis=1)).any():
            sizes, inputs = np.nonzero(best & differs[:, None])
            rings = partial(points, symbol="circle-open", size=self._size + 8, keyed=True)
            self._marks.append(rings(sizes, inputs, theme.BIAS, name=tr("Best subset differs")))

    def at(self, size: int) -> Figure:
        own = self._chosen & (np.arange(len(self._chosen)) == size)[:, None]
        marker = line([size] * 2, self._ends, theme.FAINT, width=1.5)
        return Figure(
            "chosen",
            self._title,
            tr("Which inputs are in the model at each size, with d = {size} marked.", size=size),
            [*self._beneath, marker, *self._marks, self._squares(own, theme.INK)],
            self._layout,
            [Pointer(x=self._along.key)],
            table=self._table,
        )

    def _squares(self, flags: Flags, colour: str, name: str = "") -> Trace:
        sizes, inputs = np.nonzero(flags)
        style = partial(points, symbol="square", size=self._size, hover=False)
        return style(sizes, inputs, colour, name=name, keyed=bool(name))

    def _table(self) -> list[Column]:
        """An input's slope, where it is in the model."""
        slopes = np.where(self._chosen, self._found.slopes, np.nan).T
        names = (tr("Slope of {name}", name=name) for name in self._names)
        return [Column("d", self._along.levels), *map(Column, names, slopes)]
